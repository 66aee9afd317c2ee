import pytest

from games.leagues.digest.delivery import send_due
from games.models import Webhook
from tests.stand_in import stand_in


@pytest.fixture
def owner(tab):
    """On the page of a league that they have just made, after winning today's puzzle."""
    tab.play("cynic")
    tab.goto("/leagues/new/")
    tab.fill("[name=name]", "Family")
    tab.fill("[name=nickname]", "Ada")
    tab.press("[name=nickname]", "Enter")
    tab.expect("h1").to_have_text("Family")
    return tab


def test_the_owner_sees_how_a_test_went_without_reloading(owner, settings):
    with stand_in() as chat:
        settings.SOLDLE_OUTBOUND_HOSTS = [chat.host]
        owner.goto(f"{owner.url}manage/")
        owner.fill("[name=webhook_url]", f"{chat.url}/200/hooks/abc")
        owner.click("#digest-form button")
        owner.click("[value=test]")
        owner.expect("#digest-test").to_contain_text("within a minute")
        send_due()
        owner.expect("#digest-test").to_have_text("Mattermost accepted the test message.")
    owner.expect("[hx-trigger]").to_have_count(0)
    assert (len(chat.received), Webhook.objects.get().time_zone) == (1, "UTC")
    assert (owner.violations(), owner.overflows()["x"]) == ([], False)


def test_share_the_standings_shares_the_text_that_is_shown(owner):
    owner.add_init_script(
        "navigator.clipboard.writeText = async (text) => { window.shared = text }"
    )
    owner.click("text=Share standings")
    owner.wait_for_load_state()
    owner.click("soldle-share [name=share]")
    assert owner.evaluate("window.shared") == owner.text_content("#digest-text")
    owner.expect("#digest-text").to_contain_text("1/6 · Ada")
    assert (owner.violations(), owner.overflows()["x"]) == ([], False)
