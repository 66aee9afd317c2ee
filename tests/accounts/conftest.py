import pytest

from tests.accounts.member import Member
from tests.accounts.provider import Traveller, running_provider
from tests.mail import mail_server
from tools.ports import free_port


@pytest.fixture
def guest(puzzle):
    return Member()


@pytest.fixture
def ada(puzzle):
    """Signed in on the device that made the account."""
    member = Member()
    member.sign_up("ada", email="ada@example.org")
    return member


@pytest.fixture
def mail_port(settings):
    """Mail is set up, to a port on which nothing listens."""
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.SOLDLE_SENDS_MAIL = True
    return settings.EMAIL_PORT


@pytest.fixture
def inbox(mail_port):
    with mail_server(mail_port) as inbox:
        yield inbox


@pytest.fixture(scope="module")
def server():
    with running_provider() as provider:
        yield provider


@pytest.fixture
def provider(server, settings, puzzle):
    server.faults.clear(), server.released.clear(), server.is_hanging.clear()
    server.knows("s1", preferred_username="Grace", email="Grace@example.org", email_verified=True)
    yield server.serve(settings)
    server.released.set()


@pytest.fixture
def grace(provider):
    return Traveller()
