import pytest

from games import outbound
from games.leagues.digest import delivery
from games.models import League, Puzzle, Webhook
from tests.visitor import parse, text
from tools.ports import free_port


def failure(club):
    return text(club.owner.get(f"{club.url}manage/"), "#digest-failure")


def test_it_goes_once_a_day_from_the_first_nine_oclock(hooked, run):
    moments = ["06-10 12:01", "06-11 08:59", "06-11 09:00", "06-11 09:01", "06-12 09:00"]
    assert [len(run(moment)) for moment in moments] == [0, 0, 1, 0, 1]


def test_it_pauses_while_its_edition_is_hidden_and_the_owner_is_told(hooked, run, set_site):
    set_site(only_own_editions=True)
    assert run("06-11 09:00") == []
    status = text(hooked.owner.get(f"{hooked.url}manage/"), "#digest-status")
    assert ("is paused" in status, "Next digest" in status) == (True, False)
    set_site(only_own_editions=False)
    assert len(run("06-12 09:00")) == 1


def test_after_an_outage_only_todays_goes_and_not_before_its_hour(hooked, run):
    assert [len(run(each)) for each in ["06-13 08:00", "06-13 22:00", "06-13 22:01"]] == [0, 1, 0]


def test_a_later_hour_makes_no_second_digest_that_day(hooked, run):
    assert run("06-11 09:00")
    hooked.manage(webhook_url="", hour=10)
    assert [len(run(each)) for each in ["06-11 10:00", "06-12 09:00", "06-12 10:00"]] == [0, 0, 1]


@pytest.mark.parametrize(
    ("created", "skips_weekends", "too_soon", "first", "day"),
    [(11, False, 11, 12, "June 11"), (13, True, 15, 16, "June 15")],
)
def test_the_first_digest_reports_no_day_before_the_league_was_made(
    hooked, run, created, skips_weekends, too_soon, first, day
):
    League.objects.update(created_at=f"2026-06-{created} 07:00Z", skips_weekends=skips_weekends)
    assert run(f"06-{too_soon} 09:00") == []
    assert day in run(f"06-{first} 09:00")[0]["text"]


def test_yesterday_is_the_owners(hooked, run):
    League.objects.update(created_at="2026-06-09 12:00Z")
    hooked.manage(webhook_url="", tz="Pacific/Auckland")
    assert run("06-10 20:59") == []
    assert "Scores so far for June 10" in run("06-10 21:00")[0]["text"]


def test_an_hour_that_the_clocks_repeat_has_one_digest(hooked, run, clock):
    clock("2026-10-24 12:00")
    League.objects.update(created_at="2026-10-24 12:00Z")
    hooked.manage(webhook_url="", tz="Europe/Paris", hour=2)
    moments = ["10-25 00:00", "10-25 01:00", "10-26 00:00", "10-26 01:00"]
    assert [len(run(moment)) for moment in moments] == [1, 0, 0, 1]


def test_of_two_jobs_that_found_it_due_one_sends(hooked, run, chat, monkeypatch):
    claim = delivery._claim

    def overtaken(post):
        monkeypatch.setattr(delivery, "_claim", claim)
        delivery.send_due()
        return claim(post)

    monkeypatch.setattr(delivery, "_claim", overtaken)
    assert len(run("06-11 09:00")) == 1


def test_a_winner_is_named_once_when_it_is_final_and_was_not_refused(hooked, run, play, chat):
    play(hooked.owner, 14)
    assert "🏆" not in run("06-15 09:00")[0]["text"]
    chat.status = 400
    run("06-16 09:00")
    chat.status = 200
    assert "🏆 Week of June 8: won by Ada with 6 points" in run("06-17 09:00")[0]["text"]
    assert "🏆" not in run("06-18 09:00")[0]["text"]


def test_a_league_that_skips_weekends_hears_of_friday_on_monday(hooked, run, play):
    League.objects.update(skips_weekends=True)
    play(hooked.owner, 12)
    assert run("06-13 09:00") == run("06-14 09:00") == []
    assert "Scores for June 12**\n1/6 · Ada" in run("06-15 09:00")[0]["text"]


def test_the_next_digest_follows_a_change_to_the_weekends(hooked, run):
    assert run("06-12 09:00")
    hooked.manage(name="Family", skips_weekends="on")
    assert "June 15" in text(hooked.owner.get(f"{hooked.url}manage/"), "#digest dl")
    assert run("06-13 09:00") == []
    hooked.manage(name="Family")
    assert run("06-14 09:00")


def test_after_a_week_without_play_it_is_silent_until_someone_plays(hooked, run, play):
    assert [len(run(moment)) for moment in ["06-17 09:00", "06-18 09:00"]] == [1, 0]
    play(hooked.owner, 18)
    assert run("06-19 09:00")


