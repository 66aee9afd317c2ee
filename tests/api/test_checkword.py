import pytest

from games.models import Game
from tests.visitor import Visitor, board

pytestmark = pytest.mark.usefixtures("puzzle")


def check(visitor, body, **headers):
    return visitor.post("/checkword", body, "application/json", headers=headers)


def test_it_plays_in_the_callers_game_without_a_csrf_token():
    caller = Visitor(enforce_csrf_checks=True)
    response = check(caller, {"word": "cecum"}, Origin="http://testserver")
    assert response.json() == ["correct", "absent", "present", "absent", "absent"]
    assert board(caller.get("/")) == ["cecum G-Y--"]


def test_it_takes_a_zone_or_a_date(guest, pin):
    pin("knoll", "2026-06-11"), pin("shake", "2026-06-01")
    assert check(guest, {"word": "knoll", "tz": "Pacific/Kiritimati"}).json() == ["correct"] * 5
    assert check(guest, {"word": "shake", "date": "2026-06-01"}).json() == ["correct"] * 5


def test_a_date_in_the_query_costs_todays_game_no_try(guest, pin):
    past = pin("shake", "2026-06-01")
    guest.post("/checkword?date=2026-06-01", {"word": "crane"}, "application/json")
    assert Game.objects.get().puzzle == past


def test_a_turn_makes_it_safe_to_repeat(guest):
    assert check(guest, {"word": "crane", "turn": 0}).json()[0] == "correct"
    assert check(guest, {"word": "crane", "turn": 0}).json()[0] == "correct"
    assert Game.objects.get().turn_count == 1


def test_a_finished_game_takes_no_more(guest):
    check(guest, {"word": "cynic"})
    assert check(guest, {"word": "crane"}).json()["error"] == "game_over"


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"word": "xxxxx"}, 422, "unknown_word"),
        ({"word": "cra"}, 422, "too_short"),
        ({"word": "cra\0e"}, 422, "invalid_character"),
        ('{"word": "cra\\ud800e"}', 422, "invalid_character"),
        ({"word": "crane", "turn": 3}, 409, "stale_turn"),
        ({"word": "crane", "turn": -1}, 409, "stale_turn"),
        ({"word": "crane", "date": "2026-06-12"}, 404, "no_puzzle"),
        ({"word": "crane", "date": "soon"}, 400, "bad_request"),
        ({"word": "crane", "date": 5}, 400, "bad_request"),
        ({"word": "crane", "tz": ["UTC"]}, 400, "bad_request"),
        ({"word": "crane", "turn": True}, 400, "bad_request"),
        ({"word": 5}, 400, "bad_request"),
        (["crane"], 400, "bad_request"),
        ("{", 400, "bad_request"),
        (b"\xff\xfe\xfd", 400, "bad_request"),
        pytest.param("[" * 5000, 400, "bad_request", id="nested"),
    ],
)
def test_errors_have_a_code_and_a_message(guest, body, status, code):
    response = check(guest, body)
    assert (response.status_code, response.json()["error"]) == (status, code)
    assert response.json()["message"]
    assert not Game.objects.exists()


def test_other_methods_types_and_origins_are_refused(guest):
    assert guest.get("/checkword").status_code == 405
    assert guest.post("/checkword", '{"word": "crane"}', "text/plain").status_code == 415
    for origin in ["https://elsewhere.example", "null"]:
        assert check(guest, {"word": "crane"}, Origin=origin).status_code == 403
    assert not Game.objects.exists()


def test_a_body_of_unknown_length_is_refused_as_that(guest, puzzle):
    chunked = {"Transfer-Encoding": "chunked"}
    response = guest.post("/checkword", {"word": "crane"}, "application/json", headers=chunked)
    assert (response.status_code, response.json()["error"]) == (411, "length_required")


def test_another_edition_is_refused_and_costs_classic_no_try(guest):
    in_query = guest.post("/checkword?edition=duo", {"word": "crane"}, "application/json")
    for response in [in_query, check(guest, {"word": "crane", "edition": "duo"})]:
        assert (response.status_code, response.json()["error"]) == (400, "bad_request")
        assert "/api/games/" in response.json()["message"]
    assert not Game.objects.exists()
    assert check(guest, {"word": "crane", "edition": "Classic"}).status_code == 200
