"""One field takes a username or an address, so neither may be the other for another account."""

import pytest
from django.core.exceptions import ValidationError

from accounts import usernames
from accounts.models import User
from tests.accounts.member import PASSWORD, Member, problems

ADDRESS = "bo@example.com"


def test_a_username_may_not_be_another_accounts_address(admin_client):
    User.objects.create_user("bo", ADDRESS)
    cy = User.objects.create_user("cy")
    assert "That username is taken." in problems(Member().sign_up(ADDRESS.upper()))
    with pytest.raises(ValidationError, match="taken"):
        usernames.rename(cy, ADDRESS)
    fields = {"username": ADDRESS, "password1": PASSWORD, "password2": PASSWORD}
    for page in ["add", f"{cy.pk}/change"]:
        reply = admin_client.post(f"/admin/accounts/user/{page}/", fields)
        assert "another account’s email address" in reply.text
    assert not User.objects.filter(username=ADDRESS).exists()


@pytest.mark.parametrize("sends_mail", [False, True])
def test_an_address_may_not_be_another_accounts_username(db, settings, sends_mail):
    settings.SOLDLE_SENDS_MAIL = sends_mail
    User.objects.create_user(ADDRESS)
    cy = Member()
    assert "Another account uses this email address." in problems(cy.sign_up("cy", email=ADDRESS))
    cy.sign_up("cy")
    cy.confirm_access()
    reply = cy.post("/accounts/email/", {"email": ADDRESS.upper(), "action_add": ""})
    assert "Another account uses this email address." in problems(reply)


def test_an_accounts_own_address_may_be_its_username(db):
    bo = Member()
    bo.sign_up(ADDRESS, email=ADDRESS)
    assert (bo.name, User.objects.get().email) == (ADDRESS, ADDRESS)
