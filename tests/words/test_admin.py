from datetime import date

import pytest
from django.contrib.admin.models import LogEntry

from games import schedule
from games.models import Puzzle, RemovedWord, Seed, Word, WordList
from games.words.admin.words import WordAdmin
from tests.lists import ANSWERS, GUESSES, make_list

WORDS, LISTS = "/admin/games/word/", "/admin/games/wordlist/"


@pytest.fixture
def clase(classic):
    return make_list("clase", ["camión", "caña"], ["cama", "otorrinolaringólogo"], language="es")


def shown(client, **query):
    return [word.text for word in client.get(WORDS, query).context["cl"].result_list]


def act(client, action, query="", **fields):
    everything = {"select_across": "1", "_selected_action": Word.objects.first().pk}
    return client.post(WORDS + query, {"action": action} | everything | fields)


def history():
    return sorted(LogEntry.objects.values_list("object_repr", "change_message"))


def errors(response):
    return str(response.context["adminform"].form.errors)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"q": " CAMIÓ"}, ["camión"]),
        ({"q": "camio"}, ["camión"]),
        ({"q": "can"}, ["candy"]),
        ({"q": "cañ"}, ["candy", "caña"]),
        ({"q": "%"}, []),
        ({"length": "4", "role__exact": "guess"}, ["cama"]),
        ({"length": "more"}, ["otorrinolaringólogo"]),
        ({"length": "many"}, []),
    ],
)
def test_words_are_found_by_their_folded_start_and_by_filters(admin_client, clase, query, words):
    assert shown(admin_client, **query) == words


def test_pages_run_through_each_list_in_turn(admin_client, clase, monkeypatch):
    monkeypatch.setattr(WordAdmin, "list_per_page", 7)
    pages = [shown(admin_client, p=number) for number in range(1, 5)]
    assert [len(page) for page in pages] == [7, 7, 7, 3]
    assert [word for page in pages for word in page] == [
        *sorted(ANSWERS + GUESSES),
        *["cama", "camión", "caña", "otorrinolaringólogo"],
    ]


def test_a_bulk_action_spans_all_pages_and_is_one_entry_for_each_list(
    admin_client, clase, followed
):
    act(admin_client, "make_answers", "?role__exact=guess")
    assert Word.objects.answers().count() == 24
    assert history() == [
        ("Clase", "Set the role of 2 words to answer."),
        ("En", "Set the role of 10 words to answer."),
    ]
    assert followed == ["clase", "en"]


def test_a_bulk_action_on_ticked_words_leaves_the_rest(admin_client, classic):
    crane = Word.objects.get(key="crane")
    act(admin_client, "make_guesses", select_across="0", _selected_action=crane.pk)
    assert list(Word.objects.filter(edited=True, role="guess")) == [crane]


def test_unblocking_in_bulk_is_pointed_out(admin_client, classic):
    act(admin_client, "block", "?q=cr")
    act(admin_client, "make_guesses")
    assert "That unblocked 1 word." in admin_client.get(WORDS).text


def test_blocking_a_word_deals_its_unopened_day_again(admin_client, classic):
    day = date(2026, 6, 20)
    key = schedule.deal(classic, day).deal.answers[0].key
    act(admin_client, "block", f"?q={key}")
    assert Puzzle.objects.get(date=day).deal.answers[0].key != key


def test_deleting_in_bulk_asks_first_and_is_remembered(admin_client, clase, followed):
    query = f"?word_list__id__exact={clase.pk}"
    assert "4 words of “Clase”" in act(admin_client, "delete_selected", query).text
    assert clase.words.count() == 4
    act(admin_client, "delete_selected", query, post="yes")
    assert (Word.objects.count(), clase.removed.count()) == (20, 4)
    assert (history(), followed) == ([("Clase", "Deleted 4 words.")], ["clase"])


@pytest.mark.parametrize("action", ["make_answers", "make_guesses", "block", "delete_selected"])
def test_a_viewer_can_run_no_action(staff, classic, action):
    act(staff("view_word"), action, post="yes")
    assert (Word.objects.count(), Word.objects.answers().count()) == (20, 10)


def edit(client, key, **fields):
    word = Word.objects.get(key=key)
    given = {"text": word.text, "role": word.role, "frequency": 0} | fields
    return client.post(f"{WORDS}{word.pk}/change/", given)


