"""Tracks who is connected. Marking some players as present also marks silent ones as away."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.rooms.matches import end_round_if_all_finished
from games.rooms.models import Room, Seat

TOUCH_EVERY = timedelta(seconds=15)
AWAY_AFTER = timedelta(seconds=60)


def touch(seat_ids: Collection[int]) -> None:
    """Mark these players as present. Call it about every TOUCH_EVERY while they are connected."""
    now = timezone.now()
    cutoff = now - AWAY_AFTER
    seats = Seat.objects.filter(pk__in=seat_ids)
    # A player who has only just come back marks nobody as away: the server may have been down.
    watched = set(seats.filter(seen_at__gte=cutoff).values_list("room", flat=True))
    with transaction.atomic():
        # A seat that another transaction holds is being heard from anyway.
        free = seats.select_for_update(no_key=True, skip_locked=True)
        Seat.objects.filter(pk__in=free.values("pk")).update(seen_at=now)
    back = Q(pk__in=seat_ids, is_away=True)
    gone = Q(room__in=watched, is_away=False, seen_at__lt=cutoff)
    changed = Seat.objects.taken().filter(back | gone)
    for room_id in set(changed.values_list("room", flat=True)):
        with transaction.atomic():
            rooms = Room.objects.filter(pk=room_id)
            if rooms.mark_changed():
                Seat.objects.filter(gone, room=room_id).update(is_away=True)
                Seat.objects.filter(back, room=room_id).update(is_away=False)
                end_round_if_all_finished(rooms.get())


def touch_if_due(seat: Seat) -> None:
    """Mark a request's player as present, unless a stream or a request has lately done so."""
    if seat.is_away or timezone.now() - seat.seen_at >= 2 * TOUCH_EVERY:
        touch([seat.pk])
        seat.is_away = False
