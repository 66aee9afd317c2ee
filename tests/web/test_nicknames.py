import pytest
from django.core.exceptions import ValidationError

from games import nicknames
from games.web.forms import LineField

BLANKS = ["\u3164", "\u2800", "\uffa0", "\u115f\u1160", "\ufe0f", "\u034f", "\u200b", "\U000e0100"]


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("Zoë-Ann", "zoe ANN"),
        ("José María", "Jose\u0301 Maria"),
        ("Sam 2", "Ｓａｍ２"),
        ("Işık", "IŞIK"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("Алёна", "Алена"),
        ("ゲン", "ｹﾞﾝ"),
        ("ゲン", "げん"),
        ("שָׂרָה", "שרה"),
        ("أَحْمَد", "احمد"),
        ("❤\ufe0f", "❤"),
        *(("Sam", f"Sa{blank}m{blank}") for blank in BLANKS),
    ],
)
def test_two_ways_to_type_a_name_are_the_same(name, other):
    assert (nicknames.are_same(name, other), nicknames.are_same(other, name)) == (True, True)


@pytest.mark.parametrize(
    "pair",
    ["ケン ゲン", "मीना मोना", "राम रमा", "มิน มีน", "Thúy Thủy", "민수 민서", "Bo🐱 Bo🐶", ":) :("],
)
def test_names_that_their_owners_tell_apart_differ(pair):
    assert not nicknames.are_same(*pair.split())


@pytest.mark.parametrize("blank", [*BLANKS, "\u0301", "\u2800 \u200d\u3164"])
def test_a_name_that_shows_nothing_is_refused(blank):
    with pytest.raises(ValidationError, match="required"):
        LineField().clean(blank)


@pytest.mark.parametrize("name", ["मीना", "❤\ufe0f", "👩\u200d🚀", "?"])
def test_a_name_that_shows_something_is_kept_as_typed(name):
    assert LineField().clean(f"{name}\u3164") == name
