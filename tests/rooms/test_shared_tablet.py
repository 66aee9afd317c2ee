"""Two people in one room, on one browser."""

import pytest

from games.rooms import seating
from tests.visitor import Visitor, board, parse


@pytest.fixture
def tablet(party):
    """Cy joined on it, and then Di."""
    tablet, invite = Visitor(enforce_csrf_checks=True), party.room.get_invite_url()
    tablet.drawn(invite)(nickname="Cy")
    tablet.drawn(f"{invite}?another")(nickname="Di")
    return tablet


def seat_of(party, name):
    return party.room.seats.get(nickname=name)


def choose(tablet, party, name):
    who = tablet.drawn("/join/")(code=party.room.short_code)["Location"]
    return tablet.drawn(who, "#who-is-there")(seat=seat_of(party, name).pk)


def test_each_keeps_their_own_guesses_and_the_browser_keeps_its_player(party, tablet):
    url = party.start().room.get_absolute_url()
    party.seats["Di"] = seat_of(party, "Di")
    party.play("Di", "geese")
    choose(tablet, party, "Cy")
    assert board(tablet.get(url)) == []
    choose(tablet, party, "Di")
    assert [row.split()[0] for row in board(tablet.get(url))] == ["geese"]
    assert tablet.player_id == seat_of(party, "Cy").player_id


def test_a_form_drawn_for_one_does_not_act_for_the_other(party, tablet):
    leave = tablet.drawn(f"{party.room.get_absolute_url()}people/", "[action$='leave/']")
    choose(tablet, party, "Cy")
    leave()
    assert party.room.seats.taken().count() == 4


def test_only_the_browsers_own_people_can_be_chosen(party, tablet):
    page = choose(tablet, party, "Ann")
    names = [each.text for each in parse(page).select("#who-is-there bdi")]
    assert (page.status_code, names) == (200, ["Cy", "Di"])


def test_the_second_can_leave_and_come_back_to_the_same_seat(party, tablet):
    seat = seat_of(party, "Di")
    seating.leave(seat)
    tablet.drawn(party.room.get_invite_url())(nickname="Di")
    assert party.room.seats.taken().get(nickname="Di") == seat


def test_a_removed_player_cannot_come_back_as_someone_else(party, tablet):
    seating.remove(party.host, seat_of(party, "Di").pk)
    assert choose(tablet, party, "Cy")["Location"] == party.room.get_absolute_url()
    assert tablet.get(f"{party.room.get_invite_url()}?another").status_code == 403
