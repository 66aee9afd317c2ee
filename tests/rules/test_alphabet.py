import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.languages import languages
from games.rules.alphabet import Alphabet
from games.rules.refusals import ForeignCharacter, SplitLetter

english = languages()["en"].alphabet


@pytest.mark.parametrize(("typed", "key"), [(" Crane ", "crane"), ("CAFÉ", "cafe")])
def test_case_accents_and_outer_spaces_fold_away(typed, key):
    assert english.fold(typed) == key


@pytest.mark.parametrize("typed", ["maße", "cr4ne", "cran😀", "cra\0e", "cr ne", "İdeal", "ſlows"])
def test_other_characters_are_refused(typed):
    with pytest.raises(ForeignCharacter):
        english.fold(typed)


def test_an_alphabet_chooses_its_own_capitals():
    dotted = Alphabet("ıis", capitals={"i": "İ", "ı": "I"})
    assert dotted.fold("ISİ") == "ısi"
    assert dotted.upper("ısi") == "ISİ"


@pytest.mark.parametrize("code", languages().in_folders)
@given(data=st.data())
def test_folding_is_idempotent_and_blind_to_composition(code, data):
    alphabet = languages()[code].alphabet
    typed = "".join(data.draw(st.lists(st.sampled_from(sorted(alphabet.table)))))
    key = alphabet.fold(typed)
    assert set(key) <= set(alphabet.letters)
    assert alphabet.fold(alphabet.written(key)) == alphabet.fold(alphabet.lower(typed)) == key
    assert alphabet.fold(unicodedata.normalize("NFD", typed)) == key


@pytest.mark.parametrize(
    ("text", "key", "separators"),
    [
        ("ice cream", "icecream", {3: " "}),
        ("don't", "dont", {3: "’"}),
        ("belle-sœur d’Anne", "bellesoeurdanne", {5: "-", 10: " ", 11: "’"}),
        ("'tis girls' day", "tisgirlsday", {0: "’", 3: " ", 8: "’ "}),
        ("crane", "crane", {}),
    ],
)
def test_a_phrases_separators_are_no_tiles(text, key, separators):
    french = languages()["fr"].alphabet
    assert french.for_phrases.fold(text) == key
    assert french.separators(text) == separators


def test_an_apostrophe_that_is_a_letter_stays_a_tile():
    alphabet = Alphabet("ao'")
    assert alphabet.for_phrases.fold("o'a a") == "o'aa"
    assert alphabet.separators("o'a a") == {3: " "}


def test_only_the_alphabet_as_written_keeps_capitals():
    assert english.as_written.lower("New York") == "New York"
    assert english.for_phrases.lower("New York") == "new york"
    assert english.lower("NATO") == "nato"


welsh = Alphabet(["a", "b", "d", "dd", "g", "ng", "l", "ll", "n", "o", "r", "y"], {"a": "â"})


@pytest.mark.parametrize(
    ("alphabet", "typed", "tiles"),
    [
        (welsh, "LlÂdD", "ll a dd"),
        (welsh, "bangor", "b a ng o r"),
        (welsh, "lllo", "ll l o"),
        (welsh.for_phrases, "y-n all", "y n a ll"),
        (Alphabet(["d", "dz", "dzs", "s", "z"]), "dzsdzd", "dzs dz d"),
        (Alphabet(["i", "ij", "j", "s"], {"ij": "ĳ", "i": "í"}), "Ĳsíj", "ij s ij"),
        (Alphabet(["a", "ch", "c'h", "h"], {"'": "’"}), "C’hach", "c'h a ch"),
    ],
)
def test_the_longest_letter_is_matched_first(alphabet, typed, tiles):
    assert alphabet.tiles(alphabet.fold(typed)) == tiles.split()


def test_a_long_letters_stored_character_never_changes_and_cannot_be_typed():
    assert welsh.fold("ll") == Alphabet(["ch", "ll"]).fold("ll") == "\U000fb453"
    with pytest.raises(ForeignCharacter):
        welsh.fold(welsh.fold("ll"))


def test_part_of_a_letter_is_no_letter():
    with pytest.raises(ForeignCharacter, match="c"):
        Alphabet(["a", "ch", "h"]).fold("chac")


def test_a_phrase_cannot_split_a_letter():
    with pytest.raises(SplitLetter, match="ng"):
        welsh.for_phrases.fold("yn gall")


def test_long_letters_are_spelt_sorted_and_counted_as_one():
    assert welsh.spell(welsh.fold("lladd")) == "lladd"
    assert welsh.upper(welsh.fold("lladd")) == "LLADD"
    assert welsh.tiles(welsh.fold("llâdd"), "llâdd") == ["ll", "â", "dd"]
    assert welsh.separators("lladd y-ddor") == {3: " ", 4: "-"}
    words = sorted(["llo", "lyr", "ngo", "go"], key=lambda word: welsh.rank(welsh.fold(word)))
    assert words == ["go", "ngo", "lyr", "llo"]


@pytest.mark.parametrize(
    ("small", "capitals"), [("größe", "GRÖẞE"), ("ენა", "ენა"), ("ij", "IJ"), ("ως", "ΩΣ")]
)
def test_usual_capitals_keep_a_words_length_and_script(small, capitals):
    assert Alphabet(small).upper(small) == capitals


def test_a_capital_sigma_is_final_only_at_a_words_end():
    greek = Alphabet("αορστ", {"σ": "ς", "α": "ά"})
    assert greek.lower("ΑΣΤΡΟ") == "αστρο"
    assert greek.for_phrases.lower("ΣΑΣ ΤΟΣΟΣ") == "σας τοσος"
    assert greek.upper("άστρο") == "ΑΣΤΡΟ"
