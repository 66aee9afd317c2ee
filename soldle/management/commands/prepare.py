import contextlib
import gc
import hashlib
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation.reloader import translation_file_changed

from accounts import first_admin
from games.languages import languages
from games.models import WordList
from games.words import bundles, editors
from soldle.migrating import migrate
from soldle.translations import catalogues

LOCK = int.from_bytes(b"soldle")


@contextlib.contextmanager
def _one_node_at_a_time() -> Iterator[None]:
    """Hold a PostgreSQL lock, so that machines which start together prepare one after another.

    The lock belongs to a transaction on a second connection, because behind PgBouncer nothing
    lasts longer than a transaction.
    """
    if connection.vendor != "postgresql":
        yield
        return
    holder = connections.create_connection(DEFAULT_DB_ALIAS)
    with contextlib.closing(holder), holder.cursor() as cursor:
        holder.set_autocommit(False)
        while not cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [LOCK]).fetchone()[0]:
            holder.rollback()  # so that those who wait do not use up the pool
            time.sleep(0.2)
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
        holder.rollback()


class Command(BaseCommand):
    help = "Migrate, load the words and translations, and collect static files. Safe to repeat."
    requires_system_checks = []

    @_one_node_at_a_time()
    def handle(self, *args: Any, **options: Any) -> None:
        self.verbosity = options["verbosity"]
        self.compile_translations()
        if _has_pending_migrations():
            self.report("Setting up the database…")
            migrate()
        _check_languages()
        self.load_words()
        editors.create_group()
        if admin := first_admin.create():
            self.report(f"Made the admin “{admin}”.")
        self.collect_static_files()

    def compile_translations(self) -> None:
        found, problems = catalogues.read(settings.SOLDLE_DATA_DIR / "locale")
        catalogues.compile_into(settings.SOLDLE_COMPILED_LOCALE, found)
        self.warn(problems)
        if found:  # Django read the English catalogue as it started, and workers would inherit it
            translation_file_changed(None, Path("django.mo"))

    def load_words(self) -> None:
        gc.disable()  # it would search a list's rows again and again, and they have no cycles
        try:
            for bundle in bundles.outdated():
                self.report(f"Loading the word list “{bundle.name}”…")
                self.warn(bundles.load(bundle))
        finally:
            gc.enable()
        self.warn(bundles.left_out())

    def collect_static_files(self) -> None:
        record, checksum = Path(settings.STATIC_ROOT) / ".checksum", _static_checksum()
        if not record.exists() or record.read_text() != checksum:
            self.report("Compressing scripts and styles…")
            call_command("collectstatic", interactive=False, verbosity=0)
            record.write_text(checksum)

    def warn(self, lines: list[str]) -> None:
        """Say what was left out, however quiet the command was asked to be."""
        for line in lines:
            self.stdout.write(line)

    def report(self, step: str) -> None:
        if self.verbosity:
            self.stdout.write(step)
            self.stdout.flush()


def _check_languages() -> None:
    own = settings.SOLDLE_DATA_DIR / "fixtures"
    own.mkdir(exist_ok=True)  # so that a backup can always copy it
    if orphan := WordList.objects.exclude(language__in=languages()).first():
        raise CommandError(
            f"The list “{orphan}” needs its language’s folder: put back {own / orphan.language}."
        )


def _has_pending_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _static_checksum() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()
