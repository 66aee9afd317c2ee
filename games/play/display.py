"""Turns a game into what its player may see.

Templates get these values and never a Puzzle or a Game, so this is the only way out for an answer.
"""

import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import Player, Theme
from accounts.origin import public_host
from games import features, lettering, wording
from games.cache import cached
from games.languages import interface_language
from games.models import Game, Puzzle
from games.models.puzzles import CLASSIC, Edition, Ruleset
from games.models.site import current_site
from games.play.guessing import fingerprint
from games.play.layouts import layout_of, tiles
from games.rules import calendar, share
from games.rules.blanks import blanked_clue
from games.rules.marks import STATES
from games.rules.modes import MODES
from games.rules.phrases import Shape
from games.rules.referee import Outcome
from games.rules.refusals import WrongStart
from games.rules.state import Entry
from games.words.definitions import definitions_of

SQUARES_IN_A_COLUMN = 11
"""A thumbnail with more in a row takes two columns."""


@dataclass(frozen=True)
class VisibleGame:
    """All that a game's page shows around and on its boards."""

    title: str
    url: str
    stats_url: str
    edition: str
    date: str
    language: str
    direction: str
    credit: dict[str, str]
    length: int
    tries: int
    turn: int
    fingerprint: str
    is_over: bool
    boards: int
    given: str
    given_note: str
    clue: str
    remaining: int | None
    last_row: str
    tries_left: str
    template: str
    head_template: str
    drawn: dict[str, Any]


@dataclass(frozen=True)
class Rules:
    """What the help explains."""

    help_template: str
    boards: int
    tries: int
    first_letter_given: bool
    is_daily: bool
    kind: str

    @property
    def example(self) -> dict[str, Any]:
        return wording.example()


GENERAL_RULES = Rules("play/help/letters.html", 1, 0, False, is_daily=True, kind="")
"""For a welcome that offers two different games. It gives no tries, and is neither game's help."""


@dataclass(frozen=True)
class Answer:
    """An answer, as the result panel shows it."""

    text: str
    drawn: str
    lookup_url: str
    is_found: bool


class Meaning(NamedTuple):
    word: str
    definition: str


@dataclass(frozen=True)
class Result:
    """What the result panel shows of a finished game."""

    title: str
    outcome: str
    verdict: str
    score: str
    answers: list[Answer]
    language: str
    share_text: str
    """Empty for a game that was given up before any guess."""
    is_late: bool
    note: str = ""
    link: str = ""
    """The editor's note and link for the day."""

    @property
    def link_host(self) -> str:
        return (urlsplit(self.link).hostname or "").removeprefix("www.")

    @property
    def found(self) -> int:
        return sum(answer.is_found for answer in self.answers)

    @property
    def is_partly_found(self) -> bool:
        """Whether there are several boards and some were missed, so each answer says which."""
        return len(self.answers) > 1 and self.found < len(self.answers)


class Thumbnail(NamedTuple):
    """Another player's game, drawn small: their name, score and grid of marks."""

    name: str
    score: str
    grid: SafeString
    words: str
    direction: str
    sort_key: tuple[bool, int]
    is_wide: bool = False
    language: str = ""


def visible_game(game: Game, *, url: str = "", name: str = "") -> VisibleGame:
    """Return what a game's page may show.

    `url` and `name` are for a puzzle that has no address and title of its own.
    """
    puzzle, turns, layout = game.puzzle, game.history, layout_of(game.puzzle)
    mode, deal = MODES[puzzle.mode], puzzle.deal
    return VisibleGame(
        title=name or title(puzzle),
        url=url or puzzle.get_absolute_url(),
        stats_url=reverse("stats", args=[puzzle.edition.slug]) if puzzle.edition else "",
        edition=puzzle.edition.slug if puzzle.edition else "",
        date=puzzle.date.isoformat() if puzzle.date else "",
        language=layout_of(puzzle).names_language(puzzle),
        direction=puzzle.language_rules.direction,
        credit=puzzle.language_rules.credit,
        length=puzzle.length,
        tries=puzzle.tries,
        turn=len(turns),
        fingerprint=fingerprint(game, len(turns)),
        is_over=game.is_over,
        boards=puzzle.boards,
        given=puzzle.alphabet.written(deal.given),
        given_note=deal.given
        and wording.refusal(WrongStart(deal.given), puzzle.language_rules.alphabet),
        clue=clue(puzzle) if puzzle.show_clue else "",
        remaining=_remaining(game),
        last_row=layout.speak(puzzle, turns[-1]) if turns else "",
        tries_left=_tries_left(game),
        template=f"play/layouts/{mode.layout}.html",
        head_template=f"play/layouts/{mode.layout}.html#head",
        drawn=layout.draw(puzzle, turns) | _drawn_answers(game),
    )


def clue(puzzle: Puzzle) -> str:
    if puzzle.edition_id or puzzle.setter_id:
        return " · ".join(puzzle.clues)
    language = puzzle.language_rules  # a teacher's clue may hold the word itself
    has_spaces = not language.uses_input_method
    return blanked_clue(puzzle.deal.answers[0], language.alphabet, has_spaces=has_spaces)


