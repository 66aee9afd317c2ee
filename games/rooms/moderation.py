"""What can be reported in a room, and how an admin changes it."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games import nicknames
from games.features import TextKind
from games.locking import lock
from games.models.games import MAX_NICKNAME_LENGTH
from games.moderation.neutral_names import neutral_nickname
from games.rooms.models import Room, Seat


@transaction.atomic
def _rename(seat: Seat, nickname: str) -> None:
    Room.objects.filter(pk=seat.room_id).mark_changed()
    others = seat.room.seats.taken().exclude(pk=seat.pk)
    if nicknames.is_taken(nickname, others.values_list("nickname", flat=True)):
        raise ValidationError("Someone in this room already has that nickname.")
    Seat.objects.filter(pk=seat.pk).update(nickname=nickname)


@transaction.atomic
def _remove_nickname(seat: Seat) -> None:
    lock(Room.objects.filter(pk=seat.room_id))
    taken = seat.room.seats.values_list("nickname", flat=True)
    _rename(seat, neutral_nickname(seat.player, taken))


NICKNAME = TextKind(
    label=_("Nickname"),
    rows=Seat.objects.select_related("room"),
    text=lambda seat: seat.nickname,
    author=lambda seat: seat.player_id,
    location=lambda seat: f"In the live room {seat.room}",
    rename=_rename,
    max_length=MAX_NICKNAME_LENGTH,
    remove=_remove_nickname,
    removal="The player gets a neutral nickname, and keeps their seat and points.",
)
