"""What happens at the same instant. SQLite takes these in turn, and PostgreSQL by its row locks."""

import contextlib
import threading
from datetime import timedelta

import pytest
from django.db import transaction

from accounts.models import Player, User
from games import challenges, play
from games.models import Challenge, Game, Round, Seat
from games.player_data.merge import merge
from games.player_data.records import erase
from games.rooms import matches, presence, records, seating
from games.rooms.refusals import RoomIsFull
from games.rules.state import Entry
from games.sets import editing
from tests.lists import MISSES
from tests.rooms.party import Party
from tests.threads import at_once, is_waited_for, needs_row_locks

pytestmark = pytest.mark.django_db(transaction=True)

WORD = Entry("shake", "shake")


def test_the_last_players_to_finish_at_once_end_the_round(classic, clock):
    party = Party(classic, clock, [f"Player {number}" for number in range(6)]).start()
    word, version = party.word, party.room.version

    def win(seat):
        presence.touch([seat.pk])
        matches.guess(seat, Round.objects.get(number=1), word)

    at_once(win, list(Seat.objects.all()))
    assert (party.state["phase"], party.state["version"]) == ("break", version + 6)
    assert all(racer.points > 600 for racer in party.racers.values())


def test_those_who_join_at_once_do_not_overfill_a_room_or_share_a_name(party, monkeypatch):
    monkeypatch.setattr(seating, "MAX_PLAYERS", 5)

    def join(player):
        with contextlib.suppress(RoomIsFull):
            seating.join(party.room, player, "Sam")

    at_once(join, [Player.objects.create() for _ in range(6)])
    assert list(party.racers) == ["Ann", "Ben", "Sam", "Sam 2", "Sam 3"]


def test_two_taps_on_start_make_one_match(party):
    at_once(matches.start, [Seat.objects.get(pk=party.host.pk) for _ in range(2)])
    assert (party.room.match, Round.objects.count()) == (1, 3)


def meet_a_guess(party, monkeypatch, action):
    """Run `action` once Ben's guess holds his game, and before it has taken the room."""
    submit, is_stored = play.submit, threading.Event()

    def submit_and_linger(*args, **kwargs):
        move = submit(*args, **kwargs)
        is_stored.set()
        assert is_waited_for()
        return move

    def act():
        is_stored.wait(30)
        action()

    monkeypatch.setattr(play, "submit", submit_and_linger)
    at_once(lambda each: each(), [act, lambda: party.play("Ben", MISSES[1])])


@pytest.fixture
def word_set(classic):
    return editing.create(owner=Player.objects.create(), name="One", language="en", words=[WORD])


@needs_row_locks
@pytest.mark.parametrize("earlier", [[], MISSES[:1]])
@pytest.mark.parametrize("deleted", ["set", "edition", "player", "account", "old room"])
def test_a_deletion_waits_for_a_guess_under_way(
    classic, word_set, clock, admin_client, monkeypatch, deleted, earlier
):
    ben = Player.objects.create(user=User.objects.create_user("ben"))
    party = Party(classic if deleted == "edition" else word_set, clock, ["Ann"], rounds=1)
    party.join("Ben", ben)
    party.start().play("Ben", *earlier)
    monkeypatch.setattr(records, "LIFETIME", timedelta(0))

    def in_the_admin(path):
        assert admin_client.post(f"/admin/{path}/delete/", {"post": "yes"}).status_code == 302

    deletions = {
        "set": lambda: editing.delete(word_set),
        "edition": lambda: in_the_admin(f"games/edition/{classic.pk}"),
        "player": lambda: erase(ben),
        "account": lambda: in_the_admin(f"accounts/user/{ben.user_id}"),
        "old room": records.delete_old_rooms,
    }
    meet_a_guess(party, monkeypatch, deletions[deleted])
    assert not Game.objects.exists()


@needs_row_locks
@pytest.mark.parametrize("earlier", [[], MISSES[:1]])
def test_signing_in_waits_for_a_guess_under_way_and_keeps_it(word_set, clock, monkeypatch, earlier):
    party = Party(word_set, clock, rounds=1).start()
    party.play("Ben", *earlier)
    account = Player.objects.create(user=User.objects.create_user("ben"))
    meet_a_guess(party, monkeypatch, lambda: merge(guest=party.seats["Ben"].player, player=account))
    assert account.games.get().turn_count == len(earlier) + 1
    assert account.seats.get().nickname == "Ben"


@needs_row_locks
def test_deleting_a_set_waits_for_its_rooms_host(word_set, clock):
    party, is_held = Party(word_set, clock, rounds=1), threading.Event()

    def lock_the_room():
        with transaction.atomic():
            seating.lock(party.host)
            is_held.set()
            assert is_waited_for()

    def delete():
        is_held.wait(30)
        editing.delete(word_set)

    at_once(lambda each: each(), [lock_the_room, delete])
    assert not Seat.objects.exists()


@needs_row_locks
def test_deleting_a_player_waits_for_the_deletion_of_a_challenge_that_they_play(classic):
    ann, ben, is_held = Player.objects.create(), Player.objects.create(), threading.Event()
    challenge = challenges.create(setter=ann, word_list=classic.word_list, word=WORD)
    play.submit(ben.pk, challenge, MISSES[0], enrol=lambda: ben)

    def delete_the_challenge():
        with transaction.atomic():
            Challenge.objects.select_for_update().get()
            is_held.set()
            assert is_waited_for()
            challenges.delete(challenge)

    def delete_ben():
        is_held.wait(30)
        erase(ben)

    at_once(lambda each: each(), [delete_the_challenge, delete_ben])
    assert list(Player.objects.all()) == [ann]
