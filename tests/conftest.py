import gc
import os
import shutil
import subprocess
import time
from datetime import UTC, date, datetime
from types import SimpleNamespace

import pytest
import time_machine
from django.contrib.auth.models import Group
from django.core.servers.basehttp import WSGIRequestHandler
from django.db import connection
from django.utils import translation
from hypothesis import settings as hypothesis

from accounts import limits
from accounts.models import User
from games import cache, schedule
from games.languages import fixture_files
from games.models import Edition, Site, Word
from games.models.site import current_site
from games.words import editors
from games.words.bundles import Bundle, load
from tests import reuse
from tests.lists import ANSWERS, GUESSES, TODAYS, make_list
from tests.locks import lock_order_faults  # noqa: F401 (a fixture that every test uses)
from tests.long_letters import welsh  # noqa: F401 (a fixture)
from tests.site.routes import fill_site
from tests.visitor import Visitor

hypothesis.register_profile("seeded", derandomize=True, database=None, deadline=None)
hypothesis.load_profile("seeded")

gc.set_threshold(50_000)  # by default, collecting takes a good part of a run

# Or the live server would wait 40 ms between the headers and the body of most replies.
WSGIRequestHandler.disable_nagle_algorithm = True

DATABASE_FIXTURES = {"db", "transactional_db"}
NOON = datetime(2026, 6, 10, 12, tzinfo=UTC)


@pytest.fixture(scope="session", autouse=True)
def static_files(pytestconfig):
    reuse.collect_static_files(pytestconfig.cache)


@pytest.fixture(scope="session")
def django_db_setup(request, django_db_blocker):
    """SQLite starts from a migrated copy. On PostgreSQL, pytest-django migrates a new database."""
    if connection.vendor == "sqlite":
        with django_db_blocker.unblock():
            reuse.migrate_sqlite(request.config.cache)
    else:
        request.getfixturevalue("django_db_setup")


@pytest.fixture(autouse=True)
def fresh_caches():
    cache.clear_all()
    Site.last_read = None
    limits.counter.cache_clear()
    translation.deactivate()  # the test client leaves its last request's language active


@pytest.fixture
def cache_clock(monkeypatch):
    """Stops the time by which cached values expire. Add seconds to its `now` to move it."""
    stopped = SimpleNamespace(now=time.monotonic())
    monkeypatch.setattr(cache, "time", SimpleNamespace(monotonic=lambda: stopped.now))
    return stopped


@pytest.fixture(autouse=True)
def steady_query_counts(request):
    """Or a value that expired in a slow test would add a query to its count."""
    counters = {"django_assert_num_queries", "django_assert_max_num_queries"}
    if counters & set(request.fixturenames) or hasattr(request.module, "CaptureQueriesContext"):
        request.getfixturevalue("cache_clock")


def pytest_collection_finish():
    gc.freeze()  # or each word import, which ends by collecting garbage, would scan every test


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Adds the markers that follow from a test's folder or fixtures. pyproject.toml lists them."""
    for item in items:
        folder = item.path.parent.name
        if folder in {"container", "production"}:
            item.add_marker(folder)
        if folder in {"browser", "container", "engines", "production"}:
            item.add_marker("processes")
            if os.environ.get("CI"):  # a busy machine can stall one; the summary names each rerun
                item.add_marker(pytest.mark.flaky(reruns=1))
        if item.get_closest_marker("processes") and not item.get_closest_marker("quick"):
            item.add_marker("slow")
        if DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.fixture(autouse=True)
def no_unmarked_process(request, monkeypatch):
    """Keeps `make test-fast` fast."""
    if not request.node.get_closest_marker("processes"):
        reason = "A test that starts a process needs pytest.mark.processes."
        monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail(reason))


@pytest.fixture
def clock():
    """Starts at noon UTC on 10 June 2026, and runs. `clock("2026-06-11 09:00")` moves it."""
    with time_machine.travel(NOON) as traveller:
        yield lambda moment: traveller.move_to(datetime.fromisoformat(moment).replace(tzinfo=UTC))


@pytest.fixture
def classic(db, clock):
    words = make_list("en", ANSWERS, GUESSES, is_public=True, is_dictionary=True)
    return Edition.objects.create(
        slug="classic",
        name="Classic",
        word_list=words,
        min_length=5,
        max_length=5,
        first_date=date(2026, 1, 1),
        is_bundled=True,
    )


@pytest.fixture
def pin(classic):
    return lambda word, day="2026-06-10": schedule.pin(classic, date.fromisoformat(day), [word])


@pytest.fixture
def puzzle(pin):
    """Today's puzzle, whose answer is CYNIC."""
    return pin("cynic")


@pytest.fixture
def guest(classic):
    return Visitor()


@pytest.fixture
def editor(classic):
    """A browser signed in as a member of Word editors."""
    editors.create_group()
    user = User.objects.create_user("editor", password="correct horse", is_staff=True)
    user.groups.add(Group.objects.get(name="Word editors"))
    browser = Visitor()
    browser.force_login(user)
    return browser


@pytest.fixture
def set_site(db):
    """Changes the site's settings, as /admin/site/ does."""

    def set_site(**fields):
        site, _ = Site.objects.update_or_create(defaults=fields)
        cache.discard(current_site)
        return site

    return set_site


@pytest.fixture
def editions(classic):
    """The bundled editions of every mode, on small lists, with today's answers pinned."""
    bundled = {slug: Bundle(path.parent) for slug, path in fixture_files("list.toml").items()}
    load(bundled["countries"])
    for word in ["sunrise", "sunbeam", "morning", "solar", "dawn"]:
        Word.objects.create(word_list=classic.word_list, text=word, role="answer")
    for slug, fields in bundled["en"].editions.items():
        Edition.objects.get_or_create(slug=slug, defaults={"word_list": classic.word_list} | fields)
    Edition.objects.update(is_listed=True, is_bundled=True)
    editions = {edition.slug: edition for edition in Edition.objects.all()}
    for slug, answers in TODAYS.items():
        schedule.pin(editions[slug], NOON.date(), answers)
    return editions


@pytest.fixture
def language(db, clock, tmp_path):
    """Loads a bundled language's editions and answers, and pins today's word in one of them."""

    def language(slug, answer, *guesses):
        source = fixture_files("list.toml")[slug[:2]].parent
        folder = tmp_path / source.name
        folder.mkdir(exist_ok=True)
        for name in ["list.toml", "answers.txt", "blocked.txt"]:
            shutil.copy(source / name, folder)
        (folder / "guesses.txt").write_text("\n".join([answer, *guesses]), "utf-8")
        load(Bundle(folder))
        schedule.pin(Edition.objects.get(slug=slug), NOON.date(), [answer])
        return f"/play/{slug}/"

    return language


@pytest.fixture
def values(puzzle):
    """Real values for the routes' parameters, on a site where someone has one of everything."""
    return fill_site(puzzle)
