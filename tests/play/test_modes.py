from datetime import date

import pytest
from django.core.management import CommandError, call_command

from games import cache, schedule
from games.models import Edition, Game, Stats, Word
from games.schedule import warnings
from games.words import editing
from tests.schedule.test_admin_editions import ADD, submit
from tests.visitor import Visitor, board, parse, text

pytestmark = pytest.mark.usefixtures("editions")


def test_a_solved_board_freezes_and_keys_show_a_mark_for_each_board(guest):
    keys = parse(guest.guess("crane", "/play/duo/"))
    assert [pip["data-state"] for pip in keys.select("[data-key=c] i")] == ["correct", "absent"]
    assert keys.select_one("[data-key=n]")["aria-label"] == "n Board 1 present, Board 2 present"
    guest.play("cynic", url="/play/duo/")
    won = guest.guess("knoll", "/play/duo/")
    assert board(won) == ["knoll GGGGG"]
    assert text(won, "#share-text").splitlines() == [
        "Soldle Duo #161 3/7",
        "",
        "🟩⬜⬜🟨⬜ ⬜⬜⬜🟨⬜",
        "🟩🟩🟩🟩🟩 ⬜⬜🟨⬜⬜",
        "➖➖➖➖➖ 🟩🟩🟩🟩🟩",
    ]
    assert (guest.figures("/stats/duo/")["streak"], guest.figures()["streak"]) == (1, 0)


def test_the_adversary_says_how_many_remain_and_answers_everyone_alike(guest):
    assert text(guest.get("/play/adversary/"), "#remaining") == "3 possible words left"
    mine, theirs = (each.guess("cynic", "/play/adversary/") for each in (guest, Visitor()))
    assert board(mine) == board(theirs) == ["cynic -----"]
    assert text(mine, "#remaining") == "1 possible word left"


def test_a_long_guess_must_start_with_the_given_letter(guest):
    assert text(guest.guess("morning", "/play/long/"), ".message") == "The word starts with S"
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("sao tome and principe", "São Tomé and Príncipe"),
        ("U.S.A.", "United States"),
        ("côte d’Ivoire", "Ivory Coast"),
        ("St Kitts & Nevis", "Saint Kitts and Nevis"),
        ("TURKEY", "Türkiye"),
        ("greenland", "Greenland"),
    ],
)
def test_a_place_is_found_by_any_usual_name(guest, typed, name):
    assert text(guest.guess(typed, "/play/places/"), "soldle-row b") == name
    assert "already tried" in guest.guess(name, "/play/places/").text


@pytest.mark.parametrize("typed", ["", " - ", "Atlantis", "x" * 60])
def test_what_is_no_place_costs_no_try(guest, typed):
    assert guest.guess(typed, "/play/places/").status_code == 422
    assert not Game.objects.exists()


def test_places_answer_with_a_distance_and_share_as_squares_and_arrows(guest):
    row = parse(guest.guess("Germany", "/play/places/")).select_one("soldle-row")
    assert row["aria-label"] == "Germany: the answer is 1,837 km to the south-west"
    shared = text(guest.play("Portugal", url="/play/places/"), "#share-text")
    assert shared == "Soldle Places #161 2/6\n\n🟩🟩🟩🟩🟨↙️\n🟩🟩🟩🟩🟩☀️"


def test_the_page_does_not_tell_the_length_of_a_places_name(editions):
    def page():
        game = parse(Visitor().get("/play/places/")).select_one("soldle-game")
        return [str(tag) for tag in game.select("#turn, soldle-board, datalist, .strip")]

    before = page()
    schedule.pin(editions["places"], date(2026, 6, 10), ["Peru"])
    assert page() == before


@pytest.mark.parametrize(
    ("slug", "word", "hard"),
    [
        ("adversary", "geese", True),
        ("long", "sunbeam", True),
        ("duo", "geese", False),
        ("places", "peru", False),
    ],
)
def test_hard_mode_is_for_one_board_of_letters(guest, slug, word, hard):
    guest.post("/settings/", {"hard_mode": "on"})
    guest.play(word, url=f"/play/{slug}/")
    assert Game.objects.get().hard_mode == hard


