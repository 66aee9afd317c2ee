import pytest

from games.models import Game, Hint, Pupil, Puzzle, Stats, Word
from games.rules.state import Entry
from games.sets import editing
from games.usage import counting
from tests.conftest import NOON
from tests.sets.conftest import Tablet, entries
from tests.visitor import board, guess_form, parse, text


def playing(word_set, name="Sam"):
    tablet = Tablet(word_set)
    tablet.enter(name)
    return tablet


def given(response):
    """The first empty row, such as "be_____"."""
    row = parse(response).select_one("soldle-row:not([role])")
    return "".join(tile.get("data-given", "_") for tile in row.select("soldle-tile"))


def test_a_pupil_plays_straight_through_to_their_words(tablet):
    page = tablet.look()
    assert (text(page, "#progress"), text(page, "#clue")) == ("1 of 3", "For the reason that")
    assert Pupil.objects.get().pin in text(page, "main > .own-pin")
    last = tablet.spell("becuase", "because")
    assert (text(last, "#answer"), text(last, "#next-step")) == ("because", "Next word")
    assert parse(last).select("soldle-share, #review, #to-helper, .line") == []
    assert text(tablet.look(), "#progress") == "2 of 3"
    assert text(tablet.spell("freind", "frends", "ox"), "#next-step") == "See my words"
    end = tablet.look()
    words = [(li.b.text, li.has_attr("data-found")) for li in parse(end).select("#own-words li")]
    assert words == [("because", True), ("friend", False), ("ox", True)]
    assert Game.objects.order_by("pk").first().turns[0] == ["becuase", ["GGGYYGG"]]


def test_a_second_go_is_kept_apart_and_hides_its_word(tablet, word_set):
    tablet.spell("because")
    first_board = tablet.board_url
    tablet.spell("freind", "frends", "ox")
    tablet.drawn(tablet.invite, "#second-go")()
    for url in [tablet.invite, first_board]:
        page = tablet.get(url, follow=True)
        assert (text(page, "h1"), text(page, "#progress")) == ("Second go", "1 of 1")
        assert "friend" not in page.text
    tablet.spell("friend")
    word = word_set.words.all()[1]
    assert [each.games.get().outcome for each in (word.puzzle, word.second_puzzle)] == [
        "lost",
        "won",
    ]
    end = tablet.look()
    assert (text(end, "#found"), parse(end).select("#second-go")) == ("You found 3 of 3.", [])


def test_a_set_plays_without_a_script(tablet):
    url = tablet.board_url
    assert tablet.post(url, {"hint": 0})["Location"] == f"{url}#guess"
    assert tablet.guess("becuase", url, htmx=False)["Location"] == f"{url}#guess"
    assert given(tablet.get(url)) == "b______"
    tablet.guess("because", url, htmx=False)
    assert parse(tablet.get(url)).select_one("#next-step")["href"] == tablet.invite


def test_a_set_can_take_only_dictionary_words(make_set):
    tablet = playing(make_set("qwert", any_spelling=False))
    refused = tablet.guess("qwret", tablet.board_url)
    assert (refused.status_code, parse(refused).select("button")) == (422, [])
    assert text(tablet.spell("geese", "qwert"), "#answer") == "qwert"


def test_a_set_is_family_safe_on_any_site_but_for_its_own_word(make_set, classic):
    Word.objects.create(word_list=classic.word_list, text="zzzzz", role="blocked")
    tablet = playing(make_set("penis"))
    for word in ["bitch", "fuckk", "zzzzz"]:
        assert tablet.guess(word, tablet.board_url).status_code == 422
    assert text(tablet.spell("penis"), "#answer") == "penis"
    assert Tablet(Pupil.objects.get().word_set).enter("fuck").status_code == 422


def test_a_short_word_costs_no_try_where_the_first_letter_is_given(make_set):
    tablet = playing(make_set("cat", "eel", first_letter_given=True))
    assert tablet.guess("ca", tablet.board_url).status_code == 422
    assert board(tablet.spell("ot")) == ["cot G-G"]
    assert text(tablet.spell("cat", "el"), "#answer") == "eel"


