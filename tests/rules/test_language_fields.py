import tomllib

import pytest

from games.languages import LanguageError, fixture_files, parse_language

GOOD = {"name": "T", "letters": ["i", "j", "l", "ll"], "keyboard": ["ij", ["l", "", "ll"]]}
SLIPS = [
    ({"letters": ["i", "j", "l", "ll", "l"]}, "“l” is listed twice"),
    ({"keyboard": ["iji", ["l", "ll"]]}, "“i” is on the keyboard twice"),
    ({"letters": "AB", "keyboard": ["AB"]}, "“A” has a capital"),
    ({"folds": {"q": "ǫ"}}, "“q”, which is not one of the letters"),
    ({"folds": {"i": "j"}}, "“j” is in the letters"),
    ({"folds": {"i": "í", "j": "í"}}, "“í” cannot count as two"),
    ({"capitals": {"i": "II"}}, "must be one character"),
    ({"capitals": {"ll": "Ll"}}, "“ll” takes the capital of each"),
    ({"finals": {"i": "í"}}, "final form “í”"),
    ({"direction": "up"}, "ltr or rtl"),
]
FAULTS = [
    ({"name": ""}, "needs: name"),
    ({"letters": 5}, "letters must be text"),
    ({"keyboard": "ijl"}, "list of rows"),
    ({"keyboard": [["i", 1]]}, "row of the keyboard must be text"),
    ({"folds": "í"}, "folds must be a table"),
    ({"letters": "i j"}, "space cannot be a letter"),
    ({"letters": ["ijll"]}, "more than 3 characters"),
    ({"letters": ["aob", "axp"]}, "cannot be stored together"),
    ({"keyboard": ["ijl"]}, "differ in ll"),
    ({"folds": {"ĳ": "ij"}}, "“ĳ”, which is not one of the letters"),
    ({"letters": "ijĳ", "keyboard": ["ijĳ"], "folds": {"ĳ": "ij"}}, "cannot count as “ĳ”"),
    ({"capitals": {"ß": "ẞ"}}, "“ß” has a capital, but is not one"),
]


def test_a_keyboard_has_one_key_for_a_long_letter():
    language = parse_language("xx", GOOD)
    rows = [language.alphabet.tiles(row) for row in language.keyboard]
    assert rows == [["i", "j"], ["l", " ", "ll"]]


@pytest.mark.parametrize(("change", "message"), SLIPS + FAULTS)
def test_a_mistake_is_named(change, message):
    with pytest.raises(LanguageError, match=message):
        parse_language("xx", GOOD | change)


@pytest.mark.parametrize(("change", "message"), FAULTS)
def test_a_folder_is_refused_for_what_spoils_a_game(change, message):
    with pytest.raises(LanguageError, match=message):
        parse_language("xx", GOOD | change, strict=False)


@pytest.mark.parametrize("change", [change for change, _ in SLIPS])
def test_a_folder_with_a_harmless_slip_still_loads(change):
    assert parse_language("xx", GOOD | change, strict=False).name == "T"


def test_no_bundled_language_has_a_slip():
    for code, path in fixture_files("language.toml").items():
        assert parse_language(code, tomllib.loads(path.read_text("utf-8"))).code == code
