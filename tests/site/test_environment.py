import sys
from importlib.metadata import version

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.test import Client

from games.models import WordList
from soldle import environment
from tests.processes import Site


def soldle(tmp_path, *arguments, **variables):
    return Site(tmp_path, **variables).run(*arguments, check=False)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SOLDLE_URL", "example.org"),
        ("SOLDLE_URL", "https://example.org/game"),
        ("SOLDLE_TIME_ZONE", "Mars/Base"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "redis://:hunter2@localhost?timeout=1"),
        ("SOLDLE_URL", "https://bücher.example"),
        ("SOLDLE_DEBUG", "perhaps"),
        ("SENTRY_DSN", "https://hunter2@sentry.example"),
        ("SOLDLE_PROXY_COUNT", "two"),
        ("SOLDLE_PROXY_COUNT", "-1"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/soldle"),
        ("DATABASE_URL", "postgres://user:hunter2@localhost:port/soldle"),
    ],
)
@pytest.mark.processes
def test_a_wrong_setting_gives_one_line_that_names_it(tmp_path, name, value):
    result = soldle(tmp_path, "prepare", **{name: value})
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1
    assert name in result.stderr
    assert "hunter2" not in result.stderr


@pytest.mark.parametrize(
    ("spellings", "value"), [("1 t true on y yes", True), ("0 f false off n no", False)]
)
def test_a_flag_takes_each_usual_spelling(monkeypatch, spellings, value):
    for spelling in f"{spellings} {spellings.upper()} {spellings.title()}".split():
        monkeypatch.setenv("FLAG", spelling)
        assert environment.flag("FLAG", not value) is value


def test_a_secret_that_starts_with_a_dollar_sign_is_read_as_it_is(monkeypatch):
    monkeypatch.setenv("KEY", "$HOME")
    assert environment.text("KEY") == "$HOME"


def test_sentrys_missing_library_is_asked_for_in_the_sites_own_python(monkeypatch):
    monkeypatch.setenv("DSN", "http://key@127.0.0.1/1")
    monkeypatch.setitem(sys.modules, "sentry_sdk", None)
    monkeypatch.setattr(sys, "executable", "/my site/python")
    with pytest.raises(ImproperlyConfigured, match="'/my site/python' -m pip install sentry-sdk"):
        environment.sentry_dsn("DSN")


@pytest.mark.processes
def test_a_command_on_an_empty_database_points_to_prepare(tmp_path):
    assert "Run `soldle prepare`" in soldle(tmp_path, "schedule_puzzles").stderr


@pytest.mark.processes
def test_the_generated_secret_key_is_kept_and_private(tmp_path):
    soldle(tmp_path, "check")
    key = (tmp_path / "secret-key").read_text()
    assert key in soldle(tmp_path, "diffsettings").stdout
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("other", ["www.example.org", "old.example"])
def test_only_the_public_origin_sets_a_cookie(classic, settings, other):
    settings.SOLDLE_URL = "https://example.org"
    settings.ALLOWED_HOSTS = ["example.org", other]
    response = Client().get("/?tz=UTC", headers={"Host": other})
    assert (response.status_code, response["Location"]) == (308, "https://example.org/?tz=UTC")
    assert not response.cookies
    assert Client().get("/", headers={"Host": "example.org"}).cookies


def test_the_health_check_needs_no_host(db, client):
    assert client.get("/healthz", headers={"Host": "probe"}).status_code == 200


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [(["serve", "--workers", "0"], "1 or more"), (["copy_from_sqlite"], "Set DATABASE_URL")],
)
@pytest.mark.processes
def test_a_command_that_cannot_run_says_why_in_one_line(tmp_path, arguments, reason):
    [line] = soldle(tmp_path, *arguments).stderr.splitlines()
    assert reason in line


def test_a_list_whose_language_has_gone_stops_the_start_and_names_the_folder(classic):
    WordList.objects.update(language="xx")
    with pytest.raises(CommandError, match=r"put back .*fixtures/xx"):
        call_command("prepare")


@pytest.mark.processes
def test_a_terminal_that_lacks_a_letter_stops_no_command(tmp_path):
    result = soldle(tmp_path, "shell", "-v0", "-c", "print(chr(0x5D0))", PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stdout) == (0, "\\u05d0\n")


@pytest.mark.processes
@pytest.mark.quick
def test_the_version_is_soldles_own(tmp_path):
    assert soldle(tmp_path, "--version").stdout == f"{version('soldle')}\n"
