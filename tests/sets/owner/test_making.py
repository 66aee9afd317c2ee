import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import WordList, WordSet
from tests.sets.owner.conftest import many, send_again, words_of
from tests.visitor import parse, text

BOTH = [("friend", "Someone you like"), ("because", "For the reason that")]


@pytest.mark.parametrize(
    "words",
    [
        "friend - Someone you like\r\nbecause - For the reason that\r\n",
        "friend\tSomeone you like\nbecause\tFor the reason that",
        "1. friend: Someone you like\n2. because: For the reason that",
    ],
)
def test_a_clean_list_leads_straight_to_the_owners_page_in_its_own_order(owner, make, words):
    response = make(words)
    word_set = WordSet.objects.get()
    assert words_of(word_set) == BOTH
    assert (word_set.tries, word_set.any_spelling, word_set.is_shuffled) == (6, True, False)
    page = owner.get(response.url)
    assert text(page, "#code") == word_set.short_code
    assert parse(page).select_one("a#invite")["href"].endswith(word_set.get_invite_url())
    assert "Nobody has joined" in text(page, "#report")


def test_a_guest_is_led_to_sign_in_and_back(guest):
    assert guest.get("/sets/new/").url == "/accounts/login/?next=/sets/new/"


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (many(201), "That would make 201 words. A set can have up to 200."),
        (many(5000), "That list is too long. A set can have up to 200 words."),
        ("12\n34", "None of the words in this list can be used."),
        ("", "Paste the words, or choose a file."),
    ],
    ids=["201", "5000", "none", "empty"],
)
def test_a_list_past_the_limits_is_refused_with_nothing_lost(make, words, reason):
    response = make(words)
    assert (response.status_code, text(response, "[role=alert]")) == (422, reason)
    assert text(response, "textarea") == words
    assert not WordSet.objects.exists()


def test_a_set_takes_200_words_and_can_be_edited_whole(owner, make):
    url = make(many(200)).url
    assert send_again(owner, owner.get(f"{url}edit/")).status_code == 303
    assert len(WordSet.objects.get().entries()) == 200


@pytest.mark.processes
def test_workbooks_are_read_only_so_often(make, settings):
    settings.SOLDLE_WORKBOOKS_PER_HOUR = 1
    for reason in ["not a spreadsheet", "Too many spreadsheet uploads"]:
        response = make(file=SimpleUploadedFile("week.xlsx", b"PK\x03\x04 and no more"))
        assert reason in text(response, "[role=alert]")
    assert (response.status_code, "Retry-After" in response) == (429, True)
    assert make("friend").status_code == 303


def test_the_limit_on_creation_loses_no_list(make, settings):
    settings.SOLDLE_CREATIONS_PER_HOUR = 1
    make("ox")
    response = make("friend")
    assert (response.status_code, text(response, "textarea")) == (429, "friend")
    assert 0 < int(response["Retry-After"]) <= 3600
    assert WordSet.objects.count() == 1


def test_the_owner_chooses_the_rules_and_is_told_where_there_is_no_dictionary(owner, make):
    WordList.objects.update(dictionary_lengths=[5])
    rules = dict.fromkeys(["is_shuffled", "first_letter_given", "dictionary_only"], "on")
    page = owner.get(make("cynic\nox\nbecause", tries=4, **rules).url)
    assert text(page, ".notice").endswith("any spelling is accepted for them: 2, 7.")
    chosen = WordSet.objects.values_list(
        "tries", "is_shuffled", "first_letter_given", "any_spelling"
    )
    assert chosen.get() == (4, True, True, False)


def test_a_set_can_be_in_any_of_the_sites_languages(make, language):
    language("es", "playa")
    make("Árbol - Tiene hojas\nniño - Un chico pequeño", language="es")
    assert [entry[:2] for entry in WordSet.objects.get().entries()] == [
        ("arbol", "Árbol"),
        ("niño", "niño"),
    ]
