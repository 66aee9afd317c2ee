from datetime import date

import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import User
from games import housekeeping
from games.leagues.models import FormerMember
from games.models import Challenge, Game, League, Member
from tests.moderation.steps import QUEUE, decide, offered, queue, report, said
from tests.visitor import Visitor, board, parse, text


def test_the_queue_takes_a_permission_that_word_editors_lack(site, editor, moderator):
    report(site.bo, site.league, "Ada")
    assert moderator.drawn(QUEUE, "form.remove")(by=editor).status_code == 403
    assert [each.get(QUEUE).status_code for each in (editor, site.cy)] == [403, 302]
    assert not parse(editor.get("/admin/")).select("#reported")
    assert "have permission" not in moderator.get("/admin/").text + moderator.get(QUEUE).text


def test_reports_of_one_thing_are_one_case_and_the_most_reported_is_first(site, moderator):
    report(site.bo, site.league, "Ada")
    report(site.bo, site.league, "<b>Rotters")
    League.objects.update(name="<b>Worse")
    report(Visitor(), site.invitation, "<b>Worse")
    assert queue(moderator) == [(["<b>Rotters", "<b>Worse"], "<b>Worse"), (["Ada"], "Unchanged")]
    assert text(moderator.get("/admin/"), "#reported strong") == "2 to review"


def test_removing_names_keeps_the_league_its_points_and_the_games(site, moderator):
    site.bo.play("cynic")
    Member.objects.filter(nickname="Ada").update(nickname="player 1")
    report(site.ada, site.league, "Stinker")
    report(site.bo, site.league, "<b>Rotters")
    report(site.ada, site.challenge, "Smelly")
    name = f"League {League.objects.get().pk}"
    assert [decide(moderator, "remove") for _ in range(3)] == [
        "Removed “Stinker”. It is now “Player 2”.",
        f"Removed “<b>Rotters”. It is now “{name}”.",
        "Removed “Smelly”. It is now “Player 1”.",
    ]
    page = site.bo.get(site.league)
    assert text(page, "h1") == name
    assert parse(page).select_one("tr[aria-current]").get_text("|", True) == "1|Player 2|6|6|6"
    assert (Game.objects.count(), queue(moderator)) == (3, [])
    logged = list(LogEntry.objects.values_list("object_repr", "change_message"))
    assert [message.split()[0] for _, message in logged] == ["Removed"] * 3
    assert "Stinker" not in str(logged)


def test_a_new_name_that_cannot_be_had_is_refused_and_kept_in_the_field(site, moderator):
    report(site.ada, site.league, "Stinker")
    rename = moderator.drawn(QUEUE, "form.rename")
    refusals = {
        "ADA": "already has",
        "x" * 25: "at most 24",
        " ": "required",
        "Stinker": "same as the current one",
    }
    for typed, reason in refusals.items():
        page = rename(text=typed)
        assert reason in text(page, ".errorlist")
        assert parse(page).select_one("[name=text]")["value"] == typed
    assert decide(moderator, "rename", text="Bo") == "Renamed “Stinker”. It is now “Bo”."


def test_an_open_board_loses_a_removed_clue_and_no_try(site, moderator):
    seen = parse(site.bo.get(site.challenge)).select_one("[data-seen]")["data-seen"]
    report(site.bo, site.challenge, "<i>A rude clue")
    assert "goes on without a clue" in decide(moderator, "remove")
    redrawn = site.bo.guess("zelda", site.challenge, seen=seen)
    assert (redrawn.status_code, len(board(redrawn))) == (409, 1)
    assert "rude clue" not in redrawn.text + site.ada.get(site.challenge).text
    assert "2/6" in text(site.bo.play("zelda", url=site.challenge), "#share-text")


def test_removing_a_challenge_asks_first_and_leaves_its_clue_gone(site, moderator):
    for words in offered(site.bo, site.challenge):
        report(site.bo, site.challenge, words)
    assert "cannot be undone" in text(moderator.get(QUEUE), ".remove details:has(button)")
    assert "every game of it are deleted" in decide(moderator, "remove")
    assert (Challenge.objects.count(), queue(moderator)) == (0, [(["<i>A rude clue"], "Deleted")])
    decide(moderator, "dismiss")
    assert (queue(moderator), LogEntry.objects.count()) == ([], 2)


def test_nothing_is_done_to_a_thing_that_has_changed_or_been_dealt_with(site, moderator):
    report(site.bo, site.league, "<b>Rotters")
    remove = moderator.drawn(QUEUE, "form.remove")
    League.objects.update(name="Family")
    remove()
    assert "because the text changed" in said(moderator)
    decide(moderator, "dismiss")
    remove(csrfmiddlewaretoken="")
    assert ("no longer in the queue" in said(moderator), League.objects.get().name) == (
        True,
        "Family",
    )


def test_a_renamed_account_stays_signed_in_is_told_and_signs_in_by_either_name(site, moderator):
    report(site.ada, site.challenge, "rudecy")
    rename = moderator.drawn(QUEUE, "form.rename")
    assert "taken" in text(rename(text="Moderator"), ".errorlist")
    assert "valid username" in text(rename(text="c y"), ".errorlist")
    name = f"player{User.objects.get(username='rudecy').pk}"
    assert decide(moderator, "remove") == f"Removed “rudecy”. It is now “{name}”."
    assert "rudecy" not in site.ada.get(site.challenge).text
    assert "still sign in as rudecy" in text(site.cy.get("/accounts/"), "#renamed")
    for login, password, player in [
        ("RudeCy", "correct horse", site.cy.player_id),
        (name, "correct horse", site.cy.player_id),
        ("rudecy", "wrong horse", None),
    ]:
        browser = Visitor()
        browser.post("/accounts/login/", {"login": login, "password": password})
        assert browser.player_id == player
    fields = {"username": "rudecy", **dict.fromkeys(["password1", "password2"], "another horse")}
    assert "taken" in text(Visitor().post("/accounts/signup/", fields), ".errorlist")


def test_only_a_superuser_renames_staff(site, moderator):
    report(site.ada, site.challenge, "rudecy")
    remove = moderator.drawn(QUEUE, "form.remove")
    User.objects.update(is_staff=True)
    assert remove().status_code == 403
    assert not parse(moderator.get(QUEUE)).select("form.remove, form.rename")


def test_a_report_follows_a_member_who_leaves_and_joins_again(site, moderator):
    report(site.ada, site.league, "Stinker")
    site.bo.post(f"{site.league}leave/")
    assert queue(moderator) == [(["Stinker"], "Deleted")]
    housekeeping.clear_out()
    site.bo.post(site.invitation, {"nickname": "Stinker"})
    assert queue(moderator) == [(["Stinker"], "Unchanged")]
    decide(moderator, "rename", text="Bo")
    assert "Stinker" not in site.ada.get(site.league).text
    housekeeping.clear_out()
    assert not FormerMember.objects.exists()


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_reported_nickname_can_be_removed_from_beside_its_wins(site, moderator, comes_back):
    member, day = Member.objects.get(nickname="Stinker"), date(2026, 6, 1)
    member.wins.create(league=member.league, first_date=day, last_date=day, points=5)
    report(site.ada, site.league, "Stinker")
    site.bo.post(f"{site.league}leave/")
    if comes_back:
        site.bo.post(site.invitation, {"nickname": "Stinker"})
    assert queue(moderator) == [(["Stinker"], "Unchanged")]
    decide(moderator, "remove")
    assert (queue(moderator), FormerMember.objects.get().nickname[:6]) == ([], "Player")
