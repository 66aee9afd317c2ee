import pytest

from games import cache
from games.models import Report, Word
from tests.lists import make_list
from tests.visitor import Visitor, parse

pytestmark = pytest.mark.usefixtures("puzzle")
REPORTS = "/admin/games/report/"


def report(visitor, word):
    return visitor.send("/play/classic/2026-06-10/", {"report": word})


def act(editor, action, *keys):
    chosen = Report.objects.filter(key__in=keys).values_list("pk", flat=True)
    editor.post(REPORTS, {"action": action, "_selected_action": list(chosen)})
    cache.clear_all()


def test_reports_are_listed_by_count_and_a_player_counts_once(editor, guest):
    assert parse(guest.guess("Mochi")).select_one("button[name=report]")["value"] == "mochi"
    for visitor, word in [
        (guest, "mochi"),
        (guest, "mochi"),
        (guest, "queso"),
        (Visitor(), "queso"),
    ]:
        assert "Thank you" in report(visitor, word).text
    cells = parse(editor.get(REPORTS)).select(".field-word, .field-count")
    assert [cell.text for cell in cells] == ["queso", "2", "mochi", "1"]


def test_accepted_words_become_guesses_and_dismissed_ones_do_not(editor, guest):
    report(guest, "mochi"), report(guest, "zzzzz")
    act(editor, "accept", "mochi"), act(editor, "dismiss", "zzzzz")
    assert [guest.guess(word).status_code for word in ["zzzzz", "mochi"]] == [422, 200]
    assert Word.objects.get(key="mochi").role == "guess"
    assert not Report.objects.exists()


@pytest.mark.parametrize("word", ["crane", "geese", "toolong", "a\0bcd", "<b>hi", ""])
def test_known_blocked_and_malformed_words_are_not_kept(guest, word):
    Word.objects.filter(key="geese").update(role="blocked")
    cache.clear_all()
    assert report(guest, word).status_code == 200
    assert not Report.objects.exists()


@pytest.mark.parametrize(("slug", "is_warned"), [("places", True), ("classic", False)])
def test_accepting_a_place_says_what_it_still_needs(editor, editions, guest, slug, is_warned):
    guest.send(f"/play/{slug}/2026-06-10/", {"report": "narni"})
    act(editor, "accept", "narni")
    assert ("has coordinates" in editor.get(REPORTS).text) == is_warned


@pytest.mark.parametrize(
    ("role", "said"),
    [("blocked", "now blocked: mochi"), ("answer", "Already in the list: mochi")],
)
def test_a_word_that_got_a_role_since_is_not_said_to_be_accepted(editor, guest, puzzle, role, said):
    report(guest, "mochi"), report(guest, "queso")
    Word.objects.create(word_list=puzzle.word_list, text="mochi", role=role)
    act(editor, "accept", "mochi", "queso")
    page = editor.get(REPORTS).text
    assert said in page
    assert "Accepted 1 reported" in page
    assert Word.objects.get(key="mochi").role == role


def test_accepting_overrides_no_block_in_the_dictionary(editor, puzzle):
    lesson = make_list("lesson", ["zebra"], also_accepts=puzzle.word_list)
    Report.objects.create(word_list=lesson, key="mochi")
    Word.objects.create(word_list=puzzle.word_list, text="mochi", role="blocked")
    act(editor, "accept", "mochi")
    assert "Accepted" not in editor.get(REPORTS).text
    assert not lesson.words.filter(key="mochi").exists()
