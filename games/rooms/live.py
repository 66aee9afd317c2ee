"""A room's state, as its event streams and their polling send it."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Self

from games.rooms import state
from games.rooms.models import LIFETIME, Room


@dataclass(frozen=True)
class Snapshot:
    """A room's whole public state, the same for every viewer."""

    version: int
    data: str
    """JSON, on one line. Its `now` may be old: a page goes by the latest that it has seen."""
    changes_at: datetime
    """When the clock alone next changes the state, or else ends the room."""
    seats: frozenset[int]
    """The ids of those who may still watch."""

    @cached_property
    def event(self) -> bytes:
        return f"data: {self.data}\n\n".encode()

    def is_after(self, other: Self) -> bool:
        return (self.version, self.changes_at) > (other.version, other.changes_at)


def versions(room_ids: Collection[int]) -> dict[int, int]:
    """Each room's version, in one query. A deleted room is left out."""
    return dict(Room.objects.filter(pk__in=room_ids).values_list("pk", "version"))


def snapshot(room_id: int) -> Snapshot | None:
    """The room's snapshot, or None if the room has gone."""
    return snapshots([room_id]).get(room_id)


def snapshots(room_ids: Collection[int]) -> dict[int, Snapshot]:
    """Each room's snapshot, in four queries. A room that has gone is left out."""
    rooms = list(Room.objects.current().filter(pk__in=room_ids))
    states = zip(rooms, state.read_all(rooms), strict=True)
    return {room.pk: _snapshot(room, public) for room, public in states}


def snapshot_of(room: Room) -> Snapshot:
    return _snapshot(room, state.read(room))


def _snapshot(room: Room, public: state.State) -> Snapshot:
    """The state is read after the room, so it is never older than the version says."""
    stage = public.stage
    data = {
        "version": room.version,
        "now": milliseconds(public.now),
        "phase": stage.phase,
        "stage": stage.key,
        "round": stage.round.number if stage.round else 0,
        "rounds": public.round_count,
        "until": milliseconds(stage.until) if stage.until else None,
        "locked": room.is_locked,
        "host": public.host_id,
        "players": public.racers,
    }
    expiry = room.created_at + LIFETIME
    return Snapshot(
        version=room.version,
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")),
        changes_at=min(stage.until or expiry, expiry),
        seats=frozenset(racer.id for racer in public.racers),
    )


def milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)
