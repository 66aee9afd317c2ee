"""After Back, a browser may put what an older page held into a newly fetched one."""

import pytest
from django.conf import settings

from accounts.models import Player
from games.models import Site
from games.sets import editing
from tests.sets.conftest import entries

pytestmark = [pytest.mark.browsers, pytest.mark.processes]


@pytest.fixture
def boss(phone, classic, admin_client):
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": admin_client.session.session_key}
    phone.driver.add_cookie(cookie)
    return phone


def save_and_mark(phone, button):
    phone.evaluate("document.body.dataset.older = 1")
    phone.tap(button)


def go_back(phone, selector):
    """Waits for a newly fetched page, which lacks the mark and is not about to be replaced."""
    phone.evaluate("history.back()")
    phone.wait_until(
        f"document.querySelector({selector!r}) && !document.body.dataset.older"
        " && performance.getEntriesByType('navigation')[0].type !== 'back_forward'"
        " && document.readyState === 'complete'"
    )


def test_saving_after_back_removes_no_second_word(boss, admin_user):
    owner, _ = Player.objects.get_or_create(user=admin_user)
    words = entries("cat", "dog", "fish")
    word_set = editing.create(owner=owner, name="Pets", language="en", words=words)
    boss.goto(f"{word_set.get_absolute_url()}edit/")
    boss.tap("[name=row-0-remove]")
    save_and_mark(boss, "#save")
    boss.wait_for("form[action$='/close/']")
    go_back(boss, "#set-form")
    boss.tap("#save")
    boss.wait_for("form[action$='/close/']")
    assert word_set.entries() == words[1:]


@pytest.mark.parametrize("is_page_kept", [True, False])
def test_saving_after_back_does_not_reopen_the_site(boss, set_site, is_page_kept):
    boss.goto("/admin/site/?first")  # Firefox has no Back between two pages with one address
    if not is_page_kept:
        boss.evaluate("addEventListener('unload', () => {})")  # as if the browser lacked memory
    boss.find("#id_terms").send_keys("Be kind.")
    save_and_mark(boss, "[name=_save]")
    boss.wait_for(".messagelist .success")
    boss.evaluate("document.body.dataset.older = 1")  # this page has the same form
    set_site(members_only=True, signups="closed", terms="Be brief.")
    go_back(boss, "#site_form")
    boss.find("#id_contact").send_keys("Ada")
    boss.tap("[name=_save]")
    boss.wait_until("document.querySelector('#id_contact')?.defaultValue === 'Ada'")
    saved = Site.objects.values_list("members_only", "signups", "terms", "contact").get()
    assert saved == (True, "closed", "Be brief.", "Ada")
