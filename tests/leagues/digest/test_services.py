"""What Teams and Discord ask for. The stand-in refuses what they refuse."""

import pytest

from games.models import Webhook
from tests.visitor import text

CONNECTOR = "https://hill.webhook.office.com/webhookb2/1/IncomingWebhook/topsecret"


@pytest.mark.parametrize("path", ["/workflows/1/triggers/manual", "/api/webhooks/1/x"])
def test_teams_and_discord_accept_the_digest(club, chat, run, path):
    club.manage(webhook_url=chat.url + path)
    run("06-11 09:00")
    webhook = Webhook.objects.get()
    assert (webhook.failure, bool(webhook.sent_at)) == ("", True)


@pytest.mark.parametrize("version", ["", "/v6", "/v9"])
def test_discords_45_seconds_are_not_taken_for_hours(club, chat, run, version):
    club.manage(webhook_url=f"{chat.url}/api{version}/webhooks/1/x")
    chat.status, chat.retry_after = 429, "45"
    [refused] = run("06-11 09:00")
    chat.status, chat.retry_after = 200, None
    assert run("06-11 09:01") == [refused]


def test_a_retired_teams_connector_is_refused(club):
    page = club.manage(webhook_url=CONNECTOR)
    assert "Workflows app" in text(page, "#digest .errorlist")
    assert not Webhook.objects.exists()


def test_a_stored_connector_is_kept_and_its_owner_is_told_what_to_do(hooked, run):
    Webhook.objects.update(url=CONNECTOR, service="teams")
    assert hooked.manage(webhook_url="", hour=10).status_code == 303
    run("06-11 10:00")
    assert Webhook.objects.values_list("url", "failure").get() == (CONNECTOR, "NOT_ALLOWED")
    assert "Workflows app" in text(hooked.owner.get(f"{hooked.url}manage/"), "#digest-failure")
