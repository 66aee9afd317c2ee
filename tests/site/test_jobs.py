import queue
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from games import tasks
from soldle import jobs

RELEASED_MINUTES = {
    "accounts.tasks.send_mail": 10,
    "games.tasks.clear_out": 60,
    "games.tasks.count_usage": 60,
    "games.tasks.deal_days": 10,
    "games.tasks.send_digests": 1,
    "games.tasks.send_reminders": 5,
    "games.tasks.settle_leagues": 60,
}


def test_each_released_job_is_found_with_its_name_and_interval():
    found = {name: job.every / timedelta(minutes=1) for name, job in jobs.JOBS.items()}
    assert RELEASED_MINUTES.items() <= found.items()


def test_each_released_celery_task_runs_the_job_of_its_name():
    for name in RELEASED_MINUTES.keys() - {"accounts.tasks.send_mail"}:
        task = getattr(tasks, name.removeprefix("games.tasks."))
        assert (task.name, task.run) == (name, jobs.JOBS[name].run)


def test_a_job_that_is_run_now_runs_again_after_an_error_and_when_it_asks_to(monkeypatch, caplog):
    monkeypatch.setattr(jobs, "DELAY_AFTER_ERROR", timedelta(0))
    outcomes, runs = [OSError("down"), timedelta(0), None, None], queue.Queue()

    def work():
        runs.put(outcome := outcomes.pop(0))
        if isinstance(outcome, OSError):
            raise outcome
        return outcome

    jobs.run_now(work)
    assert [runs.get(timeout=30) for _ in range(3)][1:] == [timedelta(0), None]
    assert "work failed" in caplog.text
    jobs.run_now(work)
    assert runs.get(timeout=30) is None


def test_a_job_that_fails_is_logged_and_stops_no_other(monkeypatch, caplog):
    done = []
    monkeypatch.setitem(jobs.JOBS, "broken", jobs.Job(lambda: 1 / 0, timedelta(hours=1)))
    monkeypatch.setitem(jobs.JOBS, "sound", jobs.Job(lambda: done.append(1), timedelta(hours=1)))
    with pytest.raises(CommandError, match=r"These jobs failed: broken\.$"):
        call_command("housekeep", "broken", "sound")
    assert (done, caplog.messages) == ([1], ["broken failed"])
