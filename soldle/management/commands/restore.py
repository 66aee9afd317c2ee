import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from soldle import environment
from soldle.backups import archive, files, restoring
from soldle.migrating import migrate


class Command(BaseCommand):
    help = "Restore a backup into a site that is new, or that has only been started."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file made by `soldle backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        # Leaving by an exception puts the data folder back.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
        try:
            with archive.read(file) as backup:
                rows = restoring.restore(backup)
                key = backup.file(files.KEY).decode()
        except OSError as error:
            where = error.filename or file
            raise CommandError(f"Nothing was restored. {where}: {error.strerror}.") from None
        migrate()  # the backup may be from an older release
        if options["verbosity"]:
            self.stdout.write(
                f"Restored {rows:,} rows and the key, as of {backup.taken_at}. "
                "Start the site, or restart it if it is running."
            )
        if environment.text("SECRET_KEY", key) != key:
            self.stderr.write(
                "SECRET_KEY is set, and overrides the restored key, so guests would lose their "
                f"games. Unset it, or set it to the key in {settings.SOLDLE_DATA_DIR / files.KEY}."
            )
