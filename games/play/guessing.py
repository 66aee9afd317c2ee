"""Plays a guess and stores it exactly once, even if it is sent twice or races another."""

import contextlib
import zlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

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
    """A guess that was accepted: the game as it now stands, and the guess's number from 0."""

    game: Game
    turn: int
    stats: Stats | None = None
    """The player's rebuilt stats, if this guess finished a game in an edition."""


def submit(
    player_id: int | None,
    puzzle: Puzzle,
    typed: str,
    *,
    enrol: Callable[[], Player],
    turn: int | None = None,
    seen: str | None = None,
) -> Move:
    """Check the player's rate limit and board, then play their guess.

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
    """Return a checksum of the board after `turn` guesses, which reveals nothing of the answer.

    The browser sends it back with a guess, so that the server can tell a stale board from the
    current one. From the first guess on it includes the game's id, which survives signing in.
    """
    seen = repr((_appearance(game.puzzle), game.pk if turn else None, game.turns[:turn]))
    return f"{zlib.crc32(seen.encode()):x}"


def _appearance(puzzle: Puzzle) -> tuple[object, ...]:
    """Return all that an empty board shows, which is all that a first guess can rely on."""
    clues = puzzle.clues if puzzle.show_clue else []
    rules = puzzle.mode, puzzle.language, puzzle.length, puzzle.boards, puzzle.tries
    return *rules, puzzle.deal.given, clues, *puzzle.deal.shapes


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
    """Like `guess`, for a game that is not in the database. The caller keeps its turns."""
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
    """End the game as lost. If a guess is stored first, nothing happens."""
    if game.is_over:
        return
    if not game.pk:
        _begin(game, enrol())
    game.outcome = referee.Outcome.LOST.value
    _finish(game, game.turn_count)


def leave_hard_mode(player: Player) -> int:
    """End hard mode in all of the player's games under way, and return how many that was."""
    return player.games.unfinished().filter(hard_mode=True).update(hard_mode=False)


def with_given_letter(puzzle: Puzzle, typed: str, hinted: Collection[int] = ()) -> str:
    """Put into `typed` the given first letter and the `hinted` ones, if the player left them out.

    The ERILY of EERILY also begins with the given E, so only the word list can tell.
    """
    shown = sorted({*hinted, *range(len(puzzle.deal.given))})
    if not shown:
        return typed
    try:
        key, answer = puzzle.alphabet.fold(typed), puzzle.deal.answers[0].key
    except Refusal:
        return typed
    if len(key) >= puzzle.length:
        return typed

    def has_shown_letters(letters: Sequence[str]) -> bool:
        return all(letters[at] == answer[at] for at in shown if at < len(letters))

    # Where any spelling goes, CA is an unfinished CAT, and must not cost a try as CCA.
    is_unfinished = (puzzle.any_spelling or puzzle.has_phrase) and has_shown_letters(key)
    for left_out in combinations(shown, puzzle.length - len(key)):
        letters = list(key)
        for position in left_out:
            letters.insert(position, answer[position])
        whole = "".join(letters)
        if has_shown_letters(whole) and (whole == answer or not is_unfinished):
            with contextlib.suppress(Refusal):
                text = puzzle.alphabet.written(whole)
                find_word(puzzle, text)
                return text
    return typed


def _begin(game: Game, player: Player, typed: str | None = None) -> None:
    """Set up a new game: mark its puzzle as started, and copy the player's hard mode."""
    if not game.puzzle.is_started:
        game.puzzle = _start(game.puzzle, player, typed)
    allowed = MODES[game.puzzle.mode].allows_hard_mode(game.puzzle.deal)
    game.player_id, game.hard_mode = player.pk, player.hard_mode and allowed


def _start(puzzle: Puzzle, player: Player, typed: str | None) -> Puzzle:
    """Mark the puzzle as started, after which it never changes, and return it freshly read.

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
    """Answer a resent guess as it was answered before. Any other guess raises StaleTurn.

    A browser that lost the reply sends its guess again.
    """
    with contextlib.suppress(Refusal):
        is_latest = turn >= 0 and turn == game.turn_count - 1
        if is_latest and game.history[turn].guess == find_word(game.puzzle, typed).key:
            return Move(game, turn)
    raise StaleTurn(game)


def _store(game: Game, turn: int) -> Move | None:
    """Save the game if the stored one still has `turn` guesses. None if another guess won."""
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
    """Lock the player and the puzzle against deletion. False if either has already gone."""
    puzzles = Puzzle.objects.select_for_update(no_key=True).filter(pk=game.puzzle_id)
    return bool(stats.lock(game.player_id)) and puzzles.exists()


@transaction.atomic
def _finish(game: Game, turn: int) -> Move | None:
    """Store the end of a game and rebuild the player's stats, in one transaction."""
    puzzle = game.puzzle
    game.finished_at = timezone.now()
    game.on_time = puzzle.date is not None and calendar.is_open(puzzle.date, game.finished_at)
    if not stats.lock(game.player_id) or not _store(game, turn):
        return None
    return Move(
        game, turn, stats.rebuild(game.player_id, puzzle.edition) if puzzle.edition else None
    )