def test_an_edit_changes_the_text_and_clue(admin_client, clase, followed):
    edit(admin_client, "cama", text="CÁMARA", clue="Hace fotos")
    word = Word.objects.get(key="camara")
    assert (word.text, word.length, word.clue) == ("cámara", 6, "Hace fotos")
    assert (RemovedWord.objects.get().key, followed, len(history())) == ("cama", ["clase"], 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("ça", "not a letter"), ("camion", "already has “camión”"), ("a", "too short")],
)
def test_an_unfit_word_is_refused_with_the_reason(admin_client, clase, text, cause):
    assert cause in errors(edit(admin_client, "cama", text=text))
    fields = {"word_list": clase.pk, "text": text, "role": "guess", "frequency": 0}
    assert cause in errors(admin_client.post(f"{WORDS}add/", fields))


def test_a_deleted_word_can_be_added_again(admin_client, clase, followed):
    admin_client.post(f"{WORDS}{Word.objects.get(key='cama').pk}/delete/", {"post": "yes"})
    fields = {"word_list": clase.pk, "text": "Cama", "role": "answer", "frequency": 0}
    admin_client.post(f"{WORDS}add/", fields)
    assert Word.objects.get(key="cama").role == "answer"
    assert (clase.removed.count(), followed) == (0, ["clase", "clase"])


def change_list(client, word_list, **fields):
    given = {"name": word_list.name, "slug": word_list.slug, "language": word_list.language}
    return client.post(f"{LISTS}{word_list.pk}/change/", given | fields)


def test_a_list_with_words_keeps_its_language_and_a_bundled_one_its_slug(admin_client, clase):
    Seed.objects.create(name="list:clase")
    change_list(admin_client, clase, name="Aula", slug="aula", language="en")
    clase.refresh_from_db()
    assert (clase.name, clase.slug, clase.language) == ("Aula", "clase", "es")


def test_a_list_cannot_be_set_up_as_nonsense(admin_client, classic, clase):
    assert "its own words" in errors(change_list(admin_client, clase, also_accepts=clase.pk))
    english = classic.word_list_id
    assert "another language" in errors(change_list(admin_client, clase, also_accepts=english))
    empty = make_list("empty", [])
    assert "can’t be a dictionary" in errors(change_list(admin_client, empty, is_dictionary="on"))


def test_deleting_a_list_counts_its_words_and_respects_its_editions(admin_client, classic, clase):
    page = admin_client.get(f"{LISTS}{clase.pk}/delete/").text
    assert "Words: 4" in page
    assert "camión" not in page
    admin_client.post(f"{LISTS}{clase.pk}/delete/", {"post": "yes"})
    refusal = admin_client.post(f"{LISTS}{classic.word_list_id}/delete/", {"post": "yes"})
    assert "Edition: Classic" in refusal.text
    assert list(WordList.objects.all()) == [classic.word_list]


def test_deleting_a_list_needs_the_right_to_delete_its_words(staff, clase):
    response = staff("delete_wordlist").post(f"{LISTS}{clase.pk}/delete/", {"post": "yes"})
    assert response.status_code == 403


def test_a_list_is_downloaded_only_by_those_who_may_see_words(staff, clase):
    page, download = f"{LISTS}{clase.pk}/change/", f"{LISTS}{clase.pk}/export/"
    outsider, viewer = staff("view_wordlist"), staff("view_wordlist", "view_word")
    assert download not in outsider.get(page).text
    assert outsider.get(download).status_code == 403
    assert download in viewer.get(page).text
    header = "word,role,clue,frequency,suggested,latitude,longitude,stands_for,definition"
    assert viewer.get(download).text.startswith(f"\ufeff{header}\r\ncama,guess,")


@pytest.mark.parametrize("page", [WORDS, LISTS])
def test_the_import_is_offered_to_those_who_may_use_it(admin_client, staff, classic, page):
    assert f"{LISTS}import/" in admin_client.get(page).text
    assert f"{LISTS}import/" not in staff("view_word", "view_wordlist").get(page).text


def test_a_word_has_a_history_page(admin_client, classic):
    url = f"/admin/games/word/{classic.word_list.words.first().pk}/history/"
    assert admin_client.get(url).status_code == 200


@pytest.mark.parametrize(
    "page",
    [WORDS, f"{WORDS}add/", f"{LISTS}add/", "/admin/games/edition/add/", "/admin/games/report/"],
)
def test_lists_of_one_name_look_different_in_a_menu(admin_client, clase, page):
    WordList.objects.update(name="Year 4")
    menus = admin_client.get(page).text
    assert "Year 4 (clase)" in menus
    assert "Year 4 (en)" in menus
