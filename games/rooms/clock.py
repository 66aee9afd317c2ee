"""Where a match has got to. It follows from the rounds' times, so no job has to move it on."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from games.rooms.models import Room, Round

COUNTDOWN = timedelta(seconds=5)
BREAK = timedelta(seconds=15)
"""From the end of one round to the start of the next."""


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    BREAK = "break"
    PODIUM = "podium"


class Stage(NamedTuple):
    phase: Phase
    round: Round | None = None
    """The one that is counted down to, being played, or just over."""
    until: datetime | None = None
    """What the pages count down to."""

    @property
    def changes_at(self) -> datetime | None:
        """When the clock alone will end this stage. A round's lasts through its overtime."""
        return self.round.final_at if self.round and self.phase == Phase.PLAYING else self.until

    @property
    def key(self) -> str:
        """A name for this stage, which no other stage of the room has."""
        return f"{self.phase}-{self.round.pk if self.round else 0}"


def stage_at(rounds: Sequence[Round], now: datetime) -> Stage:
    """The stage that a match is in at `now`, given its rounds in order."""
    previous = None
    for each in rounds:
        if now < each.starts_at:
            phase = Phase.BREAK if previous else Phase.COUNTDOWN
            return Stage(phase, previous or each, each.starts_at)
        if now < each.final_at:
            return Stage(Phase.PLAYING, each, each.ends_at)
        previous = each
    return Stage(Phase.PODIUM, previous) if previous else Stage(Phase.LOBBY)


def time_rounds(room: Room, rounds: Sequence[Round], first_start: datetime) -> None:
    """Give each round its whole time, with a break after it. Nothing is saved."""
    length = timedelta(seconds=room.seconds)
    for index, each in enumerate(rounds):
        each.starts_at = first_start + (length + BREAK) * index
        each.ends_at = each.starts_at + length