@pytest.mark.parametrize("words", [["cynic"], ["cynic", "cynic"]])
def test_pinning_needs_a_different_word_for_each_board(words):
    with pytest.raises(CommandError, match=r"takes 2|different word"):
        call_command("set_puzzle", "duo", "2026-06-11", *words)


@pytest.mark.parametrize(
    ("source", "rules", "refusal"),
    [
        ("places", {"mode": "places"}, None),
        ("places", {"mode": "adversary"}, None),
        ("classic", {"boards": 4}, None),
        ("classic", {"mode": "places"}, "no answers with a latitude and a longitude"),
        ("classic", {"boards": 2, "first_letter_given": "on"}, "only on a single board"),
        ("places", {"mode": "places", "boards": 2}, "one board"),
        ("classic", {"mode": "adversary", "boards": 2}, "one board"),
        ("classic", {"boards": 4, "min_length": 7}, "fewer than 4 answers of one length"),
    ],
)
def test_an_admin_makes_any_mode_from_a_fitting_list(editor, editions, source, rules, refusal):
    page = submit(editor, ADD, name="Mine", word_list=editions[source].word_list_id, **rules)
    assert refusal is None or refusal in text(page, ".errorlist")
    assert editor.get("/play/mine/").status_code == (404 if refusal else 200)


def test_the_hub_shows_what_is_done_begun_and_waiting(guest):
    guest.play("cynic")
    guest.play("cynic", url="/play/duo/")
    cards = parse(guest.get("/play/")).select(".card")
    states = {card["href"]: card.select_one(".badge")["data-outcome"] for card in cards}
    assert [states[url] for url in ["/", "/play/duo/", "/play/quad/"]] == [
        "won",
        "playing",
        "waiting",
    ]


def test_the_archive_offers_each_day_and_never_touches_the_streak(guest, pin):
    guest.play("cynic")
    guest.play("knoll", url=pin("knoll", "2026-06-08").get_absolute_url())
    days = parse(guest.get("/play/classic/archive/")).select(".calendar a")
    assert [day["data-outcome"] for day in days] == ["unplayed"] * 7 + ["won", "unplayed", "won"]
    assert not parse(guest.get("/play/classic/archive/?month=2025-06")).select("[rel=prev]")
    stats = Stats.objects.get()
    assert (stats.played, stats.last_run, stats.archive_played, stats.archive_won) == (1, 1, 1, 1)


@pytest.mark.parametrize(("meant", "status"), [("Portugal", 302), ("Atlantis", 200), ("r2d2", 200)])
def test_an_editor_gives_a_place_another_name(editor, editions, meant, status):
    fields = {"text": "Lusitania", "role": "guess", "frequency": 0, "stands_for": meant}
    fields["word_list"] = editions["places"].word_list_id
    assert editor.post("/admin/games/word/add/", fields).status_code == status
    cache.clear_all()
    assert bool(parse(editor.guess("lusitania", "/play/places/")).select("#result")) == (
        status == 302
    )


def test_the_boards_of_one_day_share_a_length(editions):
    Edition.objects.filter(slug="duo").update(max_length=7)
    with pytest.raises(CommandError, match="same length"):
        call_command("set_puzzle", "duo", "2026-06-11", "cynic", "sunrise")


def test_only_pools_of_fixed_answers_are_said_to_repeat(editions):
    Word.objects.filter(length=7).delete()
    said = warnings.pool_warnings(list(editions.values()))
    assert "will repeat" in said[editions["classic"]]
    assert editions["adversary"] not in said
    assert "No daily word can be picked" in said[editions["long"]]


def test_a_blocked_place_is_neither_offered_nor_reached_by_another_name(guest):
    Word.objects.filter(key="netherlands").update(role="blocked")
    cache.clear_all()
    assert "Holland" not in guest.get("/play/places/").text
    assert guest.guess("Holland", "/play/places/").status_code == 422


def test_a_renamed_place_keeps_its_other_names(editions, guest):
    word = Word.objects.get(text="Netherlands")
    word.text = "The Low Countries"
    editing.save(word)
    assert text(guest.guess("Holland", "/play/places/"), "soldle-row b") == "The Low Countries"


def test_an_answer_that_becomes_another_name_still_wins(editions, guest):
    Word.objects.filter(key="cynic").update(stands_for="knoll")
    assert parse(guest.play("cynic")).select_one("#result")["data-outcome"] == "won"
