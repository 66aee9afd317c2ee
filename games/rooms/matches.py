"""Starting a match, playing its rounds, and ending them early."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import play
from games.models import Game, Puzzle
from games.play.guessing import with_given_letter
from games.rooms import clock, words
from games.rooms.clock import Phase, Stage
from games.rooms.locking import change_as_host
from games.rooms.models import OVERTIME, Room, Round, Seat
from games.rooms.refusals import NobodyPlays, NotInPlay, NoWords, OnlyWatches, SetIsClosed
from games.rules import race
from games.rules.referee import Outcome
from games.words.lexicon import lexicon


def stage_of(room: Room) -> Stage:
    return clock.stage_at(list(room.match_rounds()), timezone.now())


def start(host: Seat) -> None:
    """Begin the first match, or a rematch. While one is under way, this does nothing.

    Raises NotTheHost, NobodyPlays, SetIsClosed or NoWords.
    """
    puzzles = words.draw(host.room)
    with transaction.atomic():
        room = change_as_host(host, or_stand_in=True)
        if stage_of(room).phase not in (Phase.LOBBY, Phase.PODIUM):
            return
        if not room.seats.taken().filter(is_playing=True).exists():
            raise NobodyPlays
        if room.word_set and room.word_set.is_closed:
            raise SetIsClosed
        if not puzzles:
            raise NoWords
        room.match += 1
        room.save(update_fields=["match"])
        room.seats.update(points={}, in_result=None)
        rounds = [
            Round(room=room, match=room.match, number=number, puzzle=puzzle)
            for number, puzzle in enumerate(Puzzle.objects.bulk_create(puzzles), 1)
        ]
        clock.time_rounds(room, rounds, timezone.now() + clock.COUNTDOWN)
        Round.objects.bulk_create(rounds)


def check_in_play(seat: Seat, round_: Round, arrived_at: datetime) -> None:
    """Raise NotInPlay unless this seat could guess in this round at that moment."""
    if not round_.starts_at <= arrived_at < round_.ends_at:
        raise NotInPlay
    if not seat.is_playing:
        raise OnlyWatches


def was_last_guess(seat: Seat, round_: Round, typed: str) -> bool:
    puzzle = round_.puzzle
    turns = Game.load(seat.player_id, puzzle).history
    key = puzzle.alphabet.fold(with_given_letter(puzzle, typed))
    return bool(turns) and turns[-1].guess == key


def guess(
    seat: Seat,
    round_: Round,
    typed: str,
    *,
    turn: int | None = None,
    seen: str | None = None,
    arrived_at: datetime | None = None,
) -> play.Move:
    """Play a guess, timed by when it arrived. Raises NotInPlay, and whatever `play.submit` does."""
    arrived_at, puzzle = arrived_at or timezone.now(), round_.puzzle
    check_in_play(seat, round_, arrived_at)
    lexicon(puzzle.word_list_id, puzzle.length)  # now, not while SQLite's one writer is taken
    with transaction.atomic():
        # Everyone races by the same rules, so a player's own hard mode stays out of it.
        player = Player(pk=seat.player_id)
        move = play.submit(player.pk, puzzle, typed, turn=turn, seen=seen, enrol=lambda: player)
        Room.objects.filter(pk=seat.room_id).mark_changed()
        if move.game.is_over or round_.is_over:
            round_.refresh_from_db(fields=["ends_at", "overtime"])
            check_in_play(seat, round_, arrived_at)  # the round may just have been ended early
        if round_.is_over:
            _wait_for_more(seat.room, round_)
        if move.game.is_over:
            _finish(seat, round_, move.game, arrived_at)
    return move


def _wait_for_more(room: Room, round_: Round) -> None:
    """Extend the overtime: this guess was queued past the round's end, so others may be too."""
    room.refresh_from_db(fields=["match"])
    if room.match != round_.match:  # its points would go to the rematch
        raise NotInPlay
    if (now := timezone.now()) < round_.final_at:
        round_.overtime = now + OVERTIME - round_.ends_at
        round_.save(update_fields=["overtime"])


def _finish(seat: Seat, round_: Round, game: Game, arrived_at: datetime) -> None:
    if game.outcome == Outcome.WON:
        seat.refresh_from_db(fields=["points"])
        earned = race.points(
            tries=round_.puzzle.tries,
            used=game.turn_count,
            seconds=seat.room.seconds,
            taken=(arrived_at - round_.starts_at).total_seconds(),
        )
        seat.points.setdefault(str(round_.number), earned)  # a guess sent again earns no less
        seat.save(update_fields=["points"])
    if not _is_anyone_awaited(round_):  # mostly someone is, which spares a busy room the rest
        seat.room.refresh_from_db(fields=["match"])
        end_round_if_all_finished(seat.room)


def end_round_if_all_finished(room: Room) -> None:
    """End the round early if nobody is still playing it. The caller has locked the room."""
    stage = stage_of(room)
    if stage.phase != Phase.PLAYING or stage.round is None or _is_anyone_awaited(stage.round):
        return
    finished = Game.objects.finished().filter(puzzle=stage.round.puzzle_id)
    if room.seats.taken().filter(is_playing=True, player__in=finished.values("player")).exists():
        _end(room, stage.round, timezone.now())


def _is_anyone_awaited(round_: Round) -> bool:
    """Whether any player has yet to finish the round, not counting those who are away."""
    finished = Game.objects.finished().filter(puzzle=round_.puzzle_id)
    present = Seat.objects.taken().filter(room=round_.room_id, is_playing=True, is_away=False)
    return present.exclude(player__in=finished.values("player")).exists()


@transaction.atomic
def move_on(host: Seat, stage_key: str, arrived_at: datetime | None = None) -> None:
    """End the round, or cut the break short, if the room is still at the stage that they saw."""
    room = change_as_host(host, or_stand_in=True)
    stage = stage_of(room)
    if stage.key != stage_key or stage.round is None or stage.until is None:
        return
    if stage.phase == Phase.PLAYING and not stage.round.is_over:
        _end(room, stage.round, arrived_at or timezone.now())
    elif stage.phase == Phase.BREAK:
        _retime_after(room, stage.round, min(stage.until, timezone.now() + clock.COUNTDOWN))


def _end(room: Room, round_: Round, moment: datetime) -> None:
    round_.ends_at, round_.overtime = min(round_.ends_at, moment), timedelta(0)
    round_.save(update_fields=["ends_at", "overtime"])
    _retime_after(room, round_, round_.ends_at + clock.BREAK)


def _retime_after(room: Room, round_: Round, next_start: datetime) -> None:
    later = list(room.match_rounds().filter(number__gt=round_.number))
    clock.time_rounds(room, later, next_start)
    Round.objects.bulk_update(later, ["starts_at", "ends_at"])
