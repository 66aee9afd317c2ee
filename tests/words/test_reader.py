import json

import pytest
from django.conf import settings
from django.utils import translation

from games.words.files import names
from games.words.files.reader import Options, Unsure
from games.words.files.table import MAX_BYTES, MAX_ROWS, FileError
from tests.words.samples import (
    HEADER,
    ROWS,
    WORDS,
    as_text,
    read,
    rows_of,
    words_of,
)

CLEAN = as_text([HEADER, *ROWS])


@pytest.mark.parametrize(
    "encoding",
    ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850"],
)
def test_any_usual_encoding_gives_the_same_words(encoding):
    assert rows_of(CLEAN.encode(encoding)) == ROWS


@pytest.mark.parametrize(
    "clue", ["It’s “small” – a café", "Thin—very thin", "Straße, 5 €", "Don’t"]
)
def test_windows_punctuation_is_not_taken_for_mac_accents(clue):
    data = as_text([["word", "clue"], ["crane", clue]]).encode("cp1252")
    assert rows_of(data, "en") == [["crane", None, clue]]


def test_clues_in_another_script_are_decoded():
    clues = ["Большая птица с длинной шеей", "Домашнее животное, которое ловит мышей"]
    data = as_text([["word", "clue"], *zip(["crane", "cat"], clues, strict=True)]).encode("cp1251")
    assert [row[2] for row in rows_of(data, "en")] == clues


