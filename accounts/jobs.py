from datetime import timedelta

from accounts.mail import delivery
from soldle.jobs import job


@job("accounts.tasks.send_mail", every=timedelta(minutes=10))
def send_mail() -> timedelta | None:
    """Send the mail that is due, and return the time until the next retry, if there is one.

    A web worker runs this as soon as it queues a mail. The regular run finds what a dead one left.
    """
    delivery.send_due()
    return delivery.time_until_next()
