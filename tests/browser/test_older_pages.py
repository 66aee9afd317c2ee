"""Back fetches an editing page again, and Chromium offers to fill it with the older values."""

import pytest

from accounts.models import Player
from games.models import Site
from games.sets import editing
from tests.sets.conftest import entries


@pytest.fixture
def boss(device, classic, admin_client):
    return device(session_of=admin_client)


def test_back_brings_no_older_value_into_a_page_that_was_saved(boss, admin_user, set_site):
    owner, _ = Player.objects.get_or_create(user=admin_user)
    words = entries("cat", "dog", "fish")
    word_set = editing.create(owner=owner, name="Pets", language="en", words=words)
    boss.goto(f"{word_set.get_absolute_url()}edit/")
    boss.check("[name=row-0-remove]")
    boss.click("#save")
    boss.expect("h1").to_have_text("Pets")
    boss.go_back()
    boss.click("#save")
    boss.expect("h1").to_have_text("Pets")
    assert word_set.entries() == words[1:]

    boss.goto("/admin/site/")
    boss.fill("#id_terms", "Be kind.")
    boss.select_option("#id_signups", "invited")
    boss.click("[name=_save]")
    boss.expect(".messagelist .success").to_be_visible()
    set_site(terms="Be brief.", signups="closed")
    boss.go_back()
    with boss.expect_navigation():
        boss.click("[name=_save]")
    assert Site.objects.values_list("terms", "signups").get() == ("Be brief.", "closed")