@pytest.mark.parametrize("setting", [{"turned_off": ["leagues"]}, {"members_only": True}])
def test_nothing_goes_while_the_owner_is_shut_out(hooked, run, set_site, setting):
    set_site(**setting)
    assert run("06-11 09:00") == []


@pytest.mark.parametrize("header", ["600", "599.5", "Thu, 11 Jun 2026 09:10:00 GMT"])
def test_a_busy_service_is_tried_again_when_it_says(hooked, run, chat, header):
    chat.status, chat.retry_after = 429, header
    [refused] = run("06-11 09:00")
    chat.status = 200
    assert [run(each) for each in ["06-11 09:09", "06-11 09:11", "06-11 09:30"]] == [
        [],
        [refused],
        [],
    ]


def test_retries_slow_down_and_end(hooked, run, chat):
    chat.status = 503
    assert [len(run(f"06-11 09:{each}")) for each in ["00", "02", "03", "05"]] == [1, 1, 0, 1]
    assert sum(len(run(f"06-11 {hour}:00")) for hour in range(10, 24)) == delivery.MOST_RETRIES - 2
    assert Webhook.objects.get().is_on


def test_a_service_that_was_down_gets_it_later(hooked, run, settings, chat):
    host = f"127.0.0.1:{free_port()}"
    settings.SOLDLE_OUTBOUND_HOSTS = [host, chat.host]
    hooked.manage(webhook_url=f"http://{host}/hooks/a")
    run("06-11 09:00")
    assert "Could not reach" in failure(hooked)
    hooked.manage(webhook_url=f"{chat.url}/hooks/a")
    assert len(run("06-11 09:02")) == 1


@pytest.mark.parametrize(
    ("status", "reason"),
    [
        (400, "rejected"),
        (500, "had an error"),
        (307, "not follow redirects"),
        ("hang", "may still have arrived"),
    ],
)
def test_other_failures_are_shown_and_not_repeated(
    hooked, run, chat, monkeypatch, caplog, status, reason
):
    monkeypatch.setattr(outbound, "TIMEOUT_SECONDS", 1 if status == "hang" else 5)
    chat.status = status
    run("06-11 09:00")
    assert (run("06-11 10:00"), chat.dialled) == ([], 1)
    assert reason in failure(hooked)
    assert chat.host in caplog.text
    assert "topsecret" not in caplog.text


def test_a_host_that_is_no_longer_allowed_is_not_dialled(hooked, run, chat, settings):
    settings.SOLDLE_OUTBOUND_HOSTS = []
    assert (run("06-11 09:00"), chat.dialled) == ([], 0)
    assert "no longer allows" in failure(hooked)


@pytest.mark.parametrize(("status", "days"), [(404, 1), (410, 1), (403, 5)])
def test_a_dead_hook_switches_itself_off_until_it_is_saved_again(hooked, run, chat, status, days):
    chat.status = status
    assert sum(len(run(f"06-{day} 09:00")) for day in range(11, 17)) == days
    assert "was turned off" in text(hooked.owner.get(hooked.url), "#digest-notice")
    hooked.manage(webhook_url="")
    assert run("06-17 09:00")


@pytest.mark.parametrize(("status", "outcome"), [(200, "accepted the test"), (403, "test failed")])
def test_a_test_goes_once_by_the_job_and_leaves_the_daily_one(hooked, run, chat, status, outcome):
    chat.status, asked = status, f"{hooked.url}digest-test/"
    hooked.manage(digest="test")
    hooked.manage(digest="test")
    assert (chat.dialled, hooked.owner.get(asked).status_code) == (0, 204)
    [body] = run("06-10 12:01")
    assert "This is a test" in body["text"]
    assert outcome in text(hooked.owner.get(asked), "#digest-test")
    assert [len(run(moment)) for moment in ["06-10 12:02", "06-11 09:00"]] == [0, 1]


def test_the_page_stops_waiting_for_a_test_that_no_job_takes(hooked, clock):
    hooked.manage(digest="test")
    assert parse(hooked.owner.get(f"{hooked.url}manage/")).select("[hx-trigger]")
    clock("2026-06-10 12:05")
    page = hooked.owner.get(f"{hooked.url}digest-test/")
    assert "no result yet" in text(page, "#digest-test")
    assert not parse(page).select("[hx-trigger]")


def test_no_test_is_promised_while_the_service_has_asked_for_a_rest(hooked, run, chat):
    chat.status, chat.retry_after = 429, "3600"
    run("06-11 09:00")
    hooked.manage(digest="test")
    assert "no result yet" in text(hooked.owner.get(f"{hooked.url}manage/"), "#digest-test")


def test_it_carries_no_note_or_link_of_the_day(hooked, run):
    Puzzle.objects.update(note="Diogenes", link="https://paper.example/")
    hooked.owner.play("cynic")
    [body] = run("06-11 09:00")
    assert [part in str(body) for part in ["Ada", "Diogenes", "paper.example"]] == [
        True,
        False,
        False,
    ]
