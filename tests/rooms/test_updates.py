"""What a room's open pages are sent, and what they fetch."""

import re

import pytest

from accounts.models import Player
from games.models import Room, Seat, Word
from games.rooms import drawing, presence, state, words
from games.rooms.drawing import OpenPage, Page
from games.rules.state import Entry
from games.sets import editing
from games.sets.models import WordSet
from tests.rooms.party import Party
from tests.visitor import Visitor, leaks, parse, text

HTMX = {"HX-Request": "true"}


def key_of(response):
    return parse(response).select_one("#showing")["value"]


def fill(party, size):
    players = Player.objects.bulk_create(Player() for _ in range(size - party.room.seats.count()))
    room = party.room
    Seat.objects.bulk_create(Seat(room=room, player=each, nickname="Pupil") for each in players)
    Room.objects.mark_changed()


def test_htmx_gets_the_shared_parts_until_its_stage_is_out_of_date(party):
    ben, url = party.browser("Ben"), party.room.get_absolute_url()
    asked = {"showing": key_of(ben.get(url))}
    party.join("<b>Cy")
    reply = ben.get(url, asked, headers=HTMX)
    assert [name.text for name in parse(reply).select("#players bdi")] == ["Ann", "Ben", "<b>Cy"]
    assert not parse(reply).select("#stage")

    party.start()
    reply = ben.get(url, asked, headers=HTMX)
    assert (reply["HX-Retarget"], text(reply, "#stage h1")) == ("#stage", "Round 1 of 3")
    assert parse(reply).select("#guess-form")
    assert not parse(reply).select("html, soldle-room")


def test_an_event_has_the_pages_key_and_language(party):
    ben, url = party.browser("Ben"), party.room.get_absolute_url()
    event = ben.get(url + "updates/", headers={"Accept-Language": "fr"}).text
    key, html = re.search(r"\nid: (.*)\ndata: (.*)\n\n$", event).groups()
    assert key == key_of(ben.get(url))
    assert "Hôte" in html
    assert ben.get(url + "updates/?page=other").status_code == 404
    assert Visitor().get(url + "updates/").status_code == 403


@pytest.mark.parametrize("waits", [None, 0, 1, 5], ids=["lobby", "round", "break", "podium"])
def test_a_phone_is_sent_as_many_players_of_100_as_of_10_and_a_big_screen_all(party, waits):
    if waits is not None:
        party.start()
        for _ in range(waits):
            party.wait()

    def shown(page, size):
        fill(party, size)
        return OpenPage(page, None, "en").updates(state.current(party.room)).count("data-seat")

    assert 0 < shown(Page.ROOM, 10) == shown(Page.ROOM, 100) <= 10
    assert shown(Page.SCREEN, 100) == 100


def test_what_phones_share_is_read_and_drawn_once(party, monkeypatch, django_assert_num_queries):
    word = party.start().wait().word
    ann, ben, url = party.browser("Ann"), party.browser("Ben"), party.room.get_absolute_url()
    presence.touch([seat.pk for seat in party.seats.values()])
    ann.get(url)
    monkeypatch.setattr(drawing, "render_to_string", lambda *_: pytest.fail("Drawn again"))
    with django_assert_num_queries(3):  # the session, the room and the seat
        assert text(ben.get(url, headers=HTMX), "#answer") == word


@pytest.mark.parametrize("page", ["people/", "people/report/"])
def test_another_page_sends_a_player_to_a_round_that_begins_and_lets_them_come_back(party, page):
    ben, url = party.browser("Ben"), party.room.get_absolute_url()
    asked = {"showing": key_of(ben.get(url + page))}
    assert "HX-Redirect" not in ben.get(url + page, asked, headers=HTMX)
    party.start()
    assert ben.get(url + page, asked, headers=HTMX)["HX-Redirect"] == url
    assert ben.get(url + page, asked).url == url
    asked = {"showing": key_of(ben.get(url + page))}
    assert "HX-Redirect" not in ben.get(url + page, asked, headers=HTMX)


def test_the_big_screen_has_buttons_for_the_host_alone(party):
    url = f"{party.start().room.get_absolute_url()}screen/?screen={party.room.screen_code}"
    for browser in (party.browser("Ben"), Visitor()):
        assert not parse(browser.get(url)).select("main button")
    assert party.browser("Ann").drawn(url)(move_on="").url == url
    assert party.state["phase"] == "break"


def test_a_stand_in_is_shown_no_way_to_remove_or_lock(party):
    party.start()
    Seat.objects.filter(pk=party.host.pk).update(is_away=True)
    page = parse(party.browser("Ben").get(party.room.get_absolute_url() + "people/"))
    assert page.select("[name=move_on]")
    assert not page.select("[name=seat], #lock")


def test_the_share_text_stands_when_the_winner_leaves_and_another_joins(classic, clock):
    party = Party(classic, clock, rounds=1).start()
    party.play("Ben", party.word)
    ann, url = party.wait().browser("Ann"), party.room.get_absolute_url()
    before = ann.get(url)
    party.browser("Ben").post(url + "leave/")
    party.join("Cy")
    after = ann.get(url)
    for part in ["#podium", "#share-text", "#scores"]:
        assert text(before, part) == text(after, part)
    assert "Place 2 of 2" in text(after, "#share-text")
    assert not parse(party.browser("Cy").get(url)).select("#share-text, #own-score")


@pytest.fixture
def word_set(classic):
    Word.objects.filter(key="cynic").update(definition="A dictionary’s meaning")
    words = [Entry("cynic", "cynic", "Diogenes was one")]
    return editing.create(owner=Player.objects.create(), name="Greeks", language="en", words=words)


def test_a_race_on_a_set_ends_with_the_teachers_clue(word_set, clock):
    party = Party(word_set, clock).start().wait()
    page = party.browser("Ben").get(party.room.get_absolute_url())
    assert text(page, "#definition") == "Diogenes was one"


def test_words_with_the_same_letters_are_two_rounds(word_set):
    editing.edit(word_set, words=[Entry("were", "were"), Entry("were", "we're")])
    drawn = words.draw(Room(pk=0, word_set=word_set, round_count=2))
    assert sorted(puzzle.deal.answers[0].text for puzzle in drawn) == ["we're", "were"]


def test_a_closed_set_cannot_be_raced(word_set, clock):
    party = Party(word_set, clock)
    party.join("Miss", word_set.owner)
    WordSet.objects.update(is_closed=True)
    assert leaks([word_set.code], party.browser("Miss").get("/rooms/new/")) == []
    refused = party.browser("Ann").post(party.room.get_absolute_url() + "start/", follow=True)
    assert "word set is closed" in text(refused, ".notice.error")
    assert party.state["phase"] == "lobby"
