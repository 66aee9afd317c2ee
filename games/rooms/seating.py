"""Opening a room, and who is in it."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.players import hold_player
from games import nicknames
from games.join import codes
from games.models import Edition
from games.rooms.locking import change, change_as_host
from games.rooms.matches import end_round_if_all_finished
from games.rooms.models import DEFAULT_ROUNDS, DEFAULT_SECONDS, MAX_PLAYERS, Room, Seat
from games.rooms.refusals import NotTheHost, RoomIsFull, RoomIsLocked, WasRemoved
from games.sets.models import WordSet


@transaction.atomic
def open_room(
    player: Player,
    nickname: str,
    source: Edition | WordSet,
    *,
    rounds: int = DEFAULT_ROUNDS,
    seconds: int = DEFAULT_SECONDS,
    is_playing: bool = True,
) -> Seat:
    """A new room, and the host's seat in it. A view spends `limits.CREATIONS` first."""
    hold_player(player)
    room = Room.objects.create(
        short_code=codes.unused(),
        edition=source if isinstance(source, Edition) else None,
        word_set=source if isinstance(source, WordSet) else None,
        round_count=rounds,
        seconds=seconds,
    )
    is_playing = is_playing and not knows_the_words(room, player.pk)
    return room.seats.create(player=player, nickname=nickname, is_playing=is_playing)


def knows_the_words(room: Room, player_id: int) -> bool:
    """Whether the player owns the room's word set, and so may only watch."""
    return room.word_set is not None and room.word_set.owner_id == player_id


def check_entry(room: Room, player_id: int | None) -> None:
    """Raise WasRemoved, RoomIsLocked or RoomIsFull if this player could not join."""
    if room.seats.filter(player=player_id or 0, status=Seat.Status.REMOVED).exists():
        raise WasRemoved
    if room.is_locked:
        raise RoomIsLocked
    if room.seats.taken().filter(is_playing=True).count() >= MAX_PLAYERS:
        raise RoomIsFull


@transaction.atomic
def join(room: Room, player: Player, nickname: str) -> Seat:
    """Seat a player, with any points that they had before leaving. Raises as `check_entry` does."""
    hold_player(player)
    change(room)
    if seat := room.seats.taken().filter(player=player).first():
        return seat
    check_entry(room, player.pk)
    now = timezone.now()
    others = room.seats.taken().values_list("nickname", flat=True)
    fields = {
        "nickname": nicknames.first_free(nicknames.numbered(nickname), others),
        "status": Seat.Status.TAKEN,
        "is_playing": not knows_the_words(room, player.pk),
        "is_away": False,
        "joined_at": now,
        "seen_at": now,
    }
    return room.seats.update_or_create(player=player, defaults=fields)[0]


@transaction.atomic
def leave(seat: Seat) -> None:
    vacate(seat, Seat.Status.LEFT)


@transaction.atomic
def remove(host: Seat, seat_id: int) -> Seat | None:
    """Remove a player, and return their seat. A stand-in cannot remove the host."""
    seat = change_as_host(host).seats.taken().filter(pk=seat_id).first()
    if seat is None or seat == host:
        return None
    if seat.joined_at < host.joined_at:
        raise NotTheHost
    vacate(seat, Seat.Status.REMOVED)
    return seat


def vacate(seat: Seat, status: Seat.Status) -> None:
    """Empty a seat, inside a transaction. An empty room is unlocked, since it has no host."""
    room = seat.room
    change(room)
    room.seats.taken().filter(pk=seat.pk).update(status=status)
    if not room.seats.taken().exists():
        Room.objects.filter(pk=room.pk).update(is_locked=False)
    end_round_if_all_finished(room)


@transaction.atomic
def lock(host: Seat, *, is_locked: bool = True) -> None:
    """Lock the room against newcomers, or unlock it. Those in it can always come back."""
    room = change_as_host(host)
    room.is_locked = is_locked
    room.save(update_fields=["is_locked"])


@transaction.atomic
def set_playing(seat: Seat, *, is_playing: bool) -> None:
    """Play, or only watch. Raises RoomIsFull."""
    room = seat.room
    change(room)
    others = room.seats.taken().filter(is_playing=True).exclude(pk=seat.pk)
    if is_playing and others.count() >= MAX_PLAYERS:
        raise RoomIsFull
    seat.is_playing = is_playing and not knows_the_words(room, seat.player_id)
    seat.save(update_fields=["is_playing"])
    end_round_if_all_finished(room)