@pytest.mark.parametrize(
    "contents",
    [
        "sep=;\n" + as_text([HEADER, *ROWS], ";"),
        as_text([["Palabra", "Rol", "Definición"], *ROWS], "|"),
        as_text([["Palabras"], ["Curso", "2026"], [], HEADER, *ROWS]),
        as_text([["Semana 3"], [], *ROWS]),
        as_text([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
        as_text([["Español", "Role", "Clue"], *ROWS]),
        as_text([[str(n), *row] for n, row in enumerate(ROWS)]),
        as_text([["", *row] for row in [HEADER, *ROWS]]),
        as_text([[line] for line in CLEAN.splitlines()]),
        "\n".join(", ".join(row) for row in [HEADER, *ROWS]),
        "\n".join(", ".join(row) for row in ROWS),
        json.dumps([dict(zip(HEADER, row, strict=True)) for row in ROWS]),
        json.dumps({"name": "Semana", "words": ROWS}),
        "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS),
    ],
    ids=lambda contents: ascii(contents[:24]),
)
def test_a_table_is_read_however_it_is_laid_out(contents):
    assert rows_of(contents) == ROWS
    assert read(contents).rejected == []


@pytest.mark.parametrize(
    "contents",
    [
        "camión, otoño, pingüino, mesa.",
        "camión; otoño; pingüino;\nmesa",
        "Palabras:\ncamión, otoño, pingüino, mesa",
        "Vocabulario, semana 3\n\ncamión\notoño\npingüino\nmesa",
        "Vocabulario\n\nPalabra\ncamión\notoño\npingüino\nmesa",
        "1. camión\n2. otoño\n3. pingüino\n4. mesa",
        "• camión\n• otoño\n• pingüino\n• mesa",
        "camión\u00a0\r\u200botoño\r\r“pingüino”\rmesa\x1a",
        "camión,\notoño,\npingüino,\nmesa",
        json.dumps(WORDS),
        f"```json\n// semana 3\n{json.dumps(WORDS)}\n```",
    ],
)
def test_a_plain_list_is_read_however_it_is_typed(contents):
    assert rows_of(contents) == [[word, None, None] for word in WORDS]


@pytest.mark.parametrize("separator", [" - ", ": ", " = ", "\t", ", "])
def test_a_typed_list_may_have_clues(separator):
    text = f"otoño{separator}Caen las hojas\nmesa{separator}Mueble\n"
    assert rows_of(text) == [["otoño", None, "Caen las hojas"], ["mesa", None, "Mueble"]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("crane\nword\nclue\nanswer", "crane word clue answer"),
        ("answer\nguess\nterm", "answer guess term"),
        ("word, crane, token", "word crane token"),
        ('["word", "crane"]', "word crane"),
        ("clue,answer,\nword,answer,\ncrane,guess,", "clue word crane"),
        ("word,a unit of language\ncrane,a tall bird", "word crane"),
        ("apple, hint, table\nleft, right, under", "apple hint table left right under"),
        ("term, hint, table\nleft, right, under", "term hint table left right under"),
        ("Term,Meaning,Topic\ndog,hound,pet\ncat,feline,animal", "dog cat"),
        ("Question,Answer\nA red fruit,apple\nA tall bird,crane", "apple crane"),
        ("1,cat,dog,pig\n2,sun,sky,sea", "cat dog pig sun sky sea"),
        ("word,clue\ncat,It purrs\ndog,It barks\nTotal,2", "cat dog"),
        ("word,uses\ncat,30\ndog,12\nTotal:,42", "cat dog"),
        ("word,week\ncat,1\ndog,2\ntotal,1", "cat dog total"),
        ("Week 3\ncrab,answer,4,3.72", "crab"),
        ("Spelling\n\nbear|answer\nbail|guess", "bear bail"),
        ("word\ncat\ndog\ntotal", "cat dog total"),
        ("word,role\nword,answer\nrole,guess", "word role"),
    ],
)
def test_the_names_of_columns_are_words_too(text, words):
    assert words_of(text, "en") == words.split()


def test_a_word_that_json_lists_under_two_roles_takes_the_stronger():
    lists = {"guesses": ["crane", "aahed", "geese"], "answers": ["crane", "geese"]}
    roles = {row[0]: row[1] for row in rows_of(json.dumps(lists | {"blocked": ["geese"]}), "en")}
    assert roles == {"crane": "answer", "aahed": "guess", "geese": "blocked"}


def test_counts_are_not_taken_for_frequencies():
    reading = read("word,frequency\nmesa,23135\nsol,5")
    assert [listing.frequency for listing in reading.words.values()] == [None, None]
    assert reading.notes == ["These columns were ignored: “frequency”."]


def test_each_bad_line_has_its_number_and_reason():
    lines = ['mesa,,"Dos\nlíneas"', "", "c3po", "muy bien", "a", "a" * 65, "gato,tal vez", ",guess"]
    lines += ["ga\0to", "gato,,a\0b", f"gato,,{'x' * 201}", "gato,,,mucho", "MESA,,,1", "sol,,,2"]
    reading = read("\n".join(["word,role,clue,frequency", *lines]))
    causes = ["“3”", "space", "short", "long", "not a role", "no word", "U+0000", "U+0000", "201"]
    assert [line for line, _ in reading.rejected] == list(range(5, 15))
    for (_, reason), cause in zip(reading.rejected, [*causes, "not a number"], strict=True):
        assert cause in reason
    assert reading.duplicates == [(15, "“mesa” repeats line 2.")]
    assert list(reading.words) == ["mesa", "sol"]


def test_spanish_folds_its_accents_but_keeps_its_enye():
    assert list(read("año\nano\nPINGÜINO\npinguino").words) == ["año", "ano", "pinguino"]


def test_an_unclosed_quote_does_not_swallow_the_lines_below():
    assert words_of('word,clue\nmesa,"Un mueble\nsol,"Una estrella"\nluna,Otra') == [
        "mesa",
        "sol",
        "luna",
    ]


@pytest.mark.parametrize(
    ("text", "words", "phrases"),
    [
        ("Week 1\nfrost, snow, sleet, hail\n\nWeek 2\nbloom, seed, root, stem, leaf", 9, 0),
        ("Week 1: frost, snow, sleet\nWeek 2: bloom, seed, root, stem", 7, 0),
        ("Winter:\nfrost\nsnow\nSpring:\nbloom", 3, 0),
        ("# A\n**by Class B, C**\n\n## Set 1\nbig, dig, pig | top, hop\nred, bed, fed", 8, 0),
        (
            "# Year 3\n\n### Week 1\nfrost, snow, sleet, hail, ice-cold, north wind, wet day\n\n"
            "### Week 2\nbloom, seed, root, stem, leaf, tall tree, bee hive, new lamb\n\n"
            "### Week 3\nsand, wave, shell, crab, boat, rock pool",
            14,
            7,
        ),
        ("export const POOL = [\n  'frost', // it's cold\n  'snow',\n  'sleet',\n]", 3, 0),
        ('pool = ["frost", "snow", "sleet"]  # "hail" is too short', 3, 0),
        ("frost 9120\nsnow 801\nsleet 7", 3, 0),
        ("   9120 frost\n    801 snow", 2, 0),
        ("4\nfrost/SDG\nsnow/MS\nsleet\nhail/S\tpo:noun", 4, 0),
    ],
)  # fmt: skip
def test_a_list_of_words_gives_no_clues_and_no_stray_words(text, words, phrases):
    reading = read(text, "en")
    assert [word.clue for word in reading.words.values()] == [None] * words
    assert not {"week", "winter", "pool", "export", "sdg", "ms"} & set(reading.words)
    assert len(reading.rejected) == phrases


CARDS = [["lluvia", None, "rain"], ["nieve", None, "snow"], ["hielo", None, "ice"]]
MEANINGS = [["lluvia", None, "cae del cielo"], ["nieve", None, "fría – y blanca"]]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("#separator:tab\n#html:false\nlluvia\train\nnieve\tsnow\nhielo\tice", CARDS),
        ("#separator:tab\n#tags column:3\nlluvia\train\twet\nnieve\tsnow\tcold", CARDS[:2]),
        ("#separator:pipe\n#deck column:1\nclima|lluvia|rain\nclima|nieve|snow", CARDS[:2]),
        (
            "# separator:Semicolon\n# html:false\n# deck:clima\n"
            "Lluvia [sound:a.mp3];rain;noun\nNieve [sound:b.mp3];snow;noun",
            CARDS[:2],
        ),
        (
            "#separator:tab\n#html:true\n<i>lluvia</i>\tcae<br>del cielo\n"
            "nieve&nbsp;\t<div>fría &ndash; y blanca</div>",
            MEANINGS,
        ),
        ("lluvia — cae del cielo\nnieve - fría – y blanca", MEANINGS),
        ("lluvia (f.) - cae del cielo\nnieve (n.) – fría – y blanca", MEANINGS),
        ("- **lluvia**: cae del cielo\n- **nieve**: fría – y blanca", MEANINGS),
        ("\n".join(row + "," * 220 for row in ["word,clue", "lluvia,rain"]), CARDS[:1]),
        (
            "No.,Spelling,What it means,Example\n1,lluvia,cae del cielo,La lluvia no para nunca.\n"
            "2,nieve,fría – y blanca,Hay mucha nieve en la sierra.",
            MEANINGS,
        ),
    ],
)  # fmt: skip
def test_cards_and_glossaries_give_words_with_their_clues(text, rows):
    assert rows_of(text) == rows
    assert read(text).rejected == []


