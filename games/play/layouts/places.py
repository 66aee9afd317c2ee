"""The places layout: a field that completes names, a world map, and a line for each guess."""

import json
from collections.abc import Sequence
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games import wording
from games.languages import interface_language
from games.models import Puzzle
from games.play.gazetteer import gazetteer
from games.rules import globe, place_names
from games.rules.globe import Heading
from games.rules.refusals import AlreadyTried, NothingTyped, Refusal
from games.rules.state import Entry, Turn

FOLDING = json.dumps(
    {
        "spellings": place_names.SPELLINGS,
        "words": place_names.WORDS,
        "shortestStart": place_names.SHORTEST_START,
    },
    ensure_ascii=False,
    separators=(",", ":"),
)
"""The tables by which names are matched, for names.js to suggest what the server would accept."""


def draw(puzzle: Puzzle, turns: Sequence[Turn]) -> dict[str, Any]:
    places = gazetteer(puzzle.word_list_id).index.places
    names = (place.names(interface_language()) for place in places)
    return {
        "rows": [_row(puzzle, index, turn) for index, turn in enumerate(turns)],
        "empty_rows": range(len(turns), puzzle.tries),
        "names": sorted(names, key=lambda each: place_names.spellings(each[0])),
        "folding": FOLDING,
        "map_size": f"{globe.MAP_WIDTH} {globe.MAP_HEIGHT}",
        "too_short": explain(puzzle, NothingTyped()),
    }


def draw_last(puzzle: Puzzle, turns: Sequence[Turn]) -> dict[str, Any]:
    return {"rows": [_row(puzzle, len(turns) - 1, turns[-1])]}


def draw_answers(puzzle: Puzzle, answers: Sequence[Entry]) -> dict[str, Any]:
    return {"answer_pin": _pin(puzzle, answers[0])}


def plain_row(puzzle: Puzzle, turn: Turn) -> dict[str, Any]:
    heading, place = Heading.restored(turn.replies[0]), name(puzzle, Entry(turn.guess, turn.text))
    return {"guess": place, "km": heading.km, "direction": heading.direction or None}


def name(puzzle: Puzzle, word: Entry) -> str:
    return gazetteer(puzzle.word_list_id).place(word).name(interface_language())


def names_language(puzzle: Puzzle) -> str:
    is_translated = bool(gazetteer(puzzle.word_list_id).atlas)
    return interface_language() if is_translated else puzzle.language_rules.tag


def explain(puzzle: Puzzle, refusal: Refusal, *, small_letters: bool = False) -> str:
    alphabet = puzzle.language_rules.alphabet
    if isinstance(refusal, AlreadyTried):
        tried = Entry(alphabet.for_phrases.fold(refusal.word), refusal.word)
        return _("You already tried %(word)s") % {"word": name(puzzle, tried)}
    return wording.refusal(refusal, alphabet, small_letters=small_letters)


def speak(puzzle: Puzzle, turn: Turn) -> str:
    heading, place = Heading.restored(turn.replies[0]), name(puzzle, Entry(turn.guess, turn.text))
    if not heading.km:
        return _("%(place)s: found") % {"place": place}
    return _("%(place)s: the answer is %(distance)s to the %(direction)s") % {
        "place": place,
        "distance": _distance(heading),
        "direction": wording.direction(heading.direction),
    }


def _distance(heading: Heading) -> str:
    return _("%(km)s km") % {"km": number_format(heading.km, force_grouping=True)}


def _row(puzzle: Puzzle, index: int, turn: Turn) -> dict[str, Any]:
    heading, guess = Heading.restored(turn.replies[0]), Entry(turn.guess, turn.text)
    return {
        "index": index,
        "name": name(puzzle, guess),
        "heading": heading,
        "distance": _distance(heading),
        "spoken": speak(puzzle, turn),
        "pin": _pin(puzzle, guess),
    }


def _pin(puzzle: Puzzle, word: Entry) -> dict[str, Any] | None:
    """Locate a place on the map. None if it has since been removed from an admin's own list."""
    place = gazetteer(puzzle.word_list_id).place(word)
    centre = word.place or place.entry.place
    if centre is None:
        return None
    x, y = globe.on_map(centre)
    return {"shape": place.shape, "x": str(x), "y": str(y)}
