from accounts.models import Player, User
from games import housekeeping
from games.models import Complaint, Member
from games.player_data import merge, records
from tests.moderation.steps import decide, offered, queue, report
from tests.visitor import Visitor, leaks, parse, text

WORD = "Challenge word"


def player(browser):
    return Player.objects.get(pk=browser.player_id)


def test_a_page_offers_what_others_wrote_on_it(site):
    assert list(offered(site.bo, site.league)) == ["<b>Rotters", "Ada"]
    assert list(offered(site.ada, site.league)) == ["Stinker"]
    assert list(offered(Visitor(), site.invitation)) == ["<b>Rotters"]
    assert list(offered(Visitor(), site.challenge)) == [WORD, "<i>A rude clue"]
    assert list(offered(site.ada, site.challenge)) == ["Smelly", "rudecy"]
    assert not parse(site.bo.get("/")).select("#report-link")
    assert Player.objects.count() == 3


def test_what_a_player_cannot_see_cannot_be_reported(site):
    nickname = {"thing": offered(site.ada, site.league)["Stinker"]}
    signature = {"thing": offered(site.ada, site.challenge)["Smelly"]}
    for outsider in (site.cy, Visitor()):
        assert outsider.post(f"{site.league}report/", nickname).status_code == 404
        assert outsider.post(f"{site.invitation}report/", nickname).status_code == 422
        assert outsider.post(f"{site.challenge}report/", signature).status_code == 422
    assert (Complaint.objects.count(), Player.objects.count()) == (0, 3)


def test_a_newcomer_reports_a_word_without_learning_it(site, moderator):
    newcomer = Visitor()
    page = report(newcomer, site.challenge, WORD)
    assert text(page, ".notice") == "Thank you. Your report has been sent."
    assert parse(page).select_one("[name=thing]").has_attr("disabled")
    assert leaks(["zelda"], page) == []
    assert "zelda" not in str(records.export(player(newcomer))).lower()
    assert queue(moderator) == [(["zelda"], "Unchanged")]


def test_a_dismissed_report_comes_back_only_with_new_text(site, moderator):
    for _ in range(2):
        report(site.ada, site.league, "Stinker")
    assert decide(moderator, "dismiss").startswith("Dismissed 1 report of “Stinker”")
    report(site.ada, site.league, "Stinker")
    assert queue(moderator) == []
    Member.objects.filter(nickname="Stinker").update(nickname="Worse")
    report(site.ada, site.league, "Worse")
    assert (queue(moderator), Complaint.objects.count()) == ([(["Worse"], "Unchanged")], 1)


def test_a_text_that_changed_while_it_was_being_chosen_is_not_reported(site):
    chosen = {"thing": offered(site.ada, site.league)["Stinker"]}
    Member.objects.filter(nickname="Stinker").update(nickname="Bo")
    assert "changed or removed" in text(site.ada.post(f"{site.league}report/", chosen), ".error")
    assert not Complaint.objects.exists()


def test_reports_are_limited(site, settings):
    settings.SOLDLE_REPORTS_PER_HOUR = 1
    statuses = [report(site.bo, site.league, each).status_code for each in ["Ada", "<b>Rotters"]]
    assert (statuses, Complaint.objects.count()) == ([200, 429], 1)


def test_reports_follow_a_guest_into_an_account(site):
    for browser in (site.bo, site.cy):
        report(browser, site.challenge, WORD)
    report(site.bo, site.league, "Ada")
    report(site.ada, site.league, "Stinker")
    merge.merge(guest=player(site.bo), player=player(site.cy))
    kept = records.export(player(site.cy))
    assert [each["kind"] for each in kept["reports_made"]] == ["challenge", "member"]
    assert kept["reported_texts"] == [{"kind": "member", "text": "Stinker"}]
    assert Complaint.objects.count() == 3


def test_deleting_a_player_takes_their_text_and_leaves_their_reports_nameless(site):
    report(site.ada, site.league, "Stinker")
    report(site.ada, site.challenge, "Smelly")
    report(site.ada, site.challenge, "rudecy")
    report(site.bo, site.league, "Ada")
    site.bo.post(f"{site.league}leave/")
    records.erase(player(site.bo))
    User.objects.get(username="rudecy").delete()
    assert list(Complaint.objects.values_list("text", "reporter")) == [("Ada", None)]


def test_a_report_is_cleared_out_after_90_days(site, clock):
    report(site.bo, site.league, "Ada")
    for moment, left in [("2026-09-08 11:00", 1), ("2026-09-08 13:00", 0)]:
        clock(moment)
        housekeeping.clear_out()
        assert Complaint.objects.count() == left
