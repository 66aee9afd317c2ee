"""Reads rooms for their event streams, and gives the JSON of `events/` and `state/`."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from games.rooms.models import Room
from games.rooms.state import State, read_all


@dataclass(frozen=True)
class Snapshot:
    """A room's whole public state, the same for every viewer."""

    state: State

    @property
    def changes_at(self) -> datetime:
        return self.state.changes_at

    @cached_property
    def data(self) -> str:
        """JSON, on one line. Its `now` is when the state was read."""
        state, stage = self.state, self.state.stage
        data = {
            "version": state.version,
            "now": milliseconds(state.now),
            "phase": stage.phase,
            "stage": stage.key,
            "round": stage.round.number if stage.round else 0,
            "rounds": state.round_count,
            "until": milliseconds(stage.until) if stage.until else None,
            "locked": state.is_locked,
            "host": state.runner_id,
            "players": state.racers,
        }
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"))

    @cached_property
    def event(self) -> bytes:
        return f"data: {self.data}\n\n".encode()


def versions(room_ids: Collection[int]) -> dict[int, int]:
    """Each room's version, in one query. A deleted room is left out."""
    return dict(Room.objects.filter(pk__in=room_ids).values_list("pk", "version"))


def snapshot(room_id: int) -> Snapshot | None:
    """The room's snapshot, or None if the room has gone."""
    return snapshots([room_id]).get(room_id)


def snapshots(room_ids: Collection[int]) -> dict[int, Snapshot]:
    """Each room's snapshot, in four queries. A room that has gone is left out."""
    rooms = list(Room.objects.current().filter(pk__in=room_ids))
    return {room.pk: Snapshot(state) for room, state in zip(rooms, read_all(rooms), strict=True)}


def milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)
