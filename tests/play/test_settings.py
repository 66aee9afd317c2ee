import pytest

from accounts.models import Player
from games.models import Game
from tests.visitor import parse, text

pytestmark = pytest.mark.usefixtures("puzzle")


@pytest.mark.parametrize(
    ("answer", "first", "second", "message"),
    [
        ("cynic", "cecum", "candy", "Hard mode: use C 2 times"),
        ("knoll", "alley", "slows", "Hard mode: use L 2 times"),
        ("cynic", "crane", "boost", "Hard mode: letter 1 must be C"),
        ("cynic", "crane", "cecum", "Hard mode: use the letter N"),
    ],
)
def test_hard_mode_names_the_rule_broken(guest, pin, answer, first, second, message):
    pin(answer)
    guest.post("/settings/", {"hard_mode": "on"})
    guest.play(first)
    response = guest.guess(second)
    assert (response.status_code, text(response, "#status")) == (422, message)
    assert Game.objects.get().turn_count == 1


def test_a_hard_game_shares_with_a_star_that_outlasts_the_setting(guest):
    guest.post("/settings/", {"hard_mode": "on"})
    guest.play("cynic")
    guest.post("/settings/", {})
    assert text(guest.get("/"), "#share-text").startswith("Soldle #161 1/6*\n")


def test_a_game_can_leave_hard_mode_but_not_return(guest):
    guest.post("/settings/", {"hard_mode": "on"})
    guest.play("crane")
    guest.post("/settings/", {})
    assert "begins with your next" in guest.send("/settings/", {"hard_mode": "on"}).text
    assert text(guest.play("boost", "cynic"), "#share-text").startswith("Soldle #161 3/6\n")


@pytest.mark.parametrize(
    ("settings_sent", "row"),
    [({"theme": "dark"}, "🟩⬛⬛🟨⬛"), ({"theme": "light", "high_contrast": "on"}, "🟧⬜⬜🟦⬜")],
)
def test_the_grid_follows_the_theme(guest, settings_sent, row):
    guest.post("/settings/", settings_sent)
    assert text(guest.play("crane", "cynic"), "#share-text").splitlines()[2] == row


def test_the_theme_is_in_the_page_itself_so_nothing_flashes(guest):
    guest.post("/settings/", {"theme": "dark", "high_contrast": "on"})
    root = parse(guest.get("/settings/")).html
    assert (root["data-theme"], root.has_attr("data-high-contrast")) == ("dark", True)


def test_an_unknown_theme_is_refused(guest):
    response = guest.post("/settings/", {"theme": "neon"})
    assert response.status_code == 422
    assert text(response, "#settings-note") == "Choose one of the themes shown."
    assert not Player.objects.exists()


def test_a_stale_settings_page_saves_only_what_was_changed_on_it(guest):
    guest.post("/settings/", {"theme": "light"})
    save = guest.drawn("/settings/")
    guest.post("/settings/", {"theme": "dark", "hard_mode": "on", "language": "fr"})
    save(high_contrast="on")
    saved = Player.objects.values_list("theme", "hard_mode", "language", "high_contrast").get()
    assert saved == ("dark", True, "fr", True)


def test_a_setting_can_be_turned_on_and_off_again_in_one_dialog(guest):
    shown = parse(guest.get("/settings/")).select_one("#settings-shown")["value"]
    for sent in [{"hard_mode": "on"}, {}]:
        reply = guest.send("/settings/", sent | {"shown": shown})
        shown = parse(reply).select_one("#settings-shown")["value"]
        assert Player.objects.get().hard_mode == bool(sent)
