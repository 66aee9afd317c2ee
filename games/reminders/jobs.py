from datetime import timedelta

from soldle.jobs import job


@job("games.tasks.send_reminders", every=timedelta(minutes=5))
def send_reminders() -> None:
    from games.reminders import delivery  # here, so that web workers never load pywebpush

    delivery.send_due()
