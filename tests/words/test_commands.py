import csv
import io

import pytest
from django.core.management import CommandError, call_command

from games import schedule
from games.models import RemovedWord, Word, WordList
from tests.lists import make_list
from tests.words.samples import stored

pytestmark = pytest.mark.django_db


def run(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


@pytest.fixture
def bring(tmp_path):
    def bring(text, *options, into="mine"):
        (tmp_path / "words").write_bytes(text.encode())
        return run("import_words", str(tmp_path / "words"), "--list", into, *options)

    return bring


@pytest.fixture
def mine():
    word_list = make_list("mine", ["crane"], ["token", "knoll"])
    word_list.words.filter(key="crane").update(clue="A bird", frequency=3.5, edited=False)
    word_list.words.filter(key="knoll").update(role="blocked", edited=False)
    return word_list


def test_a_new_list_is_private_and_accepts_its_dictionary(bring, classic):
    bring("mochi", "--language", "en")
    bring("otoño", "--language", "es", into="clase")
    mine, clase = WordList.objects.get(slug="mine"), WordList.objects.get(slug="clase")
    assert (mine.is_public, mine.also_accepts, clase.also_accepts) == (
        False,
        classic.word_list,
        None,
    )


def test_the_report_counts_every_kind_and_names_bad_lines(bring, mine):
    assert bring("word,role\ncrane,answer\ntoken,answer\nmochi,\nMOCHI,\nr2d2,").splitlines() == [
        "Line 1: “word, role” was read as the header.",
        "Line 5: “mochi” repeats line 4.",
        "Line 6: “r2d2” has “2”, which is not a letter of this list’s language.",
        "Imported into mine: 1 new, 1 changed, 1 unchanged, 1 duplicate, 1 rejected.",
    ]


def test_an_unsure_file_is_refused_until_its_columns_are_given(bring, mine):
    with pytest.raises(CommandError, match="--columns=word,clue, or give --columns words"):
        bring("mochi,cake\nramen,soup")
    assert "4 new" in bring("mochi,cake\nramen,soup", "--columns", "words", "--dry-run")
    bring("food,kind,gloss\nmochi,sweet,cake", "--columns", "word,-,clue", "--header")
    assert (stored(mine)["mochi"][1], "food" in stored(mine)) == ("cake", False)


def test_an_encoding_can_be_named(tmp_path):
    (path := tmp_path / "words").write_bytes("força".encode("cp850"))
    run("import_words", str(path), "--list", "turma", "--language", "pt", "--encoding", "cp850")
    assert Word.objects.get().text == "força"


def test_words_that_the_file_lacks_stay_unless_it_replaces_the_list(bring, mine):
    assert "lacks 1 of the list's words, such as token. They stay" in bring("crane")
    assert "1 removed" in bring("crane", "--replace")
    assert set(stored(mine)) == {"crane", "knoll"}


def test_a_dry_run_writes_nothing(bring):
    assert "1 new" in bring("mochi", "--language", "en", "--dry-run")
    assert not WordList.objects.exists()


def test_known_words_keep_what_the_file_does_not_say(bring, mine):
    before = stored(mine)
    bring("crane\ntoken\nmochi")
    assert stored(mine) == before | {"mochi": ("answer", "", 0)}


def test_an_empty_cell_in_a_clue_column_clears_the_clue(bring, mine):
    bring("word,clue\ncrane,")
    assert stored(mine)["crane"] == ("answer", "", 3.5)


def test_a_row_s_own_role_comes_before_the_option(bring, mine):
    bring("word,role\ncrane,\nmochi,answer", "--role", "guess")
    assert [stored(mine)[word][0] for word in ["crane", "mochi"]] == ["guess", "answer"]


def test_no_import_unblocks_a_word(bring, mine):
    assert "stay blocked" in bring("word,role\nknoll,answer", "--role", "answer")
    assert stored(mine)["knoll"][0] == "blocked"


def test_only_what_an_import_changes_is_the_admin_s_own_and_no_longer_removed(bring, mine):
    Word.objects.get(key="token").delete()
    bring("crane\ntoken")
    assert {word.key for word in Word.objects.filter(edited=True)} == {"token"}
    assert not RemovedWord.objects.exists()


def test_the_schedule_follows_only_an_import_that_changes_something(bring, mine, followed):
    bring("crane")
    assert followed == []
    bring("mochi")
    assert followed == ["mine"]


def test_a_failure_late_in_an_import_writes_nothing(bring, monkeypatch):
    monkeypatch.setattr(schedule, "follow_words", lambda word_list: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        bring("mochi", "--language", "en")
    assert (WordList.objects.count(), Word.objects.count()) == (0, 0)


@pytest.mark.parametrize(
    ("text", "options", "into", "cause"),
    [
        ("", [], "mine", "No valid words"),
        ("word,role,clue\n", [], "mine", "No valid words"),
        ("r2d2", ["--language", "en"], "other", "No valid words to import. Line 1"),
        ("mochi", ["--columns", "word,tip"], "mine", "not 'tip'"),
        ("mochi", ["--encoding", "morse"], "mine", "no encoding called morse"),
        ("mochi", [], "other", "Give --language"),
        ("mochi", ["--language", "xx"], "other", "no language 'xx'"),
        ("mochi", ["--language", "es"], "mine", "is in en, not es"),
        ("mochi", ["--language", "en"], "my list", "not a slug"),
    ],
)
def test_a_refusal_says_why_and_makes_no_list(bring, mine, text, options, into, cause):
    with pytest.raises(CommandError, match=cause):
        bring(text, *options, into=into)
    assert WordList.objects.count() == 1


def test_a_missing_file_or_list_is_named(mine, tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        run("import_words", str(tmp_path / "absent"), "--list", "mine")
    with pytest.raises(CommandError, match="no list 'other'"):
        run("export_words", "--list", "other")


def test_an_export_is_in_the_alphabet_s_order():
    make_list("clase", ["oso", "ñu", "nube", "árbol"], language="es")
    lines = run("export_words", "--list", "clase").splitlines()
    assert [line.split(",")[0] for line in lines] == ["word", "árbol", "nube", "ñu", "oso"]


@pytest.mark.parametrize(
    "clue",
    ["=1+1", "+1", "-ing", "@home", "\t=1", "\r=1", " =1", "'tis", "'=1", "'", 'a, "b";\nc'],
)
def test_an_export_holds_no_formula_and_imports_back_unchanged(bring, mine, clue):
    mine.words.filter(key="token").update(clue=clue)
    export = run("export_words", "--list", "mine")
    cells = [cell for row in csv.reader(io.StringIO(export, newline="")) for cell in row]
    assert not any(cell.startswith(tuple("=+-@\t\r ")) for cell in cells)
    assert "0 new, 0 changed, 3 unchanged" in bring(export)
    bring(export, "--language", "en", into="copy")
    assert stored(WordList.objects.get(slug="copy")) == stored(mine)


def test_replacing_keeps_a_word_whose_row_was_rejected(bring, mine):
    assert "1 rejected, 0 removed" in bring("word,role\ncrane,answer\ntoken,gues", "--replace")
    assert "1 rejected, 0 removed" in bring("word,role\ncrane,answer\n,token", "--replace")
    assert "token" in stored(mine)
