"""Only the plain reading is saved unseen: a line's first thing is the word, the rest its clue."""

from itertools import product
from types import SimpleNamespace

import pytest
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st

from games.languages import languages
from games.models import Word, WordList
from games.rules.state import Entry
from games.sets.lists import ReadList
from games.sets.owner.word_table import WordTable, read_rows
from games.words.spelling import identity
from tests.words.test_commands import bring, run  # noqa: F401
from tests.words.test_import_page import NEW, preview, redraw, shown_words, submit

UNSEEN, SHOWN = True, False
# A list's language and text, its words with any clue after =, and whether a set saves it unseen.
LISTS = {
    "articles": (
        "fr", "la lune - moon\nle vent - wind\nl'or - gold",
        "la lune=moon|le vent=wind|l'or=gold", UNSEEN,
    ),
    "gender endings": (
        "fr", "petit(e): small\ncalme: quiet\nfâché(e): angry",
        "petit=small|calme=quiet|fâché=angry", SHOWN,
    ),
    "one-word clues": (
        "en", "won't - refuses\nma'am - lady\nshut - close",
        "won't=refuses|ma'am=lady|shut=close", UNSEEN,
    ),
    "first line like a header": (
        "en", "solution - hint\nup - down\nwet - dry", "up=down|wet=dry", SHOWN,
    ),
    "objects in a script": (
        "es", 'let deck = [\n{\n"front": "gato",\n"rear": "cat"\n},\n{\n"front": "pez",\n'
        '"rear": "fish"\n}\n]', "gato=front|cat=rear|pez=front|fish=rear", SHOWN,
    ),
    "cards of several lines": (
        "en", "mammal\thas fur\n- cat\n- seal\nbird\thas feathers\n- wren",
        "mammal=has fur|cat|seal|bird=has feathers|wren", SHOWN,
    ),
    "rows with a phrase": (
        "en", "Top table\nlemon, melon, fruit bowl\n\nLow table\nonion, leek, bean, pea, jam jar",
        "lemon|melon|fruit bowl|Low table|onion|leek|bean|pea|jam jar", SHOWN,
    ),
    "some with clues": (
        "en", "though - Even ___ it hurt\nknee\nwrist\nthumb\ncalf",
        "though=Even ___ it hurt|knee|wrist|thumb|calf", UNSEEN,
    ),
    "uneven dashes": (
        "en", "comb- for hair\nlamb - a young sheep\nknot -tied, and tight",
        "comb=for hair|lamb=a young sheep|knot=tied, and tight", UNSEEN,
    ),
    "meaning in brackets": (
        "es", "Fruit:\n- pera (pear)\n- uva (grape)", "pera=pear|uva=grape", SHOWN,
    ),
    "spaced columns": (
        "en", "amber   coral   ivory\nbeige   cream   lilac",
        "amber|coral|ivory|beige|cream|lilac", SHOWN,
    ),
    "cards on one line": (
        "en", "delta\twhere a long river fans out;gorge\ta deep and narrow river valley;",
        "delta|gorge", SHOWN,
    ),
    "printed variants": (
        "en", "brave\nquiet(ly)\nmouse/mice\nweather*\nlabel (–led, –ling)",
        "brave|quiet|mouse|weather|label=–led, –ling", SHOWN,
    ),
    "apostrophes and hyphens": (
        "en", "well\nwe'll\nisn't\nre-use", "well|we'll|isn't|re-use", UNSEEN,
    ),
    "two-word terms": (
        "en", "orbit - a path\nblack hole - traps light\nred giant - an old star",
        "orbit=a path|black hole=traps light|red giant=an old star", UNSEEN,
    ),
    "long words": (
        "en", "sum - a total\nmultiplication - times\ncounterclockwise - to the left",
        "sum=a total|multiplication=times|counterclockwise=to the left", UNSEEN,
    ),
    "capitals": ("en", "February\nDr\nUNESCO", "February|Dr|UNESCO", UNSEEN),
    "accent pairs": (
        "fr", "la - the\nlà - there\ndu - some\ndû - owed",
        "la=the|là=there|du=some|dû=owed", UNSEEN,
    ),
    "dated": (
        "en", "May: spring\nDatum;Wort;Hinweis\n01.05.2027;bloom;It opens, slowly\n"
        "02.05.2027;nest;In a tree", "bloom=It opens, slowly|nest=In a tree", SHOWN,
    ),
    "a bare list": ("en", "oak, ash, elm\nfir, yew", "oak|ash|elm|fir|yew", UNSEEN),
    "genders": ("fr", "la mer (f) - sea\nle sel (m) - salt", "la mer=sea|le sel=salt", UNSEEN),
    "a title": ("en", "Tall trees\n\noak\nash", "oak|ash", SHOWN),
    "sentences first": ("en", "It has acorns,oak\nIt has red berries,yew",
        "oak=It has acorns|yew=It has red berries", SHOWN),
    "closing signs": ("en", "Mrs.\nHello!\noak", "Mrs|Hello|oak", SHOWN),
    "arrows": ("en", "up -> down\nwet → dry", "up=down|wet=dry", UNSEEN),
    "numbered phrases": ("en", "1 oak\n2 ash tree\n3 elm", "oak|ash tree|elm", SHOWN),
    "numbered columns": (
        "en", "1. oak\t3. elm\t5. yew\n2. ash\t4. fir\t6. box", "oak|elm|yew|ash|fir|box", SHOWN,
    ),
    "three columns": ("en", "go - went - gone\ndo - did - done", "go|went|gone|do|did|done", SHOWN),
    "unusable words": ("en", "h2o - water\nco2 - gas\nsalt - grains", "salt=grains", SHOWN),
}  # fmt: skip
# Where an admin's list differs: it has one word for each key.
ONE_FOR_A_KEY = {"apostrophes and hyphens": "we'll", "accent pairs": "là dû"}


