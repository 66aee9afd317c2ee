from tests.sets.conftest import Tablet
from tests.visitor import Visitor, parse, text


def is_small(tablet):
    return parse(tablet.look()).html.has_attr("data-small-letters")


def test_a_pupils_choice_is_theirs_alone_and_follows_them(tablet, word_set):
    tablet.drawn(tablet.board_url, ".bar form[action*='/w/']")(letters="small")
    assert is_small(tablet)
    assert text(tablet.hint(0), "#status") == "Letter 1 is b"
    assert not parse(tablet.get("/")).html.has_attr("data-small-letters")

    tablet.post(f"{tablet.invite}leave/", {})
    tablet.enter("Ada")
    assert not is_small(tablet)

    at_home = Tablet(word_set)
    at_home.enter("Sam", pin=word_set.pupils.get(name="Sam").pin)
    assert is_small(at_home)


def test_a_refusal_follows_the_players_letters(puzzle):
    visitor = Visitor()
    guess = {"guess": "cranx", "turn": 0}
    assert "CRANX is not in" in text(visitor.post(puzzle.get_absolute_url(), guess), "#status")
    visitor.post("/settings/", {"small_letters": "on"})
    assert "cranx is not in" in text(visitor.post(puzzle.get_absolute_url(), guess), "#status")


def test_a_new_pupil_starts_with_the_tablets_setting_and_cannot_change_that(word_set):
    tablet = Tablet(word_set)
    tablet.post("/settings/", {"small_letters": "on"})
    tablet.enter("Sam")
    assert is_small(tablet)
    tablet.post(tablet.board_url, {"letters": "capitals"})
    assert not is_small(tablet)
    assert parse(tablet.get("/")).html.has_attr("data-small-letters")
