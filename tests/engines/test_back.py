"""Back in WebKit, which brings a page out of memory just as it was left."""

import pytest

from accounts.models import Player, User
from games.models import WordSet
from games.rules.state import Entry
from games.sets import editing, pupils
from tests.engines.phone import ENTER
from tests.visitor import Visitor

pytestmark = [
    pytest.mark.browsers,
    pytest.mark.processes,
    pytest.mark.parametrize("engine", ["webkit"], indirect=True),
]


@pytest.fixture
def teacher(phone, puzzle):
    """The player of an account, which is signed in on the phone."""
    user, browser = User.objects.create_user("teacher"), Visitor()
    browser.force_login(user)
    phone.driver.add_cookie({"name": "sessionid", "value": browser.session.session_key})
    return Player.objects.get(user=user)


@pytest.fixture
def word_set(teacher):
    return editing.create(owner=teacher, name="Week 3", language="en", words=[Entry("ox", "ox")])


def remember(phone):
    phone.evaluate("window.isRemembered = true")


def back_to_remembered(phone, steps):
    phone.evaluate(f"history.go(-{steps})")
    phone.wait_until("window.isRemembered")


def test_a_corrected_file_is_read(phone, teacher, tmp_path):
    phone.goto("/sets/new/")
    remember(phone)
    phone.find("[name=name]").send_keys("Week 3")
    for word in ["freind", "friend"]:
        (file := tmp_path / word / "words.txt").parent.mkdir()
        file.write_text(word)
        phone.find("[name=file]").send_keys(str(file))
        phone.find("[name=name]").send_keys(ENTER)
        phone.wait_for("[action$='/close/']")
        back_to_remembered(phone, 1)
    assert WordSet.objects.latest("pk").entries()[0].key == "friend"


def test_a_set_is_closed_again(phone, word_set):
    close, reopen = "[action$='/close/'] button", "[action$='/reopen/'] button"
    phone.goto(word_set.get_absolute_url())
    phone.wait_for(close)
    remember(phone)
    for button in (close, reopen):
        phone.wait_for(button)
        phone.evaluate(f"document.querySelector({button!r}).click()")
    phone.wait_for(".notice.success")
    back_to_remembered(phone, 2)
    phone.evaluate(f"document.querySelector({close!r}).click()")
    phone.wait_for(reopen)


@pytest.mark.parametrize("path", ["/sets/{}/class/?pins", "/sets/{}/", "/accounts/email/"])
def test_a_private_page_does_not_come_back_after_signing_out(phone, word_set, path):
    pupils.join(word_set, "Ada")
    phone.goto(path.format(word_set.code))
    phone.goto("/accounts/logout/")
    phone.tap("main form button")
    phone.wait_for("soldle-game")
    phone.evaluate("history.go(-2)")
    phone.wait_for("[name=login]")


def test_the_last_childs_page_does_not_come_back(phone, word_set):
    phone.goto(word_set.get_invite_url())
    phone.find("[name=nickname]").send_keys("Ada" + ENTER)
    phone.wait_for("#who")
    phone.wait_until("document.readyState === 'complete'")
    # The board catches up by itself, but only once the server has answered.
    phone.evaluate(
        "void (onpageshow = () => (sessionStorage.cameBackWith = document.body.innerText))"
    )
    phone.evaluate("document.querySelector('#who button').click()")
    phone.find("[name=nickname]").send_keys("Bo" + ENTER)
    phone.wait_for("#who")
    remember(phone)
    phone.evaluate("history.go(-2)")
    phone.wait_until(
        "!window.isRemembered && document.querySelector('#who bdi')?.innerText == 'Bo'"
    )
    assert phone.evaluate("sessionStorage.cameBackWith") == ""
    phone.evaluate("document.querySelector('#who button').click()")
    phone.wait_for("[name=nickname]")
