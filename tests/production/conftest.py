import shutil
from pathlib import Path

import pytest

from tests.processes import Site
from tests.production.browser import PASSWORD
from tests.production.players import ANSWER, DAYS
from tests.production.postgres import private_postgres

SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "tests.tiny_site",
    "PYTHONPATH": str(Path(__file__).parents[2]),
    "SECRET_KEY": "",
    "EMAIL_URL": "",
    # On, so that Redis is used, but out of reach.
    "SOLDLE_GUESSES_PER_MINUTE": "100000",
    "SOLDLE_GUESTS_PER_HOUR": "100000",
}
SEED = f"""
import datetime
from games import schedule
for day in {DAYS}:
    edition = Edition.objects.get(slug="classic")
    schedule.pin(edition, datetime.date.fromisoformat(day), [{ANSWER!r}])
User.objects.create_superuser("admin", password={PASSWORD!r})
"""


@pytest.fixture(scope="session")
def static_files():
    """Nothing to do: these sites collect their own."""


@pytest.fixture(scope="session")
def postgres():
    with private_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def prepared(tmp_path_factory, postgres):
    """A data folder and a PostgreSQL database to copy, each with pinned days and an admin."""
    folder, url = tmp_path_factory.mktemp("prepared"), postgres.new_database()
    for database in ["", url]:
        site = Site(folder, DATABASE_URL=database, **SETTINGS)
        site.run("prepare")
        site.run("shell", "-c", SEED)
    return folder, url.rpartition("/")[2]


@pytest.fixture
def empty_site(tmp_path):
    return lambda name, **variables: Site(tmp_path / name, **SETTINGS | variables)


@pytest.fixture
def make_site(empty_site, prepared, postgres):
    def make(database="postgres", name="site", **variables):
        folder, template = prepared
        url = postgres.new_database(template) if database == "postgres" else ""
        site = empty_site(name, **{"DATABASE_URL": url} | variables)
        unused = shutil.ignore_patterns("*.sqlite3*") if url else None
        shutil.copytree(folder, site.folder, ignore=unused)
        return site

    return make
