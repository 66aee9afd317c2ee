"""Live rooms, where everyone races the same word. Change one through `games.rooms`."""

from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.locking import lock
from games.models.codes import new_code
from games.models.games import MAX_NICKNAME_LENGTH, Game
from games.models.puzzles import Edition, Puzzle
from games.sets.models import WordSet

MAX_PLAYERS = 100
MAX_WATCHERS = 20
MAX_ROUNDS = 10
DEFAULT_ROUNDS = 3
DEFAULT_SECONDS = 180
LIFETIME = timedelta(days=1)
OVERTIME = timedelta(seconds=1)
"""How long a round's table waits for another guess that arrived in time and is still queued."""


def with_their_puzzles(collector: Any, field: Any, rounds: Any, using: str) -> None:
    """An `on_delete` that also deletes the rounds' puzzles, and so their games."""
    collector.collect(Puzzle.objects.filter(round__in=rounds), fail_on_restricted=False)


class RoomQuerySet(models.QuerySet["Room"]):
    def current(self) -> Self:
        """The rooms under a day old. Older ones count as gone before a job deletes them."""
        return self.filter(created_at__gt=timezone.now() - LIFETIME)

    def joined_by(self, player_id: int | None) -> Self:
        """The current rooms in which a player has a seat, the newest first."""
        seats = Seat.objects.taken().filter(player=player_id or 0)
        return self.current().filter(seats__in=seats).order_by("-pk")

    def mark_changed(self) -> int:
        """Raise the rooms' versions, which updates their pages and locks the rows."""
        return self.update(version=models.F("version") + 1)

    def hold_for_deletion(self) -> None:
        """Wait for the guesses and arrivals under way, by locking in the order that they do."""
        puzzles = Puzzle.objects.filter(round__room__in=self)
        for rows in (puzzles, Game.objects.filter(puzzle__in=puzzles), self):
            lock(rows)


class Room(models.Model):
    """A group that races the same words, which come from an edition or a word set."""

    code = models.CharField(max_length=24, unique=True, default=new_code)
    short_code = models.CharField(max_length=8, unique=True, help_text="Typed at /join/.")
    screen_code = models.CharField(
        max_length=24, default=new_code, help_text="Lets a big screen watch with no seat."
    )
    edition = models.ForeignKey(Edition, models.CASCADE, null=True, related_name="rooms")
    word_set = models.ForeignKey(WordSet, models.CASCADE, null=True, related_name="rooms")
    round_count = models.PositiveSmallIntegerField(default=DEFAULT_ROUNDS)
    seconds = models.PositiveSmallIntegerField(default=DEFAULT_SECONDS, help_text="For a round.")
    match = models.PositiveIntegerField(default=0, help_text="How many have been started.")
    is_locked = models.BooleanField(default=False)
    version = models.PositiveIntegerField(
        default=0, help_text="Raised by every change that a screen should show."
    )
    created_at = models.DateTimeField(default=timezone.now)

    objects = RoomQuerySet.as_manager()

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return self.short_code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    def get_invite_url(self) -> str:
        return reverse("join_room", args=[self.code])

    def match_rounds(self) -> "models.QuerySet[Round]":
        return self.rounds.filter(match=self.match)


class Round(models.Model):
    """One word of a match. All are timed at its start, and moved up when one ends early."""

    room = models.ForeignKey(Room, with_their_puzzles, related_name="rounds", db_index=False)
    match = models.PositiveIntegerField()
    number = models.PositiveSmallIntegerField(help_text="From 1, in its match.")
    puzzle = models.OneToOneField(Puzzle, models.CASCADE, related_name="round")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    overtime = models.DurationField(
        default=OVERTIME, help_text="How long after its end the queued guesses are waited for."
    )

    class Meta:
        app_label = "games"
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["room", "match", "number"], name="a_round_once")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def is_over(self) -> bool:
        """Whether time is up. Until then the word is secret, even from a player out of tries."""
        return self.ends_at <= timezone.now()

    @property
    def final_at(self) -> datetime:
        """When its table is shown."""
        overtime: timedelta = self.overtime
        return self.ends_at + overtime


class SeatQuerySet(models.QuerySet["Seat"]):
    def taken(self) -> Self:
        """The seats of those who are in the room now, in the order that they joined."""
        return self.filter(status=Seat.Status.TAKEN).order_by("joined_at", "pk")

    def host(self) -> "Seat | None":
        """Whoever has been here longest. While they are away, the next stands in."""
        return self.taken().order_by("is_away", "joined_at", "pk").first()


class Seat(models.Model):
    """A player's membership of a room. Pages name a player by its id, never by their own."""

    class Status(models.TextChoices):
        TAKEN = "taken"
        LEFT = "left"
        REMOVED = "removed"

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    nickname = models.CharField(max_length=MAX_NICKNAME_LENGTH)
    status = models.CharField(max_length=8, choices=Status, default=Status.TAKEN)
    is_playing = models.BooleanField(default=True, help_text="A host may only run the room.")
    is_away = models.BooleanField(default=False, help_text="Not heard from for a while.")
    points = models.JSONField(default=dict, help_text="In this match, by the round's number.")
    in_result = models.BooleanField(
        null=True, help_text="Whether the finished match ranks it. If null, it does while it plays."
    )
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    objects = SeatQuerySet.as_manager()

    class Meta:
        app_label = "games"
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="a_seat_once")]

    def __str__(self) -> str:
        return self.nickname


@receiver(pre_delete, sender=Seat)
def _tell_the_room(instance: Seat, **kwargs: Any) -> None:
    """Take a deleted player's name off the others' pages."""
    Room.objects.filter(pk=instance.room_id).mark_changed()
