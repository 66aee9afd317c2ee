"""What the API shows of a game, in each mode."""

from datetime import date

import pytest
from django.contrib.sessions.models import Session

from accounts.models import Player
from games import schedule
from games.models import Edition, Game, Puzzle, Word
from games.schedule.plans import PlannedDay, store_plan
from tests.api.caller import error, get, post, script
from tests.lists import TODAYS, make_list
from tests.play.test_mode_contract import SCRIPTS
from tests.visitor import Visitor, board, leaks, text

TODAY = date(2026, 6, 10)
ONCE_OVER = {"answers", "share_text", "on_time", "figures"}
G, Y, X = "correct", "present", "absent"


@pytest.mark.parametrize("outcome", ["won", "lost"])
@pytest.mark.parametrize("slug", SCRIPTS)
def test_a_game_gives_its_answers_only_once_it_is_over(editions, guest, slug, outcome):
    hidden, reply = {answer.lower() for answer in TODAYS[slug]}, get(guest, slug)
    for turn, word in enumerate(script(editions[slug], outcome)):
        assert (reply.json()["outcome"], reply.json()["turn"]) == ("playing", turn)
        assert not ONCE_OVER & reply.json().keys()
        assert leaks(hidden, reply, guest.get("/api/editions/")) == []
        reply = post(guest, word, slug, turn=turn)
        assert reply.json() == get(guest, slug).json()
        hidden.discard(word)

    game, page = reply.json(), guest.get(f"/play/{slug}/")
    assert game["outcome"] == outcome
    assert len(game["answers"]) == game["boards"]
    assert set(game["answers"]) <= set(TODAYS[slug])
    assert game["share_text"] == text(page, "#share-text")
    assert (game["figures"]["played"], game["figures"]["streak"]) == (1, outcome == "won")
    assert error(post(guest, "crane", slug)) == (409, "game_over")


def test_the_page_and_the_api_play_one_game(puzzle):
    caller = Visitor(enforce_csrf_checks=True)
    post(caller, " CECUM ")
    caller.play("geese")
    assert board(caller.get("/")) == ["cecum G-Y--", "geese -----"]
    game = post(caller, "cynic", turn=2).json()
    assert game["rows"][0] == {"guess": "cecum", "letters": [*"cecum"], "marks": [[G, X, Y, X, X]]}
    assert game["figures"] == {
        **{"played": 1, "won": 1, "win_rate": 100, "streak": 1, "best_streak": 1},
        "distribution": [0, 0, 1, 0, 0, 0],
    }


def test_a_solved_board_has_no_more_marks(editions, guest):
    post(guest, "cynic", "duo")
    row = post(guest, "token", "duo").json()["rows"][1]
    assert row == {"guess": "token", "letters": [*"token"], "marks": [[], [X, Y, Y, X, Y]]}


def test_the_adversary_says_how_many_words_it_has(editions, guest):
    assert get(guest, "adversary").json()["remaining"] == 3
    assert post(guest, "cynic", "adversary").json()["remaining"] == 1


def test_a_place_has_a_distance_and_its_name_in_the_language_asked_for(editions, guest):
    [row] = post(guest, "spain", "places").json()["rows"]
    assert (row["guess"], row["direction"], 300 < row["km"] < 600) == ("Spain", "W", True)
    assert post(guest, "spain", "places").json()["message"] == "You already tried Spain"
    Player.objects.update(language="es")
    game = guest.get("/api/games/places/", headers={"Accept-Language": "fr"}).json()
    assert (game["rows"][0]["guess"], game["length"], game["first_letter"]) == ("Espagne", 0, None)


def test_a_given_first_letter_is_shown_and_may_be_left_out(editions, guest):
    assert get(guest, "long").json()["first_letter"] == "s"
    assert error(post(guest, "morning", "long")) == (422, "wrong_start")
    assert post(guest, "unbeam", "long").json()["rows"][0]["guess"] == "sunbeam"


