"""Keeps what is slow to prepare in pytest's cache, for later runs and for the other workers."""

import fcntl
import hashlib
import inspect
import shutil
import sysconfig
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import connection

ROOT = Path(__file__).parents[1]


def collect_static_files(cache):
    def collect():
        call_command("collectstatic", interactive=False, verbosity=0)

    found = (each for finder in finders.get_finders() for each in finder.list([]))
    sources = [storage.path(name) for name, storage in found] + [ROOT / "soldle/staticfiles.py"]
    copy_or_make(settings.STATIC_ROOT, collect, sources, cache.mkdir("static"))


def migrate_sqlite(cache):
    folder = Path(connection.settings_dict["NAME"]).parent

    def migrate():
        folder.mkdir()
        call_command("migrate", interactive=False, verbosity=0)
        connection.close()

    folders = [Path(app.path, "migrations") for app in apps.get_app_configs()]
    sources = [file for each in folders for file in each.glob("*.py")]
    sources += map(inspect.getfile, apps.get_models())  # permissions are made from the models
    copy_or_make(folder, migrate, sources, cache.mkdir("database"))


def copy_or_make(folder, make, sources, store):
    """Fill a folder with `make`, or with a copy of what it last made from the same sources."""
    kept, record, now = store / "copy", store / "checksum", checksum(sources)
    with (store / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if record.exists() and record.read_text() == now:
            shutil.copytree(kept, folder, dirs_exist_ok=True)
            return
        record.unlink(missing_ok=True)
        make()
        shutil.rmtree(kept, ignore_errors=True)
        shutil.copytree(folder, kept)
        record.write_text(now)  # last, so that an interrupted run leaves nothing to be trusted


def checksum(sources):
    """Of these files, the settings, and the versions of the installed packages."""
    packages = sorted(Path(sysconfig.get_path("purelib")).glob("*.dist-info"))
    digest = hashlib.sha256(str(packages).encode())
    for file in sorted(
        map(Path, [*sources, ROOT / "soldle/settings.py", ROOT / "tests/settings.py"])
    ):
        digest.update(bytes(file) + file.read_bytes())
    return digest.hexdigest()