def read_list(text, language="en"):
    read = ReadList(text.encode(), languages()[language], is_pasted=True)
    table = WordTable(read_rows(read.rows), languages()[language].alphabet, taken=())
    is_clean = read.is_plain and not table.skipped
    return SimpleNamespace(rows=table.rows, entries=table.entries, is_clean=is_clean)


def pairs(words):
    return [word.partition("=")[::2] for word in words.split("|")]


@pytest.mark.parametrize("name", LISTS)
def test_a_set_reads_a_list_as_it_is_written(name):
    language, text, words, is_unseen = LISTS[name]
    read = read_list(text, language)
    assert [(entry.text, entry.clue) for entry in read.entries] == pairs(words)
    assert read.is_clean == is_unseen


@pytest.mark.django_db
@pytest.mark.parametrize("name", LISTS)
def test_the_command_imports_the_same_words_and_states_any_other_reading(name, bring):  # noqa: F811
    language, text, words, is_unseen = LISTS[name]
    said = bring(text, "--language", language, "--phrases").splitlines()[:-1]
    clashes = ONE_FOR_A_KEY.get(name, "").split()
    wanted = {word.lower(): clue for word, clue in pairs(words) if word not in clashes}
    stored = dict(Word.objects.values_list("text", "clue"))
    if name == "cards on one line":  # an admin's words may be longer, so each cell is taken
        assert said == ["Every cell was read as a word."]
        assert stored.items() > wanted.items()
        return
    if name == "rows with a phrase":  # only a set's preview can put a title back
        assert stored.pop("top table") == ""
    assert stored == wanted
    assert bool(said) == (not is_unseen or bool(clashes) or name == "a bare list")
    assert all(f"“{word}” repeats" in "".join(said) for word in clashes)


@pytest.mark.django_db
def test_a_column_of_dates_is_stated_as_not_read(bring):  # noqa: F811
    assert "These columns were ignored: “Datum”." in bring(LISTS["dated"][1], "--language", "en")


@pytest.mark.parametrize("separator", [" - ", "\t", ","])
def test_a_phrase_of_three_words_is_not_taken_for_a_clue(separator):
    read = read_list(f"to run away{separator}flee\nto give up{separator}quit")
    assert [entry.text for entry in read.entries] == ["to run away", "to give up"]
    assert not read.is_clean
    assert [entry.clue for entry in read_list(f"to give up{separator}quit").entries] == ["quit"]


@pytest.mark.parametrize(
    ("text", "has_title"),
    [
        ("Spelling list\noak\nash", True),
        ("Trees\n\noak\nash tree", True),
        ("Our trees\nOak - It has acorns\nYew - It has berries", True),
        ("New York\nParis\nRome", False),
        ("February\n\noak\n\nash", False),
        ("ice cream\njelly\ncake", False),
    ],
)
def test_a_title_is_not_saved_unseen_as_a_phrase(text, has_title):
    read = read_list(text)
    assert (read.rows[0].is_set_aside, read.is_clean) == (has_title, not has_title)


