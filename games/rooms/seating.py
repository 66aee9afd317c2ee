"""Opening a room, and who is in it."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from accounts.players import hold_player
from games import nicknames
from games.join import codes
from games.models import Edition
from games.rooms.clock import Phase
from games.rooms.locking import change, change_as_host
from games.rooms.matches import end_round_if_all_finished, stage_of
from games.rooms.models import (
    DEFAULT_ROUNDS,
    DEFAULT_SECONDS,
    MAX_PLAYERS,
    MAX_WATCHERS,
    Room,
    Seat,
)
from games.rooms.refusals import RoomIsFull, RoomIsLocked, TooManyWatchers, WasRemoved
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
    _check_space(room, is_playing=True)


def _check_space(room: Room, *, is_playing: bool) -> None:
    """Raise RoomIsFull or TooManyWatchers unless there is space for one more of that kind."""
    most, refusal = (MAX_PLAYERS, RoomIsFull) if is_playing else (MAX_WATCHERS, TooManyWatchers)
    if room.seats.taken().filter(is_playing=is_playing).count() >= most:
        raise refusal


def _keep_result(room: Room) -> bool:
    """Fix who is ranked in a finished match, before seats change. Returns whether there is one."""
    is_over = stage_of(room).phase == Phase.PODIUM
    if is_over:
        played = Q(status=Seat.Status.TAKEN, is_playing=True)
        room.seats.filter(in_result=None).update(in_result=played)
    return is_over


@transaction.atomic
def join(room: Room, player: Player, nickname: str) -> Seat:
    """Seat a player, with any points that they had before leaving. Raises as `check_entry` does."""
    hold_player(player)
    change(room)
    if seat := room.seats.taken().filter(player=player).first():
        return seat
    check_entry(room, player.pk)
    return _take_seat(room, player.pk, nickname, is_playing=not knows_the_words(room, player.pk))


def _take_seat(room: Room, player_id: int, nickname: str, *, is_playing: bool) -> Seat:
    """Seat a player as the newest arrival. One who is in a result keeps their name there."""
    has_result = _keep_result(room)
    seat = room.seats.filter(player=player_id).first() or Seat(
        room=room, player_id=player_id, in_result=False if has_result else None
    )
    if not seat.in_result:
        others = room.seats.filter(Q(status=Seat.Status.TAKEN) | Q(in_result=True))
        taken = others.values_list("nickname", flat=True)
        seat.nickname = nicknames.first_free(nicknames.numbered(nickname), taken)
    seat.status, seat.is_playing, seat.is_away = Seat.Status.TAKEN, is_playing, False
    seat.joined_at = seat.seen_at = timezone.now()
    seat.save()
    return seat


@transaction.atomic
def leave(seat: Seat) -> None:
    vacate(seat, Seat.Status.LEFT)


@transaction.atomic
def remove(host: Seat, seat_id: int) -> Seat | None:
    """Remove a player, and return their seat. Raises NotTheHost, also for a stand-in."""
    seat = change_as_host(host).seats.taken().filter(pk=seat_id).exclude(pk=host.pk).first()
    if seat:
        vacate(seat, Seat.Status.REMOVED)
    return seat


@transaction.atomic
def let_back_in(host: Seat, seat_id: int) -> Seat | None:
    """Undo a removal, points and all, and return the seat. The room may be locked, but not full."""
    room = change_as_host(host)
    seat = room.seats.filter(pk=seat_id, status=Seat.Status.REMOVED).first()
    if seat is None:
        return None
    _check_space(room, is_playing=seat.is_playing)
    return _take_seat(room, seat.player_id, seat.nickname, is_playing=seat.is_playing)


def vacate(seat: Seat, status: Seat.Status) -> None:
    """Empty a seat, inside a transaction. An empty room is unlocked, since it has no host."""
    room = seat.room
    change(room)
    _keep_result(room)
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
    """Play, or only watch. Raises RoomIsFull or TooManyWatchers."""
    room = seat.room
    change(room)
    seat.is_playing = is_playing and not knows_the_words(room, seat.player_id)
    if switching := room.seats.filter(pk=seat.pk).exclude(is_playing=seat.is_playing):
        _check_space(room, is_playing=seat.is_playing)
        _keep_result(room)
        switching.update(is_playing=seat.is_playing)
        end_round_if_all_finished(room)
