"""Joining a set, coming back with a PIN, and the owner's changes to a pupil."""

import secrets
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import cache, nicknames, stats
from games.sets.editing import lock, open_pins, release_unplayed
from games.sets.models import MAX_PUPILS, PIN_LENGTH, Pupil, WordSet

FREE_TRIES = 5
"""After this many wrong PINs a pupil is locked out for a minute. Each further one doubles that."""
SHARED_TRIES = 3
"""How many of Sam 2's tries can be spent as plain "Sam". It is too few to lock Sam 2 out."""


class SetIsFull(Exception):
    pass


class WrongPin(Exception):
    pass


class PupilIsLocked(Exception):
    """Too many wrong PINs were tried. The lock ends in time, or when the PIN is reset."""


def called(word_set: WordSet, name: str) -> list[Pupil]:
    """The pupils who might type this name, starting with the one who is shown under it.

    The second Sam may type "Sam" or "Sam 2".
    """
    pupils = word_set.pupils.order_by("pk")
    found = [pupil for pupil in pupils if nicknames.is_taken(name, [pupil.name, pupil.label])]
    return sorted(found, key=lambda pupil: not nicknames.are_same(name, pupil.label))


@transaction.atomic
def join(word_set: WordSet, name: str, *, small_letters: bool = False) -> Pupil:
    """Add a pupil, with a number after the name if it is taken. Raises SetIsFull."""
    lock(word_set)
    if word_set.pupils.count() >= MAX_PUPILS:
        raise SetIsFull
    player = Player.objects.create(small_letters=small_letters)
    pupil = Pupil(word_set=word_set, player=player, pin=_unused_pin(word_set))
    _give_name(pupil, name)
    pupil.save()
    _forget_pins(word_set)
    return pupil


def come_back(word_set: WordSet, name: str, pin: str) -> Pupil:
    """Return the pupil with this name and PIN. Raises WrongPin or PupilIsLocked.

    A wrong PIN counts against every pupil on whom it was tried, so a shared name gives no extra
    guesses. It can lock out only the first of them.
    """
    with transaction.atomic():
        lock(word_set)  # so that PINs sent at once are still counted one by one
        namesakes = called(word_set, name)
        tried = [pupil for pupil in namesakes[:1] if not pupil.is_locked]
        tried += [pupil for pupil in namesakes[1:] if pupil.wrong_pins < SHARED_TRIES]
        for pupil in tried:
            if secrets.compare_digest(pupil.pin.encode(), pin.encode()):
                Pupil.objects.filter(pk=pupil.pk).update(wrong_pins=0, locked_until=None)
                return pupil
        for pupil in tried:
            _count_wrong_pin(pupil)
    raise PupilIsLocked if namesakes and namesakes[0].is_locked else WrongPin


@transaction.atomic
def rename(pupil: Pupil, name: str) -> None:
    """Change a pupil's name, which is also the name that they type with their PIN."""
    lock(pupil.word_set)
    _give_name(pupil, name)
    Pupil.objects.filter(pk=pupil.pk).update(name=pupil.name, number=pupil.number)


@transaction.atomic
def reset_pin(pupil: Pupil) -> None:
    """Give a pupil a new PIN, and unlock them. Every device must then ask for the new PIN."""
    lock(pupil.word_set)
    pupil.pin, pupil.wrong_pins, pupil.locked_until = _unused_pin(pupil.word_set), 0, None
    Pupil.objects.filter(pk=pupil.pk).update(pin=pupil.pin, wrong_pins=0, locked_until=None)
    _forget_pins(pupil.word_set)


@transaction.atomic
def remove(pupil: Pupil) -> None:
    """Delete a pupil, with their games and hints."""
    lock(pupil.word_set)
    Player.objects.filter(pk__in=stats.lock(pupil.player_id)).delete()
    release_unplayed(pupil.word_set)


def _forget_pins(word_set: WordSet) -> None:
    cache.discard(open_pins, word_set.invite_code)


def _give_name(pupil: Pupil, name: str) -> None:
    taken = [other.label for other in pupil.word_set.pupils.all() if other != pupil]
    pupil.name = name
    for number in count(1):
        pupil.number = number
        if not nicknames.is_taken(pupil.label, taken):
            return


def _unused_pin(word_set: WordSet) -> str:
    """Pick a PIN that is new to the set. None begins with 0, which a spreadsheet would drop."""
    taken = set(word_set.pupils.values_list("pin", flat=True))
    pins = map(str, range(10 ** (PIN_LENGTH - 1), 10**PIN_LENGTH))
    return secrets.choice([pin for pin in pins if pin not in taken])


def _count_wrong_pin(pupil: Pupil) -> None:
    pupil.wrong_pins += 1
    if pupil.wrong_pins >= FREE_TRIES:
        wait = timedelta(minutes=2 ** (pupil.wrong_pins - FREE_TRIES))
        pupil.locked_until = timezone.now() + wait
    Pupil.objects.filter(pk=pupil.pk).update(
        wrong_pins=pupil.wrong_pins, locked_until=pupil.locked_until
    )
