"""Turns a game into what its player may see.

Templates get these values and never a Puzzle or a Game, so this is the only way out for an answer.
"""

import zlib
from dataclasses import dataclass
from urllib.parse import quote

from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import Player, Theme
from games import fragments, wording
from games.models import Game, Puzzle
from games.models.puzzles import CLASSIC
from games.rules import calendar, share
from games.rules.marks import best_marks
from games.rules.modes import MODES
from games.rules.referee import Outcome
from games.rules.refusals import TooShort
from games.rules.state import Turn, marked_rows
from games.rules.streaks import Figures


@dataclass(frozen=True)
class Table:
    """Everything on the table while a game is played."""

    title: str
    url: str
    stats_url: str
    edition: str
    date: str
    language: str
    length: int
    tries: int
    turn: int
    fingerprint: str
    is_over: bool
    boards: list[SafeString]
    keyboard: list[SafeString]
    folds: str
    last_row: str
    too_short: str
    clue: str


@dataclass(frozen=True)
class Answer:
    text: str
    lookup_url: str


@dataclass(frozen=True)
class Result:
    title: str
    outcome: str
    verdict: str
    score: str
    answers: list[Answer]
    language: str
    share_text: str
    is_late: bool


@dataclass(frozen=True)
class Bar:
    tries: int
    wins: int
    is_latest: bool


@dataclass(frozen=True)
class Scoreboard:
    figures: Figures
    streak: int
    bars: list[Bar]
    longest_bar: int


def table(game: Game) -> Table:
    puzzle, turns = game.puzzle, game.played
    alphabet = puzzle.tongue.alphabet
    return Table(
        title=title(puzzle),
        url=puzzle.get_absolute_url(),
        stats_url=reverse("stats", args=[puzzle.edition.slug if puzzle.edition else CLASSIC]),
        edition=puzzle.edition.slug if puzzle.edition else "",
        date=puzzle.date.isoformat() if puzzle.date else "",
        language=puzzle.language,
        length=puzzle.length,
        tries=puzzle.tries,
        turn=len(turns),
        fingerprint=fingerprint(game, len(turns)),
        is_over=game.is_over,
        boards=[_board(puzzle, turns, board) for board in range(puzzle.boards)],
        keyboard=fragments.keyboard(puzzle.tongue, best_marks(marked_rows(turns, 0))),
        folds=" ".join(form + key for form, key in alphabet.table.items() if form != key),
        last_row=fragments.spoken_row(_shown(turns[-1]), turns[-1].replies[0]) if turns else "",
        clue=" · ".join(MODES[puzzle.mode].clues(puzzle.deal)) if puzzle.show_clue else "",
        too_short=wording.refusal(TooShort(puzzle.length), alphabet),
    )


def last_turn(game: Game) -> SafeString:
    """What the latest guess changed: its row, some keys, and the turn number."""
    *earlier, turn = turns = game.played
    before, after = best_marks(marked_rows(earlier, 0)), best_marks(marked_rows(turns, 0))
    row = fragments.marked_row(f"r0-{len(earlier)}", _shown(turn), turn.replies[0], swap=True)
    keys = [
        fragments.key(game.puzzle.tongue, letter, mark, swap=True)
        for letter, mark in after.items()
        if before.get(letter) != mark
    ]
    number = format_html(
        '<input id="turn" type="hidden" name="turn" value="{}" data-seen="{}"{}>',
        len(turns),
        fingerprint(game, len(turns)),
        fragments.OUT_OF_BAND,
    )
    return fragments.join([row, *keys, number])


def fingerprint(game: Game, turn: int) -> str:
    """Tells apart two boards with as many guesses, from what their players already see."""
    puzzle = game.puzzle
    seen = repr((puzzle.length, puzzle.boards, puzzle.tries, game.turns[:turn]))
    return f"{zlib.crc32(seen.encode()):x}"


def result(game: Game, player: Player) -> Result | None:
    if not game.is_over:
        return None
    puzzle, deal, turns = game.puzzle, game.puzzle.deal, game.played
    return Result(
        title=title(puzzle),
        outcome=game.outcome,
        verdict=wording.verdict(game.outcome == Outcome.WON, len(turns), deal.tries),
        score=share.score(deal, turns),
        answers=[
            Answer(answer.text, f"https://en.wiktionary.org/wiki/{quote(answer.text)}")
            for answer in MODES[deal.mode].reveal(deal, turns)
        ],
        language=puzzle.language,
        share_text=share.share_text(
            title(puzzle),
            deal,
            turns,
            hard=game.hard_mode,
            dark=player.theme == Theme.DARK,
            high_contrast=player.high_contrast,
        ),
        is_late=not game.on_time,
    )


def scoreboard(figures: Figures, tries: int, latest: Game | None = None) -> Scoreboard:
    counted = latest.turn_count if latest and latest.on_time and latest.outcome == "won" else None
    return Scoreboard(
        figures=figures,
        streak=figures.streak(timezone.now()),
        bars=[
            Bar(count, figures.distribution.get(count, 0), count == counted)
            for count in range(1, max([tries, *figures.distribution]) + 1)
        ],
        longest_bar=max(figures.distribution.values(), default=1),
    )


def record(game: Game) -> dict[str, object]:
    """A game as its player may download it."""
    puzzle, turns = game.puzzle, game.played
    revealed = MODES[puzzle.mode].reveal(puzzle.deal, turns) if game.is_over else None
    return {
        "source": puzzle.source,
        "edition": puzzle.edition.slug if puzzle.edition else None,
        "date": puzzle.date,
        "turns": [{"guess": turn.text, "replies": turn.replies} for turn in turns],
        "outcome": game.outcome,
        "answers": [answer.text for answer in revealed] if revealed else None,
        "hard_mode": game.hard_mode,
        "on_time": game.on_time,
        "started_at": game.started_at,
        "finished_at": game.finished_at,
    }


def title(puzzle: Puzzle) -> str:
    assert puzzle.edition
    assert puzzle.date
    name = "Soldle" if puzzle.edition.slug == CLASSIC else f"Soldle {puzzle.edition.name}"
    return f"{name} #{calendar.puzzle_number(puzzle.date, puzzle.edition.first_date)}"


def _board(puzzle: Puzzle, turns: list[Turn], board: int) -> SafeString:
    rows = [
        fragments.marked_row(f"r{board}-{index}", _shown(turn), turn.replies[board])
        for index, turn in enumerate(turns)
        if turn.replies[board]
    ]
    for index in range(len(rows), puzzle.tries):
        rows.append(fragments.empty_row(f"r{board}-{index}", puzzle.length))
    return fragments.join(rows)


def _shown(turn: Turn) -> str:
    """A guess's tiles keep their accents, unless a ligature makes the spelling shorter."""
    return turn.text if len(turn.text) == len(turn.guess) else turn.guess
