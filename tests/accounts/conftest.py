import pytest

from tests.accounts.member import Member


@pytest.fixture
def guest(puzzle):
    return Member()


@pytest.fixture
def ada(puzzle):
    """Signed in on the device that made the account."""
    member = Member()
    member.sign_up("ada", email="ada@example.org")
    return member
