"""The check in tests/locks.py, which every other test runs under."""

import pytest
from django.db import transaction

from accounts.models import Player
from games.leagues.models import League
from games.locking import lock
from games.models import Game
from games.rooms.models import Room
from games.sets.models import WordSet
from tests.threads import at_once

pytestmark = pytest.mark.django_db


@transaction.atomic
def lock_in_turn(*models):
    for model in models:
        lock(model.objects.all())


def test_a_wrong_order_is_a_fault_that_names_the_code(lock_order_faults):
    lock_in_turn(League, Player)
    fault = lock_order_faults.pop()
    assert fault.startswith("Player was locked after League.")
    assert "in lock_in_turn" in fault


def test_an_update_is_a_lock(lock_order_faults):
    with transaction.atomic():
        Room.objects.mark_changed()
        Game(pk=1).save_turn(0)
    assert lock_order_faults.pop().startswith("Game was locked after Room.")


def test_a_nested_block_belongs_to_the_same_transaction(lock_order_faults):
    with transaction.atomic():
        lock_in_turn(League)
        lock_in_turn(Player)
    assert lock_order_faults.pop().startswith("Player was locked after League.")


@pytest.mark.django_db(transaction=True)
def test_other_threads_are_watched(lock_order_faults):
    at_once(lambda models: lock_in_turn(*models), [(League, Player)])
    assert lock_order_faults.pop().startswith("Player was locked after League.")


def test_each_transaction_starts_afresh(lock_order_faults):
    lock_in_turn(Room)
    lock_in_turn(Player, League)
    assert lock_order_faults == []


def test_a_second_lock_and_a_listed_exception_are_allowed(lock_order_faults):
    lock_in_turn(Player, League, Player)
    lock_in_turn(WordSet, Player)
    assert lock_order_faults == []
