import json
import logging
import sys

import brotli
import psutil
import pytest

from soldle.logs import DiscreetFormatter
from tests.processes import redis_server, wait_for
from tests.production.browser import Browser
from tests.production.players import ANSWER, DAYS
from tests.production.postgres import PASSWORD, query
from tests.stand_in import stand_in
from tools.ports import free_port


@pytest.fixture
def site(make_site):
    """PostgreSQL refuses every write to a puzzle, and quotes its row with the answers."""
    site = make_site(REDIS_URL=f"redis://:{PASSWORD}@127.0.0.1:{free_port()}")
    refusal = "ALTER TABLE games_puzzle ADD CONSTRAINT broken CHECK (false) NOT VALID"
    query(site.environment["DATABASE_URL"], refusal)
    return site


@pytest.fixture
def logs(tmp_path):
    """Files for a process's standard output and error."""
    with (tmp_path / "out").open("w") as stdout, (tmp_path / "err").open("w") as stderr:
        yield {"stdout": stdout, "stderr": stderr}


def test_the_server_logs_errors_without_answers_or_keys(site, logs, tmp_path):
    port, output = free_port(), tmp_path / "out"
    script = "from accounts.recovery import reset_path; print(reset_path(User.objects.get()))"
    link = site.run("shell", "-v0", "-c", script).stdout.strip()
    with site.serving(port, **logs) as server:
        assert Browser(port).guess("crane", date=DAYS[0]).status == 500
        assert Browser(port).request("POST", link).status == 403
        query(site.environment["DATABASE_URL"], "ALTER TABLE accounts_user RENAME TO gone")
        assert Browser(port).get(link).status == 500
        psutil.Process(server.pid).children()[0].kill()
        wait_for(lambda: "ERROR _granian: Unexpected exit" in output.read_text())
    log = output.read_text()
    assert 'violates check constraint "broken"' in log
    assert "games/play/guessing.py" in log
    assert log.count("/accounts/password/reset/key/<uidb36>-<key>/") == 2
    for secret in [ANSWER, link.rpartition("-")[2].strip("/"), PASSWORD]:
        assert secret not in log
    assert (tmp_path / "err").read_text() == ""


def test_celery_logs_a_failed_job_without_its_row(site, logs, tmp_path):
    port, output = free_port(), tmp_path / "out"
    site.environment["REDIS_URL"] = f"redis://127.0.0.1:{port}"
    celery = {"module": "celery", **logs}
    with (
        redis_server(port),
        site.start("-A", "soldle", "worker", "--concurrency=1", "-l", "info", **celery),
        site.start("-A", "soldle", "beat", "-l", "info", **celery),
    ):
        wait_for(lambda: 'violates check constraint "broken"' in output.read_text())
        wait_for(lambda: "succeeded" in output.read_text())
    assert "Failing row" not in output.read_text()
    assert (tmp_path / "err").read_text() == ""


def test_a_command_fails_in_one_line_without_the_row(site):
    [line] = site.run("schedule_puzzles", check=False).stderr.splitlines()
    assert line.endswith('violates check constraint "broken"')


def test_sentry_gets_a_pages_error_and_a_jobs_without_answers_or_requests(site):
    def reports():
        envelopes = [brotli.decompress(each.body).splitlines() for each in sentry.received]
        return [json.loads(lines[2]) for lines in envelopes]

    port = free_port()
    with stand_in() as sentry:
        sentry.status = 200
        site.environment["SENTRY_DSN"] = f"http://key@{sentry.host}/1"
        assert "Failing row" not in site.run("housekeep", check=False).stdout
        assert [each["message"] for each in reports()] == ["games.tasks.deal_days failed"]
        with site.serving(port):
            headers = {"Cookie": "secret=biscuit", "User-Agent": "Marmalade"}
            assert Browser(port).guess("crane", headers, date=DAYS[0]).status == 500
            [page] = wait_for(
                lambda: [each for each in reports() if "checkword" in each["message"]]
            )
    error = page["exception"]["values"][-1]
    assert error["type"] == "IntegrityError"
    assert error["value"].endswith('violates check constraint "broken"')
    assert "submit" in [frame["function"] for frame in error["stacktrace"]["frames"]]
    for secret in [ANSWER, "crane", "biscuit", "Marmalade", "127.0.0.1", "Failing row", '"vars"']:
        assert secret not in json.dumps(reports())


def test_any_error_is_logged_without_the_value_that_it_quotes():
    try:
        try:
            {}[ANSWER]
        except KeyError as error:
            raise ValueError(f"No {ANSWER}") from error
    except ValueError:
        message = f"From https://me:{PASSWORD}@example.org/c/{ANSWER}/"
        record = logging.makeLogRecord({"name": "any", "msg": message, "exc_info": sys.exc_info()})
    lines = DiscreetFormatter().format(record).splitlines()
    assert {"From https://example.org", "KeyError", "ValueError"} <= set(lines)
    assert not any(ANSWER in line for line in lines)


def test_an_error_that_reaches_granian_keeps_only_its_frames():
    frames = 'Application callable raised an exception\n  File "play.py", line 1, in guess'
    record = logging.makeLogRecord({"name": "_granian.utils", "msg": f"{frames}\nKeyError: x"})
    assert DiscreetFormatter().format(record) == frames
