import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connections
from django.utils import timezone

from accounts.mail.delivery import RETRY_AFTER, send_due
from accounts.models import Mail, User
from tests.mail import mail_server
from tests.visitor import text


def status(member):
    return text(member.get("/accounts/email/"), ".rows small")


def ask_again(member):
    fields = {"action_send": "", "email": "ada@example.org"}
    return member.post("/accounts/email/", fields, follow=True)


def ask_for_reset(member, address="ada@example.org"):
    return member.post("/accounts/password/reset/", {"email": address})


def wait(clock, **length):
    clock((timezone.now() + timedelta(**length)).isoformat())


def test_a_request_only_queues_mail_and_housekeep_sends_and_deletes_it(inbox, ada):
    assert inbox == []
    assert "will email you" in ada.get("/").text
    assert "waiting to be sent" in status(ada)
    call_command("housekeep")
    assert (len(inbox), Mail.objects.count()) == (1, 0)
    assert "open the link" in status(ada)


def test_mail_follows_once_the_server_is_back(mail_port, ada, clock):
    send_due()
    assert "couldn’t send the email, and will try again" in status(ada)
    with mail_server(mail_port) as inbox:
        send_due()
        assert inbox == []
        wait(clock, minutes=1)
        send_due()
    assert len(inbox) == 1
    assert "open the link" in status(ada)


def test_a_silent_server_is_a_failure_like_any_other(mail_port, ada, settings):
    settings.EMAIL_TIMEOUT = 0.1
    with socket.create_server(("127.0.0.1", mail_port)):
        send_due()
    assert "will try again" in status(ada)


@pytest.mark.parametrize(("reply", "tries"), [("450 Busy", len(RETRY_AFTER) + 1), ("550 Who?", 1)])
def test_mail_that_is_given_up_is_deleted_and_the_page_says_so(inbox, ada, clock, reply, tries):
    inbox.refusal = reply
    for _ in range(tries):
        assert Mail.objects.exists()
        wait(clock, hours=2)
        send_due()
    assert not Mail.objects.exists()
    assert "Check the address" in status(ada)
    inbox.refusal = None
    ask_again(ada)
    send_due()
    assert "open the link" in status(ada)


def test_a_worker_without_email_url_leaves_mail_for_others_until_it_is_stale(
    inbox, ada, settings, clock
):
    settings.SOLDLE_SENDS_MAIL = False
    send_due()
    assert Mail.objects.get().attempts == 0
    wait(clock, hours=25)
    send_due()
    assert (inbox, Mail.objects.count()) == ([], 0)


def test_mail_whose_sender_died_is_sent_once_the_claim_ends(inbox, ada, clock, monkeypatch):
    def die(*arguments):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr("accounts.mail.delivery.send_mail", die)
        send_due()
    send_due()
    assert inbox == []
    wait(clock, minutes=6)
    send_due()
    assert len(inbox) == 1


def test_nodes_that_send_together_send_each_mail_once(transactional_db, inbox):
    addresses = [f"{number:02}@example.org" for number in range(20)]
    Mail.objects.bulk_create(Mail(to=to, subject="Hello", body="Hello") for to in addresses)
    start = threading.Barrier(4)

    def node(_):
        start.wait()
        try:
            send_due()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(node, range(4)))
    assert sorted(mail["To"] for mail in inbox) == addresses


def test_an_accounts_mail_is_deleted_with_it(mail_port, ada, guest):
    ask_for_reset(guest)
    assert Mail.objects.count() == 2
    ada.confirm_access()
    ada.post("/stats/delete/", {"confirm": "on"})
    assert (User.objects.count(), Mail.objects.count()) == (0, 0)


def test_send_it_again_does_so_until_it_says_that_it_will_not(inbox, ada):
    for _ in range(4):
        send_due()
        assert "will email you" in ask_again(ada).text
    send_due()
    page = ask_again(ada).text
    send_due()
    assert ("five emails" in page, "will email you" in page, len(inbox)) == (True, False, 5)


@pytest.mark.parametrize("address", ["ADA@example.org", "nobody@example.org"])
def test_only_mail_that_went_counts_towards_the_hourly_five(inbox, ada, guest, clock, address):
    send_due()
    inbox.clear()
    for inbox.refusal in ["450 Busy"] * 5 + ["550 Who?"] * 5 + [None] * 5:
        assert ask_for_reset(guest, address).status_code == 302
        send_due()
    assert ask_for_reset(guest, address.lower()).status_code == 429
    wait(clock, minutes=61)
    send_due()
    assert len(inbox) == 5
    assert ask_for_reset(guest, address).status_code == 302
