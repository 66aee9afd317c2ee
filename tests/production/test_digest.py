import subprocess
from contextlib import ExitStack

from tests.processes import redis_server, wait_for
from tests.stand_in import stand_in
from tools.ports import free_port

SET_UP = """
from datetime import timedelta
from django.utils import timezone
from games import leagues
now = timezone.now()
league = leagues.create(
    player=Player.objects.create(), name="Family", nickname="Ada", skips_weekends=False,
    edition=Edition.objects.get(slug="classic"),
)
league.created_at = now - timedelta(days=1)  # a first digest waits until it has a day to report
league.save()
Webhook.objects.create(
    league=league, owner=league.owner(), url={url!r}, service="slack", hour=0, language="en",
    time_zone="Etc/GMT%+d" % (now.hour - 12), origin="http://localhost", due_at=now,
    announced_until=now.date(),
)
"""
"""Its zone is one where it is about noon, so that no second date begins during the test."""
WORKER = ["worker", "--pool=solo", "--without-mingle", "--without-gossip", "-l", "info"]


def test_two_beats_two_workers_and_a_restart_send_one_digest(make_site, tmp_path):
    port, log = free_port(), tmp_path / "celery.log"

    def start(stack, *roles):
        for role in roles:
            options = {"module": "celery", "stdout": output, "stderr": subprocess.STDOUT}
            stack.enter_context(site.start("-A", "soldle", *role, **options))

    def runs():
        lines = log.read_text().splitlines()
        return sum("send_digests" in line and "succeeded" in line for line in lines)

    with stand_in() as chat, redis_server(port), log.open("a") as output:
        site = make_site(REDIS_URL=f"redis://127.0.0.1:{port}", SOLDLE_OUTBOUND_HOSTS=chat.host)
        site.run("shell", "-c", SET_UP.format(url=f"{chat.url}/200/"))
        with ExitStack() as stack:
            start(stack, [*WORKER, "-n", "one"], [*WORKER, "-n", "two"], ["beat"], ["beat"])
            wait_for(lambda: runs() >= 2, seconds=150)
        before = runs()
        with ExitStack() as stack:
            start(stack, WORKER, ["beat"])
            wait_for(lambda: runs() > before, seconds=150)
    assert [b"Family" in each.body for each in chat.received] == [True]
