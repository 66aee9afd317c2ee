import json

import pytest

from games.models import ImportedTotals
from tests.lists import MISSES
from tests.visitor import fields_of, figures, parse, text

BARS = {"1": 0, "2": 5, "3": 15, "4": 15, "5": 5, "6": 5}
USUAL = {
    "currentStreak": 10,
    "maxStreak": 20,
    "gamesPlayed": 50,
    "gamesWon": 45,
    "guesses": BARS | {"fail": 5},
}
LISTED = {
    "winDistribution": [*BARS.values()],
    "gamesFailed": 5,
    "currentStreak": 10,
    "bestStreak": 20,
    "totalGames": 50,
}
SHORT = {"played": 50, "streak": 10, "maxStreak": 20, "guesses": BARS}
TYPED = {"played": 50, "won": 45, "streak": 10, "best_streak": 20}
FIGURES = {"played": 50, "win-rate": 90, "streak": 10, "best-streak": 20}


def bring(guest, fields, last_date="2026-06-09", **buttons):
    return guest.post("/stats/import/", {"last_date": last_date} | fields | buttons)


def pasted(data):
    return {"pasted": json.dumps(data)}


@pytest.mark.parametrize(
    "fields",
    [
        *map(pasted, [USUAL, {"stats": USUAL}, json.dumps(USUAL), LISTED, SHORT]),
        pasted(SHORT | {"guesses": [*BARS.values()]}),
        TYPED,
    ],
)
def test_each_shape_is_previewed_and_then_imported(guest, fields):
    preview = bring(guest, fields)
    assert figures(preview) == FIGURES
    assert not ImportedTotals.objects.exists()
    hidden = {tag["name"]: tag.get("value", "") for tag in parse(preview).select("main input")}
    guest.post("/stats/import/", hidden | {"confirm": ""})
    assert guest.figures() == FIGURES
    assert "imported from another game" in text(guest.get("/stats/"), "#imported")


@pytest.mark.parametrize(
    ("last_date", "streak", "played"),
    [("2026-06-09", 11, 51), ("2026-06-10", 10, 50), ("2026-06-08", 1, 51)],
)
def test_the_streak_continues_and_a_date_won_in_both_counts_once(
    guest, puzzle, last_date, streak, played
):
    bring(guest, TYPED, last_date, confirm="")
    shown = figures(guest.play("cynic"))
    assert (shown["streak"], shown["played"]) == (streak, played)


def test_an_earlier_loss_here_does_not_cut_the_imported_streak(guest, puzzle, clock):
    guest.play(*MISSES)
    bring(guest, TYPED, "2026-06-10", confirm="")
    assert guest.figures()["streak"] == 0
    clock("2026-06-12 12:00")
    bring(guest, TYPED, "2026-06-12", confirm="")
    assert guest.figures()["streak"] == 10


def test_a_second_import_replaces_the_first_and_can_be_undone(guest, puzzle):
    guest.play("cynic")
    bring(guest, TYPED, confirm="")
    bring(guest, TYPED | {"played": 70}, confirm="")
    assert guest.figures()["played"] == 71
    guest.post("/stats/import/", {"undo": ""})
    assert guest.figures() == {"played": 1, "win-rate": 100, "streak": 1, "best-streak": 1}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (pasted(USUAL | {"gamesWon": 51}), "“gamesWon” cannot be more than “gamesPlayed”"),
        (pasted(USUAL | {"gamesWon": 44}), "“guesses” cannot be more than “gamesWon”"),
        (pasted(USUAL | {"currentStreak": 21}), "“currentStreak” cannot be more than “maxStreak”"),
        (pasted(USUAL | {"maxStreak": 46}), "“maxStreak” cannot be more than “gamesWon”"),
        (pasted(USUAL | {"gamesPlayed": -1}), "“gamesPlayed” must be a whole number"),
        (pasted(USUAL | {"gamesPlayed": 1e99}), "“gamesPlayed” must be a whole number"),
        (pasted(USUAL | {"guesses": {"3": "x"}}), "“guesses.3” must be a whole number"),
        (pasted(LISTED | {"gamesFailed": 6}), "gamesFailed” cannot be more than “totalGames”"),
        (pasted(LISTED | {"winDistribution": [1]}), "“winDistribution” must hold six counts"),
        (pasted({"hello": 1}), "“gamesPlayed” is missing"),
        (pasted([1]), "not a JSON object"),
        ({"pasted": "{oops"}, "not a JSON object"),
        (TYPED | {"won": 51}, "“Games won” cannot be more than “Games played”"),
        ({"played": 5}, "“Games won” is missing"),
        ({}, "“Games played” is missing"),
        (TYPED | {"last_date": "2026-06-12"}, "cannot be in the future"),
        (TYPED | {"last_date": "0001-01-01"}, "too long ago"),
    ],
)
def test_impossible_numbers_name_their_field(guest, fields, message):
    response = bring(guest, fields, confirm="")
    assert response.status_code == 422
    assert message in text(response, ".error, .errorlist")
    assert not ImportedTotals.objects.exists()


@pytest.mark.parametrize(("query", "fields"), [("?edition=quad", {}), ("", {"edition": "quad"})])
def test_totals_go_into_the_edition_that_the_query_or_the_form_names(
    guest, editions, query, fields
):
    sent = TYPED | {"last_date": "2026-06-09", "wins_9": 45} | fields
    preview = parse(guest.post(f"/stats/import/{query}", sent)).select_one("main form")
    done = guest.post("/stats/import/", fields_of(preview) | {"confirm": ""})
    assert done["Location"] == "/stats/quad/"
    assert ImportedTotals.objects.get(edition__slug="quad").totals.distribution[9] == 45
    guest.drawn("/stats/import/?edition=quad")(undo="")
    assert not ImportedTotals.objects.exists()


def test_an_unknown_edition_takes_nothing(guest):
    assert bring(guest, TYPED | {"edition": "nowhere"}, confirm="").status_code == 404
    assert not ImportedTotals.objects.exists()


def test_a_win_that_the_edition_has_no_bar_for_is_refused_and_stays_on_the_form(guest):
    page = bring(guest, TYPED | {"wins_9": 2}, confirm="")
    assert "more than this edition’s 6 tries" in text(page, ".error")
    assert parse(page).select_one("[name=wins_9]")["value"] == "2"


def test_change_opens_the_form_with_what_was_imported_and_a_paste_replaces_it(guest):
    bring(guest, pasted(USUAL), confirm="")
    change = parse(guest.get("/stats/")).select_one("#imported a")["href"]
    fields = fields_of(parse(guest.get(change)).select("main form")[-1])
    assert [fields[name] for name in ("played", "wins_3", "last_date")] == [
        "50",
        "15",
        "2026-06-09",
    ]
    bring(guest, fields | pasted(USUAL | {"gamesPlayed": 60}), confirm="")
    assert guest.figures()["played"] == 60


def test_a_paste_never_silently_overrides_what_was_typed(guest):
    assert bring(guest, TYPED | pasted(USUAL)).status_code == 200
    page = bring(guest, {"streak": 11} | pasted(USUAL), confirm="")
    assert "do not match the ones you pasted" in text(page, ".error")
    assert not ImportedTotals.objects.exists()


@pytest.mark.parametrize(("zone", "status"), [("Europe/Paris", 422), ("Pacific/Auckland", 303)])
def test_the_last_day_is_at_most_the_players_own_today(guest, zone, status):
    assert bring(guest, TYPED | {"tz": zone}, "2026-06-11", confirm="").status_code == status
