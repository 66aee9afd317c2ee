import pytest

from accounts.models import Player
from games.models import Game
from tests.visitor import fields_of, parse, text

pytestmark = pytest.mark.usefixtures("editions")
LONG, DUO = "/play/long/", "/play/duo/"


def dialog(guest, url):
    """The settings, as the game at `url` fetches them."""
    board = parse(guest.get(url)).select_one("#guess-form")["action"]
    return guest.get("/settings/", {"board": board}, headers={"HX-Request": "true"})


def switch(guest, url, *, on):
    """Flick the switch in the settings of the game at `url`."""
    fields = fields_of(parse(dialog(guest, url)).select_one("#settings-form"))
    assert ("hard_mode" in fields) != on
    fields.pop("hard_mode", None)
    return guest.send("/settings/", fields | ({"hard_mode": "on"} if on else {}))


def shows_hard(response):
    return not parse(response).select_one("#hard").has_attr("hidden")


def hard_editions():
    return set(Game.objects.filter(hard_mode=True).values_list("puzzle__edition__slug", flat=True))


@pytest.fixture
def two_hard_games(guest, editions):
    switch(guest, "/", on=True)
    guest.play("crane")
    guest.play("sunbeam", url=LONG)


@pytest.mark.parametrize(
    ("url", "words", "note", "is_hard"),
    [
        ("/", [], "This game is in hard mode", True),
        ("/play/classic/practice/", [], "This game is in hard mode", True),
        ("/", ["crane"], "already started", False),
        ("/", ["cynic"], "on for your next game", False),
        (DUO, [], "only applies", False),
        ("/play/places/", [], "only applies", False),
    ],
)
def test_turning_it_on_says_what_happens_to_the_board_on_screen(guest, url, words, note, is_hard):
    guest.play("sunbeam", url=LONG)
    for word in words:
        guest.play(word, url=url)
    reply = switch(guest, url, on=True)
    assert note in text(reply, "#settings-note")
    assert shows_hard(reply) == shows_hard(guest.get(url)) == is_hard
    assert hard_editions() == set()


@pytest.mark.usefixtures("two_hard_games")
def test_turning_it_off_on_a_board_ends_it_there_alone(guest):
    reply = switch(guest, "/", on=False)
    assert text(reply, "#settings-note") == (
        "Saved. Hard mode is now off in this game. It’s still on in 1 other unfinished game."
    )
    assert (shows_hard(reply), shows_hard(guest.get(LONG))) == (False, True)
    assert hard_editions() == {"long"}


@pytest.mark.usefixtures("two_hard_games")
def test_a_game_that_stayed_hard_outlasts_other_settings_and_can_still_leave(guest):
    assert "2 other unfinished games" in text(switch(guest, DUO, on=False), "#settings-note")
    assert "on for this game, and off for your next" in text(dialog(guest, "/"), "#settings-note")
    fields = fields_of(parse(dialog(guest, "/")).select_one("#settings-form"))
    guest.send("/settings/", fields | {"theme": "dark"})
    guest.drawn("/settings/")(theme="light")
    assert (hard_editions(), Player.objects.get().hard_mode) == ({"classic", "long"}, False)
    assert guest.guess("boost").status_code == 422
    switch(guest, "/", on=False)
    assert guest.guess("boost").status_code == 200


@pytest.mark.usefixtures("two_hard_games")
def test_another_tab_learns_that_its_game_has_left_hard_mode(guest):
    switch(guest, DUO, on=False)
    page = parse(guest.get("/"))
    known = {"stamp": page.find("soldle-game")["stamp"], "seen": page.find(id="turn")["data-seen"]}
    assert guest.get("/", known, headers={"HX-Request": "true"}).status_code == 204
    switch(guest, "/", on=False)
    assert not shows_hard(guest.get("/", known, headers={"HX-Request": "true"}))


@pytest.mark.usefixtures("two_hard_games")
def test_without_a_script_the_settings_page_knows_its_board(guest):
    query = fields_of(parse(guest.get(LONG)).select_one("nav form[action='/settings/']"))
    fields = fields_of(parse(guest.get("/settings/", query)).select_one("#settings-form"))
    del fields["hard_mode"]
    assert "now off in this game" in text(guest.post("/settings/", fields, follow=True), "#status")
    assert hard_editions() == {"classic"}


@pytest.mark.usefixtures("two_hard_games")
@pytest.mark.parametrize("board", ["", "/stats/", "/play/nowhere/2026-06-10/", "nonsense\0"])
def test_turning_it_off_with_no_board_says_how_many_games_that_ended_it_in(guest, board):
    reply = guest.send("/settings/", {"board": board})
    assert text(reply, "#settings-note") == "Saved. Hard mode is now off in 2 unfinished games."
    assert hard_editions() == set()