def given_letters(puzzle: Puzzle, hinted: Collection[int]) -> tuple[str, ...]:
    """Return what each tile of an empty row shows: a given or hinted letter, or nothing."""
    shown = {*hinted, *range(len(puzzle.deal.given))}
    key = puzzle.deal.answers[0].key
    spelt = puzzle.alphabet.tiles(key, puzzle.alphabet.spell(key))
    return tuple(letter if position in shown else "" for position, letter in enumerate(spelt))


def hinted_row(puzzle: Puzzle, hinted: Collection[int]) -> tiles.EmptyRow:
    return tiles.empty_row(given_letters(puzzle, hinted), puzzle.deal.shape(0), puzzle.alphabet)


def separators(puzzle: Puzzle) -> list[Shape]:
    return [puzzle.deal.shape(board) for board in range(puzzle.boards)]


def plain_rows(game: Game) -> list[dict[str, Any]]:
    """Return the guesses and their replies as plain values, for a program to draw."""
    return [layout_of(game.puzzle).plain_row(game.puzzle, turn) for turn in game.history]


def rules(ruleset: Ruleset, *, is_daily: bool) -> Rules:
    template = f"play/help/{ruleset.mode}.html"
    return Rules(
        template,
        ruleset.boards,
        ruleset.tries,
        ruleset.first_letter_given,
        is_daily,
        ruleset.kind,
    )


def rules_of(puzzle: Puzzle) -> Rules:
    return rules(puzzle, is_daily=puzzle.date is not None)


def last_turn(game: Game) -> dict[str, Any]:
    """Return the context for `play/replies/guess.html`: what the latest guess changed."""
    puzzle, turns, mode = game.puzzle, game.history, MODES[game.puzzle.mode]
    return {
        "row_template": f"play/layouts/{mode.layout}.html#row",
        "turn": str(len(turns)),
        "fingerprint": fingerprint(game, len(turns)),
        "remaining": _remaining(game),
        "tries_left": _tries_left(game),
        **layout_of(puzzle).draw_last(puzzle, turns),
        **_drawn_answers(game),
    }


def _tries_left(game: Game) -> str:
    puzzle = game.puzzle
    return "" if game.is_over else wording.tries_left(puzzle.length, puzzle.tries - game.turn_count)


def _remaining(game: Game) -> int | None:
    """Count the answers still possible: None unless the mode shows this, and 0 after a win."""
    deal = game.puzzle.deal
    count = MODES[deal.mode].remaining(deal, game.history)
    return 0 if count and game.outcome == Outcome.WON else count


def _named(puzzle: Puzzle, words: Iterable[Entry]) -> list[Entry]:
    """Return the words with their names in the reader's language: Allemagne, in French."""
    return [word._replace(text=layout_of(puzzle).name(puzzle, word)) for word in words]


def _revealed(game: Game) -> list[Entry]:
    """Return the answers if the game is over, and otherwise nothing."""
    if not game.is_over:
        return []
    puzzle = game.puzzle
    return _named(puzzle, MODES[puzzle.mode].reveal(puzzle.deal, game.history))


def _drawn_answers(game: Game) -> dict[str, Any]:
    answers = _revealed(game)
    return layout_of(game.puzzle).draw_answers(game.puzzle, answers) if answers else {}


def review_url(game: Game) -> str | None:
    """Return the address of the game's review, if it has one."""
    puzzle = game.puzzle
    if not (game.is_over and game.turn_count and puzzle.edition):
        return None
    # The solver knows only listed words, and a phrase's board takes any letters.
    if puzzle.has_phrase or MODES[puzzle.mode].fixed_answer(puzzle.deal) is None:
        return None
    return f"{puzzle.get_absolute_url()}analysis/"


class ShortResult(NamedTuple):
    """A finished game's outcome and answers, for a feature that draws its own result panel."""

    outcome: str
    verdict: str
    answers: list[str]
    language: str


def short_result(game: Game) -> ShortResult | None:
    if not game.is_over:
        return None
    return ShortResult(
        outcome=game.outcome,
        verdict=wording.verdict(game.outcome == Outcome.WON, game.turn_count, game.puzzle.tries),
        answers=[answer.text for answer in _revealed(game)],
        language=layout_of(game.puzzle).names_language(game.puzzle),
    )


def result(game: Game, player: Player, origin: str) -> Result | None:
    if not game.is_over:
        return None
    puzzle, deal, turns = game.puzzle, game.puzzle.deal, game.history
    wiktionary = interface_language()  # each explains every language's words
    return Result(
        title=title(puzzle),
        outcome=game.outcome,
        verdict=wording.verdict(game.outcome == Outcome.WON, len(turns), deal.tries),
        score=share.score(deal, turns),
        answers=[
            Answer(
                text=answer.text,
                drawn=lettering.word(answer.text, puzzle.alphabet),
                lookup_url=f"https://{wiktionary}.wiktionary.org/wiki/{quote(answer.text)}",
                is_found=any(turn.guess == answer.key for turn in turns),
            )
            for answer in _revealed(game)
        ],
        language=layout_of(puzzle).names_language(puzzle),
        share_text=_share_text(game, player, origin) if turns else "",
        is_late=puzzle.date is not None and not game.on_time,
        note=puzzle.note if puzzle.is_pinned else "",
        link=puzzle.link if puzzle.is_pinned else "",
    )


