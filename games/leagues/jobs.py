from datetime import timedelta

from games.leagues import standings, winners
from games.leagues.digest import delivery
from soldle.jobs import job


@job("games.tasks.settle_leagues", every=timedelta(hours=1))
def settle_leagues() -> None:
    standings.settle_all()
    winners.record_all()


# This often because an owner who has asked for a test digest is waiting for it.
@job("games.tasks.send_digests", every=timedelta(minutes=1))
def send_digests() -> None:
    delivery.send_due()
