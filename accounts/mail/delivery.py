"""Sends the mail in the outbox. Any number of processes may do so at once."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.utils import timezone

from accounts.mail import history
from accounts.models import Mail

logger = logging.getLogger(__name__)

RETRY_AFTER = [timedelta(seconds=seconds) for seconds in (10, 60, 300, 900, 3600)]
CLAIM_TIMEOUT = timedelta(minutes=5)
"""How long a process has to send a mail. After that it is presumed dead, and another tries."""
KEPT_FOR = timedelta(days=1)


def send_due() -> None:
    for stale in Mail.objects.filter(created_at__lt=timezone.now() - KEPT_FOR):
        _give_up(stale, "it has waited for a day")
    if not settings.SOLDLE_SENDS_MAIL:  # a Celery worker may lack the web server's EMAIL_URL
        return
    while mail := Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at").first():
        if _claim(mail):
            _send(mail)


def time_until_next() -> timedelta | None:
    """How long until the next mail is due, or None if the outbox is empty."""
    mail = Mail.objects.order_by("due_at").first()
    return max(mail.due_at - timezone.now(), timedelta(seconds=1)) if mail else None


def _claim(mail: Mail) -> bool:
    """Take a mail for this process to send. Of several that try at once, exactly one succeeds."""
    unclaimed = Mail.objects.filter(pk=mail.pk, attempts=mail.attempts)
    mail.attempts += 1
    return bool(unclaimed.update(attempts=mail.attempts, due_at=timezone.now() + CLAIM_TIMEOUT))


def _send(mail: Mail) -> None:
    try:
        send_mail(mail.subject, mail.body, mail.sender, [mail.to])
    except (OSError, ValueError) as error:  # every SMTP error; an address it cannot encode
        if _is_permanent(error) or mail.attempts > len(RETRY_AFTER):
            _give_up(mail, repr(error))
        else:
            logger.warning("Cannot send mail through EMAIL_URL, and will try again: %r", error)
            due_at = timezone.now() + RETRY_AFTER[mail.attempts - 1]
            Mail.objects.filter(pk=mail.pk).update(has_failed=True, due_at=due_at)
    else:
        with transaction.atomic():
            mail.delete()
            history.record_sent(mail)


def _is_permanent(error: Exception) -> bool:
    """Whether the address is at fault, so that trying again cannot help."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return not isinstance(error, OSError)


@transaction.atomic
def _give_up(mail: Mail, reason: str) -> None:
    logger.error("Gave up sending a mail through EMAIL_URL: %s", reason)
    mail.delete()
    history.record_given_up(mail)
