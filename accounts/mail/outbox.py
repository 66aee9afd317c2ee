"""Putting mail in the outbox, and asking what became of it."""

from typing import Literal

from django.core.mail import EmailMessage
from django.db import transaction

from accounts.jobs import send_mail
from accounts.mail import history
from accounts.models import Mail, User
from soldle.jobs import run_now

Delay = Literal["waiting", "retrying", "given_up"]


@transaction.atomic
def add(message: EmailMessage, *, purpose: str, user: User | None) -> None:
    """Queue a mail. It replaces a waiting one of its kind, so only one is sent after an outage."""
    [to] = message.to
    Mail.objects.filter(purpose=purpose, to__iexact=to).delete()
    Mail.objects.create(
        user=user,
        purpose=purpose,
        sender=message.from_email,
        to=to,
        subject=str(message.subject),
        body=str(message.body),
    )
    transaction.on_commit(lambda: run_now(send_mail))


def delay(purpose: str, to: str) -> Delay | None:
    """Why the latest mail to the address has not gone, if it has not."""
    if mail := Mail.objects.filter(purpose=purpose, to__iexact=to).first():
        return "retrying" if mail.has_failed else "waiting"
    return "given_up" if history.was_given_up(purpose, to) else None
