"""Plays a guess, exactly once."""

import contextlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import limits
from accounts.models import Player
from games import stats
from games.models import Game, Puzzle, Stats
from games.play.lookup import find_word, playable_word
from games.rules import calendar, referee
from games.rules.modes import MODES
from games.rules.refusals import Refusal
from games.rules.state import Entry


@dataclass
class StaleTurn(Exception):
    """The guess was meant for a board that has since moved on."""

    game: Game


@dataclass(frozen=True)
class Move:
    game: Game
    turn: int
    stats: Stats | None = None
    """Present when this move finished the game and rebuilt them."""


def submit(
    player_id: int | None,
    puzzle: Puzzle,
    typed: str,
    *,
    enrol: Callable[[], Player],
    turn: int | None = None,
    seen: str | None = None,
) -> Move:
    """Play a guess that a player has sent, within their limit. Every way of playing calls this.

    `player_id` is None for a newcomer. `turn` and `seen` (a `fingerprint`) say which board the
    guess was meant for: without them, it is for the board as it stands. Raises LimitReached, and
    whatever `guess` does.
    """
    if player_id:
        limits.GUESSES.spend(player_id)
    game = Game.load(player_id, puzzle)
    turn = game.turn_count if turn is None else turn
    if seen is not None and seen != fingerprint(game, turn):
        raise StaleTurn(game)
    return guess(game, typed, turn=turn, enrol=enrol)


def fingerprint(game: Game, turn: int) -> str:
    """Tells apart two boards with as many guesses, and says nothing of the answer.

    From the first guess on it names one game, which stays the same when its guest signs in.
    """
    seen = repr((_appearance(game.puzzle), game.pk if turn else None, game.turns[:turn]))
    return f"{zlib.crc32(seen.encode()):x}"


def _appearance(puzzle: Puzzle) -> tuple[object, ...]:
    """What an empty board shows, and so what a first guess was chosen by."""
    clues = MODES[puzzle.mode].clues(puzzle.deal) if puzzle.show_clue else []
    rules = puzzle.mode, puzzle.language, puzzle.length, puzzle.boards, puzzle.tries
    return *rules, puzzle.deal.given, clues


def guess(game: Game, typed: str, *, turn: int, enrol: Callable[[], Player]) -> Move:
    """Play `typed` as the game's guess number `turn`, counting from 0.

    Raises a Refusal, StaleTurn or Puzzle.DoesNotExist, and then stores nothing. The same word sent
    again for the same turn succeeds and stores nothing new. `enrol` gives the player who begins a
    new game, so that a newcomer is stored only once they have a guess to keep.
    """
    if turn != game.turn_count or game.is_over:
        return _repeated(game, typed, turn)
    word = playable_word(game.puzzle, typed)
    if not game.pk:
        was_started = game.puzzle.is_started
        _begin(game, enrol(), typed)
        if not was_started:  # its answers may have changed since they were read
            word = playable_word(game.puzzle, typed)

    _take_turn(game, word)
    move = _finish(game, turn) if game.is_over else _store(game, turn)
    if move:
        return move
    game.puzzle.refresh_from_db(fields=["is_started"])  # raises if it has been deleted
    return _repeated(Game.load(game.player_id, game.puzzle), typed, turn)


def guess_unsaved(game: Game, typed: str, *, turn: int) -> Move:
    """Like `guess`, on a game that is never stored: its caller keeps the turns."""
    if turn != game.turn_count or game.is_over:
        return _repeated(game, typed, turn)
    _take_turn(game, playable_word(game.puzzle, typed))
    return Move(game, turn)


def _take_turn(game: Game, word: Entry) -> None:
    deal, turns = game.puzzle.deal, game.history
    new_turn = referee.take_turn(deal, turns, word, hard=game.hard_mode)
    game.turns = [*game.turns, new_turn.stored()]
    game.turn_count += 1
    game.outcome = referee.outcome(deal, [*turns, new_turn]).value


