"""A player's seats: moving them to an account, downloading them, and clearing rooms out."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.rooms.locking import change
from games.rooms.models import LIFETIME, Room, Seat


def move_seats(guest: Player, player: Player) -> None:
    """Give a guest's seats to the player. Of two in a room, keep the older, and any removal."""
    for seat in guest.seats.select_related("room").order_by("room"):
        change(seat.room)
        both = seat.room.seats.filter(player__in=[guest, player])
        kept, *dropped = sorted(
            both, key=lambda each: (each.status == Seat.Status.LEFT, each.joined_at)
        )
        for other in dropped:
            kept.points = other.points | kept.points
            kept.in_result = kept.in_result or other.in_result
            if other.status == Seat.Status.REMOVED:
                kept.status = other.status
            other.delete()
        kept.player = player
        kept.save()
    # One of the two may own a room's set, and so know the words that the other was playing.
    spoiled = player.seats.filter(room__word_set__owner__in=[guest, player], is_playing=True)
    Room.objects.filter(pk__in=spoiled.values("room")).mark_changed()
    spoiled.update(is_playing=False, points={}, in_result=None)


def export(player: Player) -> list[dict[str, Any]]:
    """The player's seats, without the rooms' codes, which would let the file's reader in."""
    seats = player.seats.order_by("joined_at")
    return [
        dict(row) for row in seats.values("nickname", "status", "points", "joined_at", "seen_at")
    ]


def delete_old_rooms() -> None:
    """Delete the rooms that are over a day old, with their nicknames and games."""
    for room in Room.objects.filter(created_at__lte=timezone.now() - LIFETIME):
        with transaction.atomic():
            Room.objects.filter(pk=room.pk).hold_for_deletion()
            room.delete()
