import signal
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from soldle.backups.saving import save


class Command(BaseCommand):
    help = "Write the database, the key, and added languages and templates to one private file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            help="the file to write; an existing one is replaced only once the backup is complete",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        # Leaving by an exception removes the unfinished file.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped. No backup was made."))
        try:
            saved = save(file)
        except OSError as error:
            where = error.filename or file
            raise CommandError(f"No backup was made. {where}: {error.strerror}.") from None
        if options["verbosity"]:
            size = file.stat().st_size / 1e6
            self.stdout.write(f"Saved {saved.rows:,} rows and the key to {file} ({size:.1f} MB).")
        if not saved.has_sites_key:
            self.stderr.write(
                "The key in this backup is not the one that the site last used, so guests would "
                "lose their games. Back up again with the site's SECRET_KEY and SOLDLE_DATA_DIR."
            )