def test_a_hint_gives_an_unknown_letter_once_and_never_the_last(make_set):
    tablet = playing(make_set("friend"))
    assert [text(tablet.hint(0), ".message") for _ in range(2)] == ["Letter 1 is F"] * 2
    tablet.spell("xreind")
    assert given(tablet.hint(1)) == "f_i___"
    last = tablet.hint(2)
    assert (given(last), text(last, ".message")) == ("f_i___", "No more hints: you are so close!")
    assert list(Hint.objects.order_by("pk").values_list("position", flat=True)) == [0, 2]


def test_a_clue_does_not_give_its_word_away(word_set, tablet):
    editing.edit(word_set, words=[Entry("because", "because", "Because it rained, I stayed in")])
    assert text(tablet.look(), "#clue") == "___ it rained, I stayed in"


def test_a_hint_begins_a_word_so_that_no_edit_changes_it(tablet, word_set):
    tablet.hint(0)
    editing.edit(word_set, words=[*entries("ox"), Entry("because", "because", "Why")])
    assert text(tablet.look(), "#clue") == "For the reason that"


def test_a_word_that_is_taken_out_is_finished_by_those_who_began_it(tablet, word_set):
    tablet.spell("becuase")
    editing.edit(word_set, words=entries("ox", "friend"))
    assert text(playing(word_set, "Ada").look(), "#progress") == "1 of 2"
    assert text(tablet.spell("because"), "#answer") == "because"
    assert text(tablet.look(), "#progress") == "2 of 3"


def test_a_shuffled_order_is_a_pupils_own_and_outlasts_an_edit(make_set):
    words = [Entry(letter * 2, letter * 2, letter) for letter in "abcdefghijlm"]
    word_set = make_set(is_shuffled=True)
    editing.edit(word_set, words=words)

    def order(tablet):
        clues = []
        while clue := parse(page := tablet.look()).select_one("#clue"):
            clues.append(clue.text)
            action, fields = guess_form(page)
            assert tablet.send(action, fields | {"guess": clue.text * 2}).status_code == 200
        return clues

    sam = playing(word_set)
    before = order(sam)
    assert order(playing(word_set, "Ada")) != before
    editing.clear_results(word_set, keep_class=True)
    editing.edit(word_set, words=[*reversed(words), Entry("zz", "zz", "z")])
    assert [word for word in order(sam) if word != "z"] == before


@pytest.mark.parametrize("guesses", [[], ["becuase"]])
def test_a_closed_set_says_so_and_takes_nothing(tablet, word_set, guesses):
    url = tablet.board_url
    for guess in guesses:
        tablet.spell(guess)
    action, fields = tablet.form(url)
    editing.close(word_set)
    for sent in [fields | {"guess": "because"}, {"hint": 0}]:
        assert tablet.send(action, sent)["HX-Redirect"] == tablet.invite
    for page in [tablet.look(), Tablet(word_set).enter("Ada")]:
        assert text(page, "h1") == "This set is closed"
    assert sum(Game.objects.values_list("turn_count", flat=True)) == len(guesses)
    assert (Hint.objects.count(), Pupil.objects.count()) == (0, 1)


def test_a_set_touches_neither_the_tablets_player_nor_any_figure(tablet, puzzle):
    tablet.spell("because", "friend", "ox")
    assert (tablet.player_id, Stats.objects.count()) == (None, 0)
    assert counting.counted_days(NOON)[NOON.date()].games == 0


def test_a_mid_game_guess_takes_three_queries(make_set, django_assert_num_queries):
    tablet = playing(make_set())
    tablet.spell("becuase", "becorse")
    action, fields = tablet.form(tablet.board_url)
    with django_assert_num_queries(3):
        assert tablet.send(action, fields | {"guess": "becoose"}).status_code == 200


def test_a_word_is_shown_as_its_owner_spelt_it(teacher, language):
    language("fr", "école")
    words = [Entry("eleve", "élève")]
    tablet = playing(editing.create(owner=teacher, name="Mots", language="fr", words=words))
    assert board(tablet.spell("ÉLÈVE")) == ["élève GGGGG"]
    assert Puzzle.objects.filter(source="set", language="fr").count() == 2