def test_a_total_and_a_missing_frequency_are_reported_and_cost_no_word():
    rows = "frost,answer,,3.1\nsnow,answer,,4.2\nsleet,guess,,n/a\nTotal,,,7.3"
    reading = read(f"word,role,clue,frequency\n{rows}", "en")
    frequencies = {key: word.frequency for key, word in reading.words.items()}
    assert frequencies == {"frost": 3.1, "snow": 4.2, "sleet": None}
    assert [(line, reason[:6]) for line, reason in reading.skipped] == [
        (1, "“word,"),
        (4, "“n/a” "),
        (5, "“Total"),
    ]


def test_a_spreadsheet_s_error_costs_only_its_cell():
    reading = read("word,frequency\nsol,4.5\nmar,4.1\nluna,#DIV/0!")
    assert (len(reading.words), [line for line, _ in reading.skipped]) == (3, [1, 4])


def test_an_unsure_reading_asks_and_the_answer_settles_it():
    data = "frost|noun|ice on the grass\nmelt|verb|to turn to water\ncold|adjective|not warm"
    with pytest.raises(Unsure) as unsure:
        read(data, "en")
    assert unsure.value.reading.options.columns == ("word", "-", "clue")
    reading = read(data, "en", Options(columns=("word", "-", "clue")))
    assert reading.words["melt"].clue == "to turn to water"
    assert reading.notes == ["These columns were ignored: 2."]


def test_a_clue_far_down_a_list_is_found():
    assert rows_of("sol\n" * 300 + "luna\tSale de noche")[-1] == ["luna", None, "Sale de noche"]


def test_the_export_s_later_columns_are_read():
    header = "word,suggested,latitude,longitude,stands_for"
    reading = read(f"{header}\nperú,no,'-9.2,'-75,\ninca,yes,,,Perú\nlima,,91,,\nsol,quizá,,,")
    assert [word[6:10] for word in reading.words.values()] == [
        (False, -9.2, -75, ""),
        (True, None, None, "peru"),
        (None, None, None, ""),
    ]
    assert ([line for line, _ in reading.skipped], reading.rejected[0].line) == ([1, 4], 5)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "perro,dog\ngato,cat", "could be a word or the clue for “perro”"),
        (lambda: "1\tperro\t3\tsol\n2\tgato\t4\tluna", "could be a word or the clue for “perro”"),
        (lambda: "word,palabra\ndog,perro", "Two columns seem to hold the same thing"),
        (lambda: '[{"clue": "Un mueble"}]', "Set one column to “Word”"),
        (lambda: '["mesa",\n"sol"', "not valid JSON: see line 2"),
        (lambda: "[" * 100_000, "must be one array"),
        (
            lambda: "otoño\ncamión\n".encode() + "año".encode("cp1252"),
            "in UTF-8, but line 3 is not",
        ),
        (lambda: "mesa\nsol".encode("utf-16")[:-1], "not a text file"),
        (lambda: bytes(range(255)), "not a text file"),
        (lambda: rb"{\rtf1 mesa}", "RTF"),
        (lambda: b"a" * (MAX_BYTES + 1), "larger than 20 MB"),
        (lambda: "sol\r" * (MAX_ROWS + 1), "more than 1,000,000 rows"),
        (lambda: "sol," * (MAX_ROWS + 1), "more than 1,000,000 rows"),
        (lambda: json.dumps(["sol"] * (MAX_ROWS + 1)), "more than 1,000,000 rows"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(make, cause):
    with pytest.raises(FileError, match=cause):
        read(make())


@pytest.mark.parametrize("code", [code for code, _ in settings.LANGUAGES])
def test_each_interface_languages_own_headers_name_the_columns(code):
    with translation.override(code):
        word, clue, *planned = map(translation.gettext, ["Word", "Clue", "Date", "Note", "Link"])
    assert rows_of(as_text([[clue, word], ["Bird", "crane"]]), "en") == [["crane", None, "Bird"]]
    assert list(map(names.plan_column, planned)) == ["date", "note", "link"]


def test_a_duplicate_is_reported_in_each_languages_own_capitals():
    with translation.override("de"):
        assert "(Zeile 1)" in read("mesa\nsol\nmesa").duplicates[0].reason
        assert "(Eintrag 1)" in read('["mesa", "sol", "mesa"]').duplicates[0].reason
