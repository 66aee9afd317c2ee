import pytest

from accounts.models import Player
from games import leagues
from games.leagues import records
from games.models import Member, Webhook
from tests.visitor import Visitor, parse, text

FLOW = "workflows/1/triggers/manual/paths/invoke?sp=%2Ftriggers&sig=x"


@pytest.mark.parametrize(
    ("url", "service"),
    [
        (" https://hooks.slack.com/services/T1/B1/x\n", "slack"),
        ("https://discord.com/api/webhooks/1/a-b_c?thread_id=2", "discord"),
        (f"https://a.1.environment.api.powerplatform.com:443/powerautomate/a/{FLOW}", "teams"),
        (f"https://prod-1.westus.logic.azure.com:443/{FLOW}", "teams"),
        ("https://chat.googleapis.com/v1/spaces/A/messages?key=k&token=t", "google_chat"),
    ],
)
def test_an_address_alone_sets_it_up(club, url, service):
    assert club.manage(webhook_url=url).status_code == 303
    stored = Webhook.objects.values_list("url", "service", "hour", "language").get()
    assert stored == (url.strip(), service, 9, "en")


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("", "required"),
        ("https://chat.example.org/hooks/topsecret", "SOLDLE_OUTBOUND_HOSTS"),
        ("http://hooks.slack.com/services/topsecret", "https"),
        ("https://hooks.slack.com@example.org/services/topsecret", "https"),
        ("https://discord.com/channels/1/topsecret", "is a Discord URL"),
        ("https://hooks.slack.com/services/" + "topsecret" * 300, "at most 2000"),
    ],
    ids=lambda value: value[:40],
)
def test_a_wrong_address_is_refused_and_not_sent_back(club, url, reason):
    page = club.manage(webhook_url=url)
    assert (page.status_code, Webhook.objects.count()) == (422, 0)
    assert reason in text(page, "#digest .errorlist")
    assert b"topsecret" not in page.content


def test_members_and_joiners_are_told_until_it_is_stopped(hooked):
    pages = [(hooked.join("Bo"), hooked.url), (Visitor(), hooked.invite)]
    for visitor, url in pages:
        assert "to Mattermost each day" in text(visitor.get(url), "#digest-notice")
    hooked.manage(digest="remove")
    assert not any(parse(visitor.get(url)).select("#digest-notice") for visitor, url in pages)


def test_the_address_is_in_no_page_or_export(hooked, chat):
    for page in ["", "manage/", "share/", "export.csv", "digest-test/"]:
        assert b"topsecret" not in hooked.owner.get(hooked.url + page).content
    assert text(hooked.owner.get(f"{hooked.url}manage/"), "#digest dd") == f"{chat.host}/…1234"
    [record] = records.memberships(Player.objects.get())
    assert set(record["digest"]) == {"service", "hour", "time_zone", "language"}


def test_only_the_owner_changes_it_or_sees_how_it_went(hooked, chat):
    bo = hooked.join("Bo")
    for fields in [{"digest": "test"}, {"digest": "remove"}, {"webhook_url": chat.url}]:
        assert hooked.manage(bo, **fields).status_code == 403
    assert bo.get(f"{hooked.url}digest-test/").status_code == 404


def test_tests_are_limited(hooked, settings):
    settings.SOLDLE_DIGEST_TESTS_PER_HOUR, settings.REDIS_URL = 2, ""
    assert [hooked.manage(digest="test").status_code for _ in range(3)] == [303, 303, 429]


@pytest.mark.parametrize("hands_over", [True, False])
def test_it_outlasts_its_owner_only_if_the_league_was_handed_over(hooked, run, hands_over):
    hooked.join("Bo")
    if hands_over:
        hooked.manage(action="hand-over", member=Member.objects.get(nickname="Bo").pk)
    hooked.manage(action="leave")
    assert Webhook.objects.count() == len(run("06-11 09:00")) == hands_over


def test_it_follows_a_guest_into_an_account_that_was_a_member_too(hooked):
    hooked.join("Bo")
    leagues.move_memberships(*Player.objects.order_by("pk"))
    assert Webhook.objects.get().owner.nickname == "Bo"


def test_whoever_leaves_is_warned_of_what_goes_with_them(hooked):
    def warning(visitor):
        return text(visitor.get(hooked.url), "[action$='/leave/'] details p")

    assert "league will be deleted" in warning(hooked.owner)
    assert warning(hooked.join("Bo")) == "You will lose your points in this league."
    assert "digest will stop" in warning(hooked.owner)
