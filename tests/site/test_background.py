import contextlib
import json
import re
import sqlite3
import subprocess
import sys
import urllib.error
import urllib.request

import pytest

from soldle.jobs import JOBS
from tests.processes import TINY_SITE, Site, redis_server, running, wait_for
from tools.ports import free_port

pytestmark = pytest.mark.processes


def query(site, sql):
    with contextlib.closing(sqlite3.connect(site.folder / "soldle.sqlite3")) as database:
        return database.execute(sql).fetchall()


def is_dealt(site):
    return query(site, "SELECT 1 FROM games_chore WHERE name = 'dealing'")


def check_each_day_is_dealt_once(site):
    classic = "FROM games_puzzle WHERE edition_id = 1"
    [counts] = query(
        site, f"SELECT count(*), count(DISTINCT date), count(DISTINCT answers) {classic}"
    )
    assert counts in [(16, 16, 16), (17, 17, 17)]  # two or three open dates, and 14 more


def status_of_guess(port, word):
    body, headers = json.dumps({"word": word}).encode(), {"Content-Type": "application/json"}
    try:
        request = urllib.request.Request(f"http://127.0.0.1:{port}/checkword", body, headers)
        return urllib.request.urlopen(request).status
    except urllib.error.HTTPError as error:
        return error.status


def test_two_real_beats_and_two_real_workers_deal_each_day_once(tmp_path):
    port = free_port()
    site = Site(tmp_path, DJANGO_SETTINGS_MODULE=TINY_SITE, REDIS_URL=f"redis://127.0.0.1:{port}")
    site.run("prepare")
    log = tmp_path / "celery.log"
    worker = ["worker", "--concurrency=1", "--without-mingle", "--without-gossip", "-l", "info"]
    with redis_server(port), log.open("a") as output, contextlib.ExitStack() as stack:
        options = {"module": "celery", "stdout": output, "stderr": subprocess.STDOUT}
        for role in [["beat"], ["beat"], [*worker, "-n", "one"], [*worker, "-n", "two"]]:
            stack.enter_context(site.start("-A", "soldle", *role, **options))
        wait_for(lambda: log.read_text().count("succeeded") == 2 * len(JOBS))
    assert is_dealt(site)
    check_each_day_is_dealt_once(site)


def test_celery_without_redis_says_so_and_dials_nothing(tmp_path):
    result = Site(tmp_path).run("-A", "soldle", "worker", module="celery", check=False)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "REDIS_URL" in result.stderr


@pytest.mark.parametrize("dead_broker", [False, True])
def test_a_server_needs_no_broker_and_follows_edits(tmp_path, dead_broker):
    redis = {"REDIS_URL": f"redis://127.0.0.1:{free_port()}"} if dead_broker else {}
    site, port = Site(tmp_path, DJANGO_SETTINGS_MODULE=TINY_SITE, **redis), free_port()
    with site.serving(port, workers=2):
        assert (status_of_guess(port, "crane"), status_of_guess(port, "zzzzq")) == (200, 422)
        site.ask("Word.objects.create(word_list_id=1, text='zzzzq', role='guess')")
        wait_for(lambda: all(status_of_guess(port, "zzzzq") == 200 for _ in range(8)))
        if not dead_broker:
            wait_for(lambda: is_dealt(site))
            check_each_day_is_dealt_once(site)


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_no_child_of_a_server_imports_from_the_working_folder(tmp_path, start_method):
    site, folder = Site(tmp_path, DJANGO_SETTINGS_MODULE=TINY_SITE), tmp_path / "work"
    folder.mkdir()
    for module in ["calendar", "signal"]:
        (folder / f"{module}.py").write_text("open('executed', 'w')")
    script = tmp_path / "start.py"  # like the `soldle` command, with macOS's way to start workers
    script.write_text(
        "import multiprocessing, soldle.cli\n"
        "if __name__ == '__main__':\n"
        f"    multiprocessing.set_start_method({start_method!r})\n"
        "    soldle.cli.main()\n"
    )
    port, executed = free_port(), folder / "executed"
    command = [sys.executable, script, "serve", "--port", port, "--workers", 1]
    with running(*command, cwd=folder, env=site.environment):
        wait_for(lambda: executed.exists() or status_of_guess(port, "crane") == 200)
        wait_for(lambda: executed.exists() or is_dealt(site))
    assert not executed.exists()


def test_a_server_for_phones_answers_to_each_address_that_it_prints(tmp_path):
    site, port, log = (
        Site(tmp_path, DJANGO_SETTINGS_MODULE=TINY_SITE),
        free_port(),
        tmp_path / "log",
    )
    with (
        log.open("w") as output,
        site.start(
            "serve", "--host", "0.0.0.0", "--port", port, "--workers", 1, stdout=output
        ) as server,
    ):
        wait_for(lambda: urllib.request.urlopen(f"http://127.0.0.1:{port}/healthz").read())
        hosts = re.findall(r"http://(\S+)/", log.read_text())
        for host in hosts:  # by name only: every request goes over loopback
            request = urllib.request.Request(f"http://127.0.0.1:{port}/", headers={"Host": host})
            assert b"<soldle-game" in urllib.request.urlopen(request).read()
        server.terminate()
        assert (hosts[0], server.wait(30)) == (f"127.0.0.1:{port}", 0)
