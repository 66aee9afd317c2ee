from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from games import housekeeping
from games.models import Game, Puzzle, Room, Seat
from games.player_data import merge, records
from games.rooms import live, matches, presence, seating
from games.rooms.refusals import (
    NotInPlay,
    NotTheHost,
    RoomIsFull,
    RoomIsLocked,
    TooManyWatchers,
    WasRemoved,
)
from games.rules.state import Entry
from games.sets import editing
from tests.rooms.party import Party


def stay(party, *names, seconds=75):
    """These players stay connected for so long, and nobody else does."""
    for _ in range(0, seconds, 15):
        party.move_to(timezone.now() + timedelta(seconds=15))
        presence.touch([party.seats[name].pk for name in names])


@pytest.fixture
def word_set(classic):
    words = [Entry("cat", "cat", "It purrs"), Entry("horse", "horse")]
    return editing.create(owner=Player.objects.create(), name="Pets", language="en", words=words)


def test_a_latecomer_plays_the_round_under_way(party):
    party.start().join("Cy")
    party.play("Cy", party.word)
    assert party.racers["Cy"].rank == 1


def test_namesakes_are_numbered(party):
    assert party.join("ann").nickname == "ann 2"
    party.join("x" * 24)
    assert party.join("X" * 24).nickname == "X" * 22 + " 2"


def test_the_101st_player_is_refused(party):
    players = Player.objects.bulk_create(Player() for _ in range(97))
    Seat.objects.bulk_create(Seat(room=party.host.room, player=each) for each in players)
    party.join("Last")
    with pytest.raises(RoomIsFull):
        party.join("Late")


def test_a_locked_room_keeps_its_people_and_takes_no_more(party):
    seating.lock(party.host)
    assert party.join("Ben", party.seats["Ben"].player).nickname == "Ben"
    with pytest.raises(RoomIsLocked):
        party.join("Cy")
    seating.lock(party.host, is_locked=False)
    assert party.join("Cy").pk in live.snapshot(party.room.pk).state.present


def test_a_removed_player_is_not_waited_for_and_cannot_come_back(party):
    ben = party.seats["Ben"]
    party.start().play("Ann", party.word)
    seating.remove(party.host, ben.pk)
    assert party.state["phase"] == "break"
    assert list(live.snapshot(party.room.pk).state.present) == [party.host.pk]
    with pytest.raises(WasRemoved):
        party.join("Benny", ben.player)


def test_a_removal_is_undone_with_its_points_even_in_a_locked_room(party):
    ben = party.seats["Ben"]
    party.start().play("Ben", party.word)
    seating.remove(party.host, ben.pk)
    party.join("Ben")
    seating.lock(party.host)
    assert seating.let_back_in(party.host, ben.pk).nickname == "Ben 2"
    assert seating.let_back_in(party.host, ben.pk) is None
    assert party.racers["Ben 2"].points > 600


def test_watchers_have_a_limit_of_their_own(party, monkeypatch):
    monkeypatch.setattr(seating, "MAX_WATCHERS", 1)
    for _ in range(2):
        seating.set_playing(party.host, is_playing=False)
    with pytest.raises(TooManyWatchers):
        seating.set_playing(party.seats["Ben"], is_playing=False)


def test_only_the_host_removes_and_locks(party):
    with pytest.raises(NotTheHost):
        seating.remove(party.seats["Ben"], party.host.pk)
    with pytest.raises(NotTheHost):
        seating.lock(party.seats["Ben"])


def test_a_host_who_leaves_comes_back_as_a_player_with_their_points(party):
    party.start().play("Ann", party.word)
    seating.leave(party.host)
    party.join("Ann", party.host.player)
    assert party.state["host"] == party.seats["Ben"].pk
    assert party.racers["Ann"].points > 600


def test_another_stands_in_while_the_host_is_away_but_cannot_remove_anyone(party):
    cy = party.join("Cy")
    ben, version = party.seats["Ben"], party.room.version
    stay(party, "Ben", "Cy")
    assert party.state["host"] == ben.pk
    assert party.room.version == version + 1
    with pytest.raises(NotTheHost):
        seating.remove(ben, party.host.pk)
    for act in (seating.remove, seating.let_back_in):
        with pytest.raises(NotTheHost):
            act(ben, cy.pk)
    with pytest.raises(NotTheHost):
        seating.lock(ben)
    matches.start(ben)
    presence.touch([party.host.pk])
    assert party.state["host"] == party.host.pk


def test_a_round_waits_a_minute_for_someone_who_has_gone(party):
    party.start().play("Ann", party.word)
    stay(party, "Ann", seconds=45)
    assert party.state["phase"] == "playing"
    stay(party, "Ann", seconds=15)
    assert party.state["phase"] == "break"


def test_the_first_one_back_after_an_outage_ends_nobodys_round(party):
    party.start().play("Ann", party.word)
    party.move_to(timezone.now() + timedelta(seconds=90))
    presence.touch([party.host.pk])
    assert party.state["phase"] == "playing"


def test_a_sets_owner_cannot_score_even_once_another_is_host(word_set, clock):
    party = Party(word_set, clock)
    owner = party.join("Miss", word_set.owner)
    seating.set_playing(owner, is_playing=True)
    with pytest.raises(NotInPlay):
        party.start().play("Miss", party.word)
    assert party.racers["Miss"].status == "watching"
    assert party.state["rounds"] == 2


def test_signing_in_as_the_sets_owner_ends_a_players_scoring(word_set, clock):
    party = Party(word_set, clock).start()
    party.play("Ben", party.word)
    merge.merge(guest=party.seats["Ben"].player, player=word_set.owner)
    assert (party.racers["Ben"].status, party.racers["Ben"].points) == ("watching", 0)


def test_two_seats_merge_into_the_older_with_the_board_and_points(party):
    party.join("Cy")
    party.start().play("Ben", party.word)
    merge.merge(guest=party.host.player, player=party.seats["Ben"].player)
    assert party.state["host"] == party.host.pk
    assert [(name, racer.marks) for name, racer in party.racers.items()] == [
        ("Ann", "GGGGG"),
        ("Cy", ""),
    ]
    assert party.racers["Ann"].points > 600


def test_deleting_a_players_data_takes_their_name_off_the_screens(party):
    party.start().play("Ann", "slows")
    version = party.room.version
    assert records.export(party.host.player)["rooms"][0]["nickname"] == "Ann"
    records.erase(party.host.player)
    assert list(party.racers) == ["Ben"]
    assert party.room.version > version


def test_a_room_goes_after_a_day_with_its_puzzles_and_games(party):
    party.start().play("Ann", "slows")
    housekeeping.clear_out()
    assert Game.objects.exists()
    party.clock("2026-06-11 12:01")
    assert live.snapshot(party.host.room_id) is None
    housekeeping.clear_out()
    assert [model.objects.count() for model in (Room, Seat, Puzzle, Game)] == [0, 0, 0, 0]


def test_deleting_a_set_leaves_none_of_its_words_in_a_room(word_set, clock):
    party = Party(word_set, clock).start()
    party.play("Ben", party.word)
    records.erase(word_set.owner)
    assert [model.objects.count() for model in (Room, Puzzle, Game)] == [0, 0, 0]
