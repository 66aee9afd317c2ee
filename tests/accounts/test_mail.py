import email
import email.policy
import re
import socket
import time

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress

from accounts.models import User
from soldle import environment
from tests.accounts.member import NEW_PASSWORD, Member, problems
from tests.visitor import board, parse
from tools.ports import free_port


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def link(self):
        return re.search(r"http://testserver(/\S+)", self[-1].get_content())[1]


@pytest.fixture
def port(settings):
    """Mail is set up, to a port on which nothing listens."""
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.SOLDLE_SENDS_MAIL = True
    return settings.EMAIL_PORT


@pytest.fixture
def start_server(port):
    server = Controller(Inbox(), hostname="127.0.0.1", port=port)
    yield lambda: server.start() or server.handler
    server.stop()


@pytest.fixture
def inbox(start_server):
    return start_server()


def test_an_address_is_verified_by_a_mailed_link(inbox, ada):
    assert (inbox[0]["To"], EmailAddress.objects.get().verified) == ("ada@example.org", False)
    assert ada.post(inbox.link())["Location"] == "/accounts/"
    assert EmailAddress.objects.get().verified


def test_a_new_address_replaces_the_old_once_verified(inbox, ada):
    ada.post(inbox.link())
    ada.confirm_access()
    ada.post("/accounts/email/", {"action_add": "", "email": "new@example.org"})
    assert EmailAddress.objects.get(primary=True).email == "ada@example.org"
    ada.post(inbox.link())
    assert EmailAddress.objects.get().email == "new@example.org"


def test_a_mailed_reset_link_signs_in_once_and_ends_other_sessions(inbox, ada, guest):
    guest.play("crane")
    assert parse(guest.get("/accounts/login/")).select("a[href='/accounts/password/reset/']")
    guest.post("/accounts/password/reset/", {"email": "ada@example.org"})
    guest.reset_password(inbox.link())
    assert (guest.name, ada.name, len(board(guest.get("/")))) == ("ada", None, 1)
    assert "expired" in problems(Member().get(inbox.link(), follow=True))
    assert ada.sign_in(password=NEW_PASSWORD).status_code == 302


@pytest.mark.parametrize("is_verified", [False, True])
def test_staff_get_a_reset_link_only_at_a_verified_address(inbox, ada, guest, is_verified):
    User.objects.update(is_staff=True)
    EmailAddress.objects.update(verified=is_verified)
    guest.post("/accounts/password/reset/", {"email": "ADA@example.org"})
    assert ("/reset/key/" in inbox.link()) == is_verified


def test_with_the_server_down_the_account_is_whole_and_mail_can_follow(start_server, guest):
    guest.play("crane")
    guest.sign_up(email="ada@example.org")
    page = guest.get("/")
    assert "couldn’t send" in page.text
    assert "mailed you" not in page.text
    assert (guest.name, len(board(page))) == ("ada", 1)
    inbox = start_server()
    guest.post("/accounts/email/", {"action_send": "", "email": "ada@example.org"})
    assert len(inbox) == 1


@pytest.mark.parametrize("address", ["ada@example.org", "nobody@example.org"])
def test_with_the_server_down_a_reset_says_so(port, ada, guest, address):
    response = guest.post("/accounts/password/reset/", {"email": address}, follow=True)
    assert "couldn’t send" in problems(response)
    assert parse(response).select("input[name=email]")


def test_a_silent_server_is_given_up_on(port, guest, settings):
    assert settings.EMAIL_TIMEOUT <= 5
    settings.EMAIL_TIMEOUT, began = 0.2, time.monotonic()
    with socket.create_server(("127.0.0.1", port)):
        guest.sign_up(email="ada@example.org")
    assert guest.name == "ada"
    assert time.monotonic() - began < 10


def test_without_mail_nothing_offers_or_sends_it(ada, guest, mailoutbox):
    pages = [guest.get(f"/accounts/{path}") for path in ["login/", "password/reset/key/1-x/"]]
    pages += [ada.get(f"/accounts/{path}") for path in ["email/", "password/change/", ""]]
    for page in pages:
        assert not parse(page).select("a[href*=reset], [name=action_send]")
    for path in ["password/reset/", "password/reset/done/", "confirm-email/x/"]:
        assert guest.post(f"/accounts/{path}", {"email": "ada@example.org"}).status_code == 404
    assert mailoutbox == []


def test_without_mail_an_address_changes_at_once_after_the_password(ada, guest):
    asked = ada.post("/accounts/email/", {"email": "new@example.org"})
    assert asked["Location"].startswith("/accounts/reauthenticate/")
    ada.confirm_access()
    ada.post("/accounts/email/", {"email": "new@example.org"})
    assert "don’t match" in problems(guest.sign_in("ada@example.org"))
    assert guest.sign_in("new@example.org").status_code == 302
    ada.post("/accounts/email/", {"email": ""})
    assert not EmailAddress.objects.exists()


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://mail.test", {"host": "mail.test", "port": 25, "tls": False, "ssl": False}),
        ("smtp://a%40b:p%2F@mail.test:587", {"user": "a@b", "password": "p/", "tls": True}),
        ("smtp+tls://mail.test?from=hi@x.test", {"port": 587, "tls": True, "from": "hi@x.test"}),
        ("smtp+ssl://mail.test", {"port": 465, "tls": False, "ssl": True}),
    ],
)
def test_email_url_names_the_server(monkeypatch, url, expected):
    monkeypatch.setenv("EMAIL_URL", url)
    assert expected.items() <= environment.mail("EMAIL_URL").items()
