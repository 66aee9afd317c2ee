"""Turns a finished game into the review that its player may see."""

from collections.abc import Iterable
from dataclasses import dataclass

from games import lettering
from games.models import Game, Puzzle, WordList
from games.play import display
from games.play.layouts import tiles
from games.review.chart import Chart, chart
from games.review.judging import Overall, judge, list_of, overall
from games.review.solvers import lists_of, solvers_game
from games.rules import share
from games.rules.modes import MODES
from games.rules.state import Turn
from games.solver.analysis import Judgement, Move
from games.solver.scores import TOP
from games.stats.standing import Standing, standing

UNNAMED = "?"


@dataclass(frozen=True)
class Row:
    tiles: list[tuple[str, str]]
    """Each tile's letter and state."""
    spoken: str


@dataclass(frozen=True)
class Step:
    row: Row
    before: int
    after: int
    skill: int
    luck: int
    is_best: bool
    better: str
    left: list[str]
    lost_to_rare_word: bool = False


@dataclass(frozen=True)
class Review:
    title: str
    url: str
    language: str
    score: str
    is_hard: bool
    overall: Overall
    steps: list[Step]
    solver_score: str
    solver_rows: list[Row]
    chart: Chart
    standing: Standing | None


def review(game: Game) -> Review:
    """Build the review of a game for which `display.review_url` gives an address."""
    puzzle, deal, turns = game.puzzle, game.puzzle.deal, game.history
    answer = MODES[deal.mode].fixed_answer(deal)
    assert answer
    word_list = list_of(puzzle)
    judgements = judge(word_list, game)
    moves = solvers_game(word_list, puzzle, answer.key, hard=game.hard_mode)
    # The solver's words are shown only through `texts`, which stays empty for a private list.
    texts: dict[str | None, str] = {}
    if word_list.is_public:
        texts = _texts(word_list, _named(judgements, moves)) | {answer.key: answer.text}
    solvers = [_turn(move, texts.get(move.guess)) for move in moves]
    start, others = judgements[0].before, standing(game)
    return Review(
        title=display.title(puzzle),
        url=puzzle.get_absolute_url(),
        language=puzzle.language_rules.tag,
        score=share.score(deal, turns),
        is_hard=game.hard_mode,
        overall=overall(judgements),
        steps=[_step(puzzle, *each, texts) for each in zip(turns, judgements, strict=True)],
        solver_score=f"{len(moves) if moves[-1].is_win else 'X'}/{deal.tries}",
        solver_rows=[_row(puzzle, turn) for turn in solvers] if word_list.is_public else [],
        chart=chart(
            [start, *(each.after for each in judgements)], [start, *(each.left for each in moves)]
        ),
        standing=others if puzzle.date or others.others else None,
    )


def _named(judgements: Iterable[Judgement], moves: Iterable[Move]) -> set[str]:
    keys = {key for each in judgements for key in (each.better, *each.left)}
    return {key for key in keys | {move.guess for move in moves} if key}


def _texts(word_list: WordList, keys: set[str]) -> dict[str | None, str]:
    return {
        key: text
        for each in lists_of(word_list)
        for key, text in each.words.filter(key__in=keys).values_list("key", "text")
    }


def _turn(move: Move, text: str | None) -> Turn:
    if move.guess and text:
        return Turn(move.guess, (move.marks,), text)
    blank = UNNAMED * len(move.marks)
    return Turn(blank, (move.marks,), blank)


def _step(puzzle: Puzzle, turn: Turn, judged: Judgement, texts: dict[str | None, str]) -> Step:
    is_win = turn.guess == puzzle.deal.answers[0].key
    left = [] if is_win else [texts[key] for key in judged.left if key in texts]
    return Step(
        row=_row(puzzle, turn),
        before=judged.before,
        after=judged.after,
        skill=judged.skill,
        luck=judged.luck,
        is_best=judged.skill == TOP,
        lost_to_rare_word=judged.lost_to_rare_word,
        better=lettering.word(texts.get(judged.better, ""), puzzle.alphabet),
        left=[lettering.word(text, puzzle.alphabet) for text in left],
    )


def _row(puzzle: Puzzle, turn: Turn) -> Row:
    return Row(tiles.tiles_of(puzzle, turn, board=0), tiles.speak(puzzle, turn))