def test_a_message_shows_a_no_break_space_as_a_space():
    assert "“à 10 h”" in read_list("à 10\u00a0h - at ten", "fr").rows[0].problem


def test_every_line_is_a_row_with_its_problem():
    rows = read_list("word,clue\nOak,A tree\nr2d2,A robot\noak,Again").rows
    assert [(row.word, row.clue, bool(row.problem), row.is_set_aside) for row in rows] == [
        ("word", "clue", True, True),
        ("Oak", "A tree", False, False),
        ("r2d2", "A robot", True, False),
        ("oak", "Again", True, False),
    ]


def test_only_case_and_the_form_of_a_sign_leave_a_word_the_same():
    def word(text, language="fr"):
        return identity(Entry(languages()[language].alphabet.for_phrases.fold(text), text))

    assert word("We’re") == word("we're") != word("were")
    assert word("co\u2011own") == word("Co-own")
    assert word("ou\u0300") == word("OÙ") != word("ou")
    assert word("KIR", "tr") == word("kır", "tr") != word("kir", "tr") == word("KİR", "tr")


@pytest.mark.django_db
def test_a_phrase_is_refused_with_the_option_and_no_other_column_is_taken(bring):  # noqa: F811
    with pytest.raises(CommandError, match=r"“la lune” has a space.*--phrases"):
        bring(LISTS["articles"][1], "--language", "fr")
    assert "--phrases" in bring("oak\nash tree", "--language", "en")
    assert [word.text for word in Word.objects.all()] == ["oak"]


@pytest.mark.django_db
def test_a_phrase_is_saved_exported_and_imported_again(bring):  # noqa: F811
    bring("ice cream\nwe're\noak", "--language", "en", "--phrases")
    Word.objects.get(key="icecream").save()
    export = run("export_words", "--list", "mine")
    assert "0 new, 0 changed, 3 unchanged" in bring(export, "--phrases")
    assert "2 rejected, 0 removed" in bring(export, "--replace")
    assert "“we're” → “were”" in bring("were")


def test_the_import_page_takes_phrases_when_it_is_asked_to(admin_client):
    page = preview(admin_client, pasted="sol\nluna llena", **NEW)
    assert (shown_words(page), "Allow phrases" in page.text) == ([["sol", ""]], True)
    page = preview(admin_client, pasted="sol\nluna llena", phrases="on", **NEW)
    submit(admin_client, redraw(admin_client, page))
    assert Word.objects.get(key="lunallena").text == "luna llena"


@pytest.mark.parametrize(("frequency", "is_saved"), [(9, True), (50, False), (-1, False)])
def test_the_word_form_takes_a_phrase_and_only_a_zipf_frequency(admin_client, frequency, is_saved):
    word_list = WordList.objects.create(slug="mine", name="Mine", language="en")
    word = {"word_list": word_list.pk, "text": "Ice  cream", "role": "answer"}
    admin_client.post("/admin/games/word/add/", word | {"frequency": frequency})
    stored = Word.objects.values_list("key", "text", "length")
    assert list(stored) == [("icecream", "ice cream", 8)] * is_saved


@st.composite
def typed_lists(draw):
    """Lines of cells of any shape. No two cells are alike, so each word can be traced."""
    tokens = ("q" + "".join(letters) for letters in product("abcdefg", repeat=2))
    shapes = ["{}"] * 6 + ["la {}", "it is {}", "{}'s", "{}7", "{}(e)", "{} (x)", "7", "word"]
    row = st.lists(st.sampled_from(shapes), min_size=1, max_size=draw(st.integers(1, 4)))
    table = draw(st.lists(row, min_size=1, max_size=6))
    return [[shape.format(next(tokens)) for shape in row] for row in table]


@settings(max_examples=400, derandomize=True)
@given(typed_lists(), st.sampled_from([",", ", ", ";", "\t", " - ", ": ", " = ", "   "]))
def test_no_list_saved_unseen_has_a_word_from_elsewhere(table, separator):
    read = read_list("\n".join(map(separator.join, table)))
    if read.is_clean:
        words = [entry.text for entry in read.entries]
        cells = [cell for row in table for cell in row if cell != "7"]
        is_bare = words == cells and " " not in "".join(cells)
        starts = [row[0].removesuffix(" (x)") for row in table]
        assert is_bare or words == starts
