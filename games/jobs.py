"""The background jobs that belong to no one feature."""

from datetime import timedelta

from games import housekeeping
from games.usage import counting
from soldle.jobs import job


@job("games.tasks.deal_days", every=timedelta(minutes=10))
def deal_days() -> None:
    housekeeping.deal_days()


@job("games.tasks.clear_out", every=timedelta(hours=1))
def clear_out() -> None:
    housekeeping.clear_out()


@job("games.tasks.count_usage", every=timedelta(hours=1))
def count_usage() -> None:
    counting.store()