def give_up(game: Game, *, enrol: Callable[[], Player]) -> None:
    """Lose the game as it stands. Should a guess land first, nothing happens."""
    if game.is_over:
        return
    if not game.pk:
        _begin(game, enrol())
    game.outcome = referee.Outcome.LOST.value
    _finish(game, game.turn_count)


def leave_hard_mode(player: Player) -> int:
    """End hard mode in all of the player's games under way, and return how many that was."""
    return player.games.unfinished().filter(hard_mode=True).update(hard_mode=False)


def with_given_letter(puzzle: Puzzle, typed: str) -> str:
    """`typed` after the board's given letter, where that makes it a word. Or else `typed`.

    The ERILY of EERILY begins with the given E, so only the list can tell that it was left out.
    """
    given = puzzle.deal.given
    if given and len(puzzle.language_rules.alphabet.fold(typed)) == puzzle.length - 1:
        with contextlib.suppress(Refusal):
            word = find_word(puzzle, given + typed)
            # Where any spelling goes, CA is an unfinished CAT, and must not cost a try as CCA.
            is_unfinished = puzzle.any_spelling and word.key[1] == given
            if not is_unfinished or word.key == puzzle.deal.answers[0].key:
                return given + typed
    return typed


def _begin(game: Game, player: Player, typed: str | None = None) -> None:
    if not game.puzzle.is_started:
        game.puzzle = _start(game.puzzle, player, typed)
    allowed = MODES[game.puzzle.mode].allows_hard_mode(game.puzzle.deal)
    game.player_id, game.hard_mode = player.pk, player.hard_mode and allowed


def _start(puzzle: Puzzle, player: Player, typed: str | None) -> Puzzle:
    """Freeze the puzzle, and return it with the answers that will stand.

    An edit may have come since it was read. If the board now looks different, or no longer takes
    the guess, this raises and leaves the puzzle unstarted.
    """
    puzzles = Puzzle.objects.select_related("edition")
    if not puzzle.pk:
        puzzle.is_started = True
        Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)
        return puzzles.get(code=puzzle.code)
    with transaction.atomic():
        current = puzzles.select_for_update(no_key=True, of=["self"]).get(pk=puzzle.pk)
        if _appearance(current) != _appearance(puzzle):
            raise StaleTurn(Game.load(player.pk, current))
        if typed is not None and current.answers != puzzle.answers:
            playable_word(current, typed)
        current.is_started = True
        current.save(update_fields=["is_started"])
    return current


def _repeated(game: Game, typed: str, turn: int) -> Move:
    """A client that never heard the reply sends its guess again, and gets the same reply."""
    with contextlib.suppress(Refusal):
        is_latest = turn >= 0 and turn == game.turn_count - 1
        if is_latest and game.history[turn].guess == find_word(game.puzzle, typed).key:
            return Move(game, turn)
    raise StaleTurn(game)


def _store(game: Game, turn: int) -> Move | None:
    """Write the game if it still has `turn` guesses: of any that race, exactly one does."""
    if not game.pk:
        try:
            with transaction.atomic():
                if game.puzzle.date is None and not _hold_puzzle(game):
                    return None
                game.save(force_insert=True)
        except IntegrityError:
            return None
        return Move(game, turn)
    return Move(game, turn) if game.save_turn(turn) else None


def _hold_puzzle(game: Game) -> bool:
    """Keep a puzzle that may be deleted until the transaction ends. False if it is too late."""
    puzzles = Puzzle.objects.select_for_update(no_key=True).filter(pk=game.puzzle_id)
    return bool(stats.lock(game.player_id)) and puzzles.exists()


@transaction.atomic
def _finish(game: Game, turn: int) -> Move | None:
    puzzle = game.puzzle
    game.finished_at = timezone.now()
    game.on_time = puzzle.date is not None and calendar.is_open(puzzle.date, game.finished_at)
    if not stats.lock(game.player_id) or not _store(game, turn):
        return None
    return Move(
        game, turn, stats.rebuild(game.player_id, puzzle.edition) if puzzle.edition else None
    )
