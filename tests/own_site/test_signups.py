import logging

import pytest
from django.template.loader import render_to_string
from django.test import RequestFactory

from accounts.models import User
from games.models.site import current_site
from soldle.logs import DiscreetFormatter
from tests.site.pages import pages
from tests.visitor import Visitor, parse, text

SIGN_UP = "/accounts/signup/"


def signs_up(browser, name="ada"):
    password = dict.fromkeys(["password1", "password2"], "correct horse")
    browser.post(SIGN_UP, {"username": name, **password})
    return User.objects.filter(username=name).exists()


def link(admin):
    return parse(admin.get("/admin/site/")).select_one("#invite")["href"]


@pytest.mark.parametrize(("signups", "advice"), [("closed", "closed"), ("invited", "invitation")])
def test_a_refusal_says_what_to_do(guest, set_site, signups, advice):
    set_site(signups=signups, contact="head@example.org")
    response = guest.get(SIGN_UP)
    assert response.status_code == 403
    assert advice in text(response, "#no-signup")
    assert "head@example.org" in text(response, "#contact")
    assert not signs_up(guest)


def test_an_invitation_outlasts_a_detour_to_sign_in(admin, guest, save):
    save(signups="invited", members_only="on")
    assert guest.get(link(admin))["Location"] == SIGN_UP
    assert SIGN_UP in guest.get("/", follow=True).text
    guest.post("/accounts/login/", {"login": "ada", "password": "wrong"})
    assert signs_up(guest)
    assert not signs_up(Visitor(), "bob")


def test_a_link_works_until_it_is_replaced_or_sign_up_closes(admin, guest, save):
    save(signups="invited")
    old = link(admin)
    save(name="Oakle")
    assert link(admin) == old
    guest.get(old)
    save(replace_invitation="on")
    assert not signs_up(guest)
    assert "has been replaced" in text(guest.get(old), ".notice")
    guest.get(link(admin))
    save(signups="closed")
    assert not signs_up(guest)
    save(signups="invited")
    assert signs_up(guest)


def test_an_invitation_stays_out_of_the_log():
    request = RequestFactory().get("/invitation/0123abcd/")
    fields = {"name": "django.request", "msg": f"Error: {request.path}", "request": request}
    record = logging.makeLogRecord(fields)
    assert DiscreetFormatter().format(record) == "Error: /invitation/<slug:code>/"


def test_no_page_or_mail_offers_a_sign_up_that_is_closed(values, set_site):
    guest = Visitor()
    guest.play("cynic", url="/play/classic/")
    set_site(signups="closed")
    for url, response in pages(guest, values).items():
        assert f'href="{SIGN_UP}' not in response.text, url
        assert "sign up" not in response.text, url
    for signups in ["open", "closed"]:
        set_site(signups=signups)
        current_site()
        mail = render_to_string(
            "account/email/unknown_account_message.txt", {"signup_url": SIGN_UP}
        )
        assert (SIGN_UP in mail) == (signups == "open")
