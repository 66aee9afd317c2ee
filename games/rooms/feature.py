from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from games.features import Feature, PlayerRows
from games.locking import lock
from games.models import Edition, Puzzle
from games.rooms import moderation, records, session
from games.rooms.models import Room, Seat
from games.sets.models import WordSet
from games.sets.signals import deleting_set


def _dropped(guest: Player, player: Player) -> list[str]:
    shared = guest.seats.taken().filter(room__in=player.seats.taken().values("room"))
    return (
        [_("You were in the same live room twice, so one entry was removed.")]
        if shared.exists()
        else []
    )


def _destroyed(player: Player) -> list[str]:
    return [_("Your nicknames and points in live rooms")] if player.seats.exists() else []


class Rooms(Feature):
    name = "rooms"
    player_rows = [
        PlayerRows(
            model=Seat,
            merge=records.move_seats,
            merges_after_games=True,
            merge_drops=_dropped,
            deletion_destroys=_destroyed,
            export_as="rooms",
            export=records.export,
        )
    ]
    reportable = {"seat": moderation.NICKNAME}
    joinable = Room.objects.all()

    def before_deleting_player(self, player: Player) -> None:
        """Lock the player's games before their rooms, as a guess does, to avoid a deadlock."""
        lock(player.games.filter(puzzle__source=Puzzle.Source.ROOM))

    def before_deleting_edition(self, edition: Edition) -> None:
        Room.objects.filter(edition=edition).hold_for_deletion()

    def clear_out(self) -> None:
        records.delete_old_rooms()

    def who_url(self, request: HttpRequest, joined: Room) -> str | None:
        return reverse("room_who", args=[joined.code]) if session.seats(request, joined) else None

    def friends_card(self, player_id: int) -> dict[str, Any]:
        return {"rooms": Room.objects.joined_by(player_id)}

    def hides_answer(self, puzzle: Puzzle) -> bool:
        """Others are still looking for a round's word until the round is over."""
        return puzzle.source == Puzzle.Source.ROOM and not puzzle.round.is_over


feature = Rooms()


@receiver(deleting_set)
def _lock_rooms_of_set(*, word_set: WordSet, **signal: Any) -> None:
    Room.objects.filter(word_set=word_set).hold_for_deletion()