def test_a_phrase_has_its_separators_apart_from_its_tiles(classic, guest):
    idioms = make_list("idioms", [])
    Word.objects.create(word_list=idioms, text="ice cream")
    schedule.deal(Edition.objects.create(slug="idioms", name="Idioms", word_list=idioms), TODAY)
    assert get(guest, "idioms").json()["separators"] == [{"3": " "}]
    game = post(guest, "icecream", "idioms").json()
    assert (game["rows"][0]["letters"], game["answers"]) == ([*"icecream"], ["ice cream"])


def test_a_days_clue_follows_its_edition_and_its_note_is_never_sent(classic, guest):
    later = date(2026, 6, 11)
    store_plan(classic, [PlannedDay(TODAY, ["cynic"], "A doubter", "Diogenes", "https://a.test/")])
    replies = [get(guest), post(guest, "geese"), post(guest, "cynic")]
    assert [reply.json()["clue"] for reply in replies] == ["A doubter"] * 3
    assert leaks(["Diogenes", "a.test"], *replies) == []
    classic.show_clue = False
    classic.save()
    store_plan(classic, [PlannedDay(later, ["knoll"], "A hill")])
    assert get(guest, date=later).json()["clue"] is None


def test_hard_mode_is_the_players_setting(puzzle, guest):
    guest.post("/settings/", {"hard_mode": "on"})
    assert get(guest).json()["hard_mode"]
    post(guest, "cecum")
    assert error(post(guest, "geese")) == (422, "hard_mode")


def test_a_repeated_or_stale_turn_spends_no_try(puzzle, guest):
    first = post(guest, "crane", turn=0).json()
    assert post(guest, "crane", turn=0).json() == first
    for turn in [0, 2, -1, 10**30]:
        assert error(post(guest, "geese", turn=turn)) == (409, "stale_turn")
    last = post(guest, "cynic", turn=1).json()
    assert post(guest, "cynic", turn=1).json() == last
    assert (Game.objects.get().turn_count, last["figures"]["played"]) == (2, 1)


def test_a_date_or_a_zone_chooses_the_day_in_the_query_or_the_body(puzzle, pin, guest):
    pin("knoll", "2026-06-11"), pin("shake", "2026-06-01")
    assert get(guest, tz="Pacific/Kiritimati").json()["date"] == "2026-06-11"
    late = guest.post("/api/games/classic/?date=2026-06-01", {"guess": "shake"}, "application/json")
    assert (late.json()["on_time"], late.json()["figures"]["played"]) == (False, 0)
    assert post(guest, "knoll", tz="Pacific/Kiritimati").json()["on_time"]
    assert get(guest).json()["answers"] == ["knoll"]  # the zone is now the player's


def test_looking_and_being_refused_store_nothing(puzzle, guest):
    replies = [get(guest, tz="Asia/Tokyo"), get(guest, date="2026-03-01"), post(guest, "xxxxx")]
    replies += [guest.get("/api/editions/"), guest.get("/api/openapi.json")]
    assert [reply.status_code for reply in replies] == [200, 200, 422, 200, 200]
    assert {reply["Cache-Control"] for reply in replies} == {"no-store"}
    assert (len(guest.cookies), Session.objects.count(), Player.objects.count()) == (0, 0, 0)
    assert Puzzle.objects.get() == puzzle


def test_a_letter_of_several_characters_is_one_entry_and_no_key_is_sent(welsh):
    welsh("llongau", first_letter_given=True)
    caller = Visitor()
    replies = [post(caller, word, "cy") for word in ["llwyddu", "bangor", "LLWYDDO", "ongau"]]
    game = replies[-1].json()
    assert (game["first_letter"], game["length"], game["answers"]) == ("ll", 5, ["llongau"])
    assert game["rows"][0]["letters"] == ["ll", "w", "y", "dd", "o"]
    assert [error(reply)[1] for reply in replies[:2]] == ["unknown_word", "wrong_start"]
    assert "LLWYDDU" in replies[0].json()["message"]
    assert replies[1].json()["message"].endswith(" LL")
