import pytest

from games.models import Edition, Puzzle, Word
from tests.lists import make_list
from tests.visitor import Visitor, board, parse, text

ADD = "/admin/games/edition/add/"


def submit(editor, url, **changes):
    """Send an admin form with the values it came with."""
    form = parse(editor.get(url)).select_one("#edition_form")
    inputs = form.select("input[name]:not([type=submit]):not([type=checkbox]), input[checked]")
    fields = {tag["name"]: tag.get("value", "on" * tag.has_attr("checked")) for tag in inputs}
    fields |= {tag.parent["name"]: tag["value"] for tag in form.select("option[selected]")}
    return editor.post(url, fields | changes, follow=True)


@pytest.fixture
def lesson(classic):
    words = make_list(
        "lesson", ["ox", "cat", "zebra", "misunderstandings"], also_accepts=classic.word_list
    )
    words.words.filter(key="cat").update(clue="It <purrs>")
    return words


def test_the_defaults_suit_a_teachers_words(editor, lesson, guest):
    page = submit(editor, ADD, name="Year 4", word_list=lesson.pk)
    assert text(page, "#players-link") == "http://testserver/play/year-4/"
    assert text(page, "#left-out").endswith("3 to 16 letters: misunderstandings, ox")
    dealt = Puzzle.objects.filter(edition__slug="year-4")
    assert (dealt.count(), {puzzle.length for puzzle in dealt}) == (16, {3, 5})
    assert "Year 4" not in guest.get("/play/").text
    assert guest.get("/words/lesson/").status_code == 404


@pytest.mark.parametrize(
    ("length", "word", "status"), [(3, "qqq", 200), (5, "qqqqq", 422), (5, "crane", 200)]
)
def test_guesses_come_from_the_dictionary_where_it_has_that_length(
    editor, lesson, guest, length, word, status
):
    submit(editor, ADD, name="Y", word_list=lesson.pk, min_length=length, max_length=length)
    assert guest.guess(word, "/play/y/").status_code == status


@pytest.mark.parametrize(("show_clue", "clues"), [("on", ["It <purrs>"]), ("", [])])
def test_the_clue_is_shown_as_text_if_the_edition_says_so(editor, lesson, guest, show_clue, clues):
    submit(editor, ADD, name="Y", word_list=lesson.pk, max_length=3, show_clue=show_clue)
    assert [clue.text for clue in parse(guest.get("/play/y/")).select("#clue")] == clues


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"min_length": 7, "max_length": 8}, "has no answers with 7 to 8 letters"),
        ({"min_length": 6, "max_length": 5}, "cannot be longer than the longest"),
        ({"max_length": 17}, "less than or equal to 16"),
        ({"tries": 0}, "greater than or equal to 1"),
        ({"boards": 4, "tries": 3}, "cannot be solved in fewer than 4 tries"),
        ({"slug": "import"}, "address of another page"),
    ],
)
def test_an_unplayable_edition_is_refused_with_the_reason(editor, lesson, changes, reason):
    assert reason in text(
        submit(editor, ADD, name="Y", word_list=lesson.pk, **changes), ".errorlist"
    )
    assert Edition.objects.count() == 1


def test_new_rules_spare_the_open_days(editor, classic, puzzle, guest):
    guest.play("crane")
    url = f"/admin/games/edition/{classic.pk}/"
    submit(editor, f"{url}change/")
    submit(editor, f"{url}change/", tries=8, slug="other", first_date="2026-06-01")
    assert (
        list(Puzzle.objects.order_by("date").values_list("tries", flat=True)) == [6] * 2 + [8] * 14
    )
    assert Edition.objects.filter(slug="classic", first_date="2026-01-01").exists()
    assert editor.post(f"{url}delete/", {"post": "yes"}).status_code == 403
    assert board(guest.get("/")) == ["crane G--Y-"]


def test_an_unplayed_edition_can_be_deleted_and_the_site_goes_on(editor, classic, puzzle):
    page = editor.get(f"/admin/games/edition/{classic.pk}/delete/")
    assert "cynic" not in page.text
    editor.post(f"/admin/games/edition/{classic.pk}/delete/", {"post": "yes"})
    assert Visitor().get("/")["Location"] == "/play/"


def test_a_public_list_shows_its_answers_but_no_clues(guest):
    Word.objects.update(clue="A secret")
    page = guest.get("/words/en/")
    assert text(page, "#words p") == "candy, crane, cynic"
    assert "secret" not in page.text
    assert "geese" not in text(page, "#words")


def test_word_editors_cannot_see_users(editor):
    assert editor.get("/admin/accounts/user/").status_code == 403
    assert editor.get("/admin/auth/group/").status_code == 403


def test_correcting_an_unplayed_edition_changes_today_too(editor, classic, lesson):
    submit(editor, ADD, name="Y", word_list=classic.word_list_id)
    edition = Edition.objects.get(slug="y")
    submit(editor, f"/admin/games/edition/{edition.pk}/change/", word_list=lesson.pk, tries=8)
    assert set(edition.puzzles.values_list("word_list", "tries")) == {(lesson.pk, 8)}


def test_the_form_suggests_a_name_and_warns_of_a_link_that_only_works_here(editor, lesson):
    form = parse(editor.get(f"{ADD}?word_list={lesson.pk}"))
    assert form.select_one("#id_name")["value"] == "Lesson"
    page = f"/admin/games/edition/{Edition.objects.get().pk}/change/"
    assert "only on this computer" in editor.get(page, headers={"Host": "127.0.0.1"}).text
    assert "make run HOST=0.0.0.0" in editor.get(page, headers={"Host": "127.0.0.1"}).text
    assert "only on this computer" not in editor.get(page).text


def test_an_edition_can_wait_inactive_for_its_words(editor, guest):
    page = submit(editor, ADD, name="Y", word_list=make_list("empty", []).pk, is_active="")
    assert "nobody can play it" in page.text
    assert guest.get("/play/y/").status_code == 404


def test_a_pin_takes_new_rules_if_it_fits_them_and_is_replaced_only_if_asked(editor, classic, pin):
    url, day = (
        f"/admin/games/edition/{classic.pk}/change/",
        Puzzle.objects.filter(date="2026-06-20"),
    )
    pin("cynic", "2026-06-20")
    page = submit(editor, url, tries=8, first_letter_given="on")
    assert "no longer fit" not in page.text
    assert (day.get().is_pinned, day.get().tries, day.get().deal.given) == (True, 8, "c")
    page = submit(editor, url, boards=2, first_letter_given="")
    assert "would no longer fit: 2026-06-20" in text(page, ".errorlist")
    assert (day.get().is_pinned, Edition.objects.get().boards) == (True, 1)
    page = submit(editor, url, boards=2, first_letter_given="", protects_plan="")
    assert "no longer fit, so random words replaced them: 2026-06-20" in page.text
    assert (day.get().is_pinned, day.get().boards, len(day.get().answers)) == (False, 2, 2)
    assert "Protect" not in editor.get(url.replace("change", "history")).text


def test_a_link_that_is_not_yet_open_says_when_it_will_be(editor, lesson):
    page = submit(editor, ADD, name="Y", word_list=lesson.pk, first_date="2026-07-01")
    assert "opens on July 1, 2026" in text(page, ".summary")
