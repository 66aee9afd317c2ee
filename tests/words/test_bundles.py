import re
from collections import Counter

import pytest

from games.languages import fixture_files, languages
from games.models import Edition, Word, WordList
from games.words import bundles
from games.words.lexicon import current_lexicon
from tests.lists import make_list
from tests.visitor import parse, text

LIST = 'name = "Tiny"\nlanguage = "en"\n[editions.tiny]\nname = "Tiny"\n'


@pytest.fixture
def ship(db, settings, tmp_path):
    """Bundles a list of these answers, and loads what has changed."""
    languages()
    settings.SOLDLE_FIXTURE_DIRS = [tmp_path]
    (tmp_path / "tiny").mkdir()
    (tmp_path / "tiny/list.toml").write_text(LIST)

    def ship(*answers):
        (tmp_path / "tiny/answers.txt").write_text("\n".join(answers))
        return [bundles.load(bundle) for bundle in bundles.outdated()]

    return ship


def test_an_unchanged_list_is_skipped(ship):
    assert len(ship("crane\t3.5")) == 1
    assert ship("crane\t3.5") == []
    assert Word.objects.get().frequency == 3.5


def test_an_upgrade_changes_only_untouched_words(ship):
    ship("crane", "knoll", "shake", "float")
    Word.objects.filter(key="crane").update(role="blocked")
    Word.objects.get(key="knoll").delete()
    Word.objects.create(word_list=WordList.objects.get(), text="mochi")
    ship("crane", "knoll", "shake", "token")
    assert dict(Word.objects.values_list("key", "role")) == {
        "crane": "blocked",
        "shake": "answer",
        "mochi": "answer",
        "token": "answer",
    }


def test_an_upgrade_does_not_bring_back_a_deleted_edition_or_list(ship):
    ship("crane")
    Edition.objects.get().delete()
    ship("knoll")
    assert not Edition.objects.exists()
    WordList.objects.get().delete()
    ship("shake")
    assert not WordList.objects.exists()


@pytest.mark.parametrize(
    "write",
    [
        lambda words: words.update(role="blocked"),
        lambda words: words.delete(),
        lambda words: Word(pk=words.get().pk, word_list=words.get().word_list, text="knoll").save(),
    ],
)
def test_every_kind_of_write_reaches_the_lexicon(ship, write):
    ship("crane", "shake")
    list_id = WordList.objects.get().pk
    assert current_lexicon(list_id, 5).look_up("crane")
    write(Word.objects.filter(key="crane"))
    assert current_lexicon(list_id, 5).look_up("crane") is None


def test_the_english_list_is_of_the_promised_size():
    bundle = bundles.Bundle(fixture_files("list.toml")["en"].parent)
    rows = list(bundle.rows(languages()["en"].alphabet))
    five = Counter(row.role for row in rows if len(row.key) == 5)
    assert len({row.key for row in rows}) == len(rows)
    assert {len(row.key) for row in rows if row.role != "blocked"} == {4, 5, 6, 7, 8}
    assert 2200 <= five["answer"] <= 2400
    assert 12_500 <= five["answer"] + five["guess"] <= 13_500


@pytest.fixture
def edited(ship):
    ship("crane", "knoll", "shake", "float")
    Word.objects.filter(key="crane").update(role="blocked")
    Word.objects.filter(key="shake").update(clue="")
    Word.objects.get(key="knoll").delete()
    Word.objects.create(word_list=WordList.objects.get(), text="mochi")
    return f"/admin/games/wordlist/{WordList.objects.get().pk}/restore/"


@pytest.mark.parametrize(("fields", "own"), [({}, {"mochi"}), ({"remove_added": "on"}, set())])
def test_a_list_handed_back_is_as_shipped_and_follows_upgrades(
    ship, edited, admin_client, fields, own
):
    assert edited in admin_client.get(edited.replace("restore", "change")).text
    counts = re.findall(r"\d+", text(admin_client.get(edited), "#edits"))
    assert (counts, Word.objects.get(key="crane").role) == (["1", "1", "1", "1"], "blocked")
    admin_client.post(edited, {"confirm": ""} | fields)
    answers = set(Word.objects.answers().values_list("key", flat=True))
    assert answers == {"crane", "knoll", "shake", "float"} | own
    ship("knoll\t4.5", "float")
    assert dict(Word.objects.values_list("key", "frequency")) == {
        "knoll": 4.5,
        "float": 0,
    } | dict.fromkeys(own, 0)


def test_handing_back_does_not_undo_an_edit_that_its_page_did_not_count(edited, admin_client):
    shown = parse(admin_client.get(edited)).select_one("[name=shown]")["value"]
    Word.objects.filter(key="float").update(clue="Stay up")
    response = admin_client.post(edited, {"confirm": "", "shown": shown})
    assert "Nothing was reset" in text(response, ".messagelist")
    assert Word.objects.get(key="float").clue == "Stay up"


def test_handing_back_keeps_the_block_of_a_word_that_was_never_shipped(edited, admin_client):
    Word.objects.filter(key="mochi").update(role="blocked")
    admin_client.post(edited, {"confirm": "", "remove_added": "on"})
    assert Word.objects.get(key="mochi").role == "blocked"


def test_handing_back_takes_a_bundled_list_and_the_right_to_delete_words(
    edited, staff, admin_client
):
    assert staff("add_word", "change_word").post(edited, {"confirm": ""}).status_code == 403
    own = make_list("own", ["mochi"])
    assert admin_client.get(f"/admin/games/wordlist/{own.pk}/restore/").status_code == 404
    assert "/restore/" not in admin_client.get(f"/admin/games/wordlist/{own.pk}/change/").text