def _share_text(game: Game, player: Player, origin: str) -> str:
    puzzle = game.puzzle
    return share.share_text(
        title(puzzle),
        puzzle.deal,
        game.history,
        hard=game.hard_mode,
        dark=player.theme == Theme.DARK,
        high_contrast=player.high_contrast,
        right_to_left=puzzle.language_rules.direction == "rtl",
        address=_shared_address(puzzle, origin),
    )


def _shared_address(puzzle: Puzzle, origin: str) -> str:
    """Return the address that ends the shared text, at which a friend can play."""
    if puzzle.setter_id:
        return origin + puzzle.get_absolute_url()
    return public_host()


def meanings(game: Game) -> list[Meaning]:
    """Return the definitions of a finished game's answers, for those that have one."""
    # A setter's "we're" must not get the dictionary's meaning of "were".
    if not game.is_over or (game.puzzle.has_phrase and not game.puzzle.edition_id):
        return []
    answers = _revealed(game)
    known = _definitions(game.puzzle.word_list_id, tuple(answer.key for answer in answers))
    return [
        Meaning(lettering.word(answer.text, game.puzzle.alphabet), known[answer.key])
        for answer in answers
        if answer.key in known
    ]


@cached(size=64)
def _definitions(word_list_id: int, keys: tuple[str, ...]) -> dict[str, str]:
    """Cached, since everyone who finishes a daily puzzle asks for the same words."""
    return definitions_of(word_list_id, keys)


def thumbnail(name: str, puzzle: Puzzle, game: Game, *, with_words: bool) -> Thumbnail:
    """Draw another player's game small.

    Its words would spoil the puzzle, so pass `with_words` only if the viewer may know the answer.
    """
    deal, turns = puzzle.deal, game.history
    rows = "\n".join(MODES[deal.mode].share_rows(deal, turns))
    guesses = (Entry(turn.guess, turn.text) for turn in turns)
    words = ", ".join(guess.text for guess in _named(puzzle, guesses)) if with_words else ""
    return Thumbnail(
        name=name,
        score=share.score(deal, turns) if game.is_over else "…",
        grid=SafeString(escape(rows).translate(_squares())),
        words=lettering.word(words, puzzle.alphabet),
        direction=puzzle.language_rules.direction,
        sort_key=(game.outcome != Outcome.WON, len(turns)),
        is_wide=len(rows.partition("\n")[0]) > SQUARES_IN_A_COLUMN,
        language=layout_of(puzzle).names_language(puzzle),
    )


@cache
def _squares() -> dict[int, str]:
    """Render each mark's small square once, since a full league's page has 10,000 of them."""
    template = "includes/thumbnails.html#square"
    return {
        ord(mark): render_to_string(template, {"state": state}).strip()
        for mark, state in STATES.items()
    }


def record(game: Game) -> dict[str, object]:
    """Return a game as its player may download it."""
    puzzle, turns = game.puzzle, game.history
    is_hidden = any(feature.hides_answer(puzzle) for feature in features.installed())
    is_revealed = game.is_over and not is_hidden
    revealed = MODES[puzzle.mode].reveal(puzzle.deal, turns) if is_revealed else None
    return {
        "source": puzzle.source,
        "edition": puzzle.edition.slug if puzzle.edition else None,
        "date": puzzle.date,
        "turns": [{"guess": turn.text, "replies": turn.replies} for turn in turns],
        "outcome": game.outcome,
        "answers": [answer.text for answer in revealed] if revealed else None,
        "hard_mode": game.hard_mode,
        "on_time": game.on_time,
        "nickname": game.nickname,
        "started_at": game.started_at,
        "finished_at": game.finished_at,
    }


def title(puzzle: Puzzle) -> str:
    site = current_site().name
    if puzzle.edition is None:
        return _("%(name)s challenge") % {"name": site}
    name = _full_name(site, puzzle.edition)
    if unicodedata.bidirectional(name[-1]) in ("R", "AL"):  # or the number would join that word
        name += "\N{LEFT-TO-RIGHT MARK}"
    if puzzle.date is None:
        return _("%(name)s practice") % {"name": name}
    return f"{name} #{calendar.puzzle_number(puzzle.date, puzzle.edition.first_date)}"


def _full_name(site: str, edition: Edition) -> str:
    """Put the site's name before the edition's, unless one of them would repeat the other."""
    if edition.slug == CLASSIC:
        return site
    sites, own = set(site.casefold().split()), set(edition.name.casefold().split())
    if own and not edition.is_bundled and (own <= sites or sites <= own):
        return edition.name
    return f"{site} {edition.name}"
