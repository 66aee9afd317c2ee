"""Practice: unlimited games, drawn with no regard to the schedule.

A practice puzzle follows from its code and the site's secret, so a page can show one without
storing it. Its first guess stores it.
"""

import random
import re
import secrets
from collections import defaultdict

from django.utils.crypto import salted_hmac

from games import cache
from games.models import Edition, Game, Puzzle, Word
from games.models.puzzles import MAX_LENGTH, MIN_LENGTH
from games.rules.modes import MODES
from games.rules.state import Entry
from games.schedule.dealer import hand_size

_CODE = re.compile(r"([0-9]{1,2})-[0-9a-f]{12}")


def lengths(edition: Edition) -> list[int]:
    """Return the word lengths that a player can choose. A mode without tiles has none."""
    mode, pool = MODES[edition.mode], _pool(edition)
    return sorted(n for n, keys in pool.items() if mode.board_length([Entry(keys[0], keys[0])]))


def resume_or_draw(player_id: int | None, edition: Edition, length: int | None) -> Puzzle | None:
    """Return the player's unfinished practice puzzle, or a new one."""
    games = Game.objects.unfinished().filter(
        player=player_id, puzzle__edition=edition, puzzle__source=Puzzle.Source.PRACTICE
    )
    if length:
        games = games.filter(puzzle__length=length)
    if player_id and (game := games.select_related("puzzle__edition").order_by("pk").last()):
        return game.puzzle
    return _draw(edition, f"{length or 0}-{secrets.token_hex(6)}")


def find(edition: Edition, code: str) -> Puzzle | None:
    stored = edition.puzzles.filter(source=Puzzle.Source.PRACTICE, code=edition.practice_code(code))
    return stored.first() or _draw(edition, code)


def _draw(edition: Edition, code: str) -> Puzzle | None:
    if not (parts := _CODE.fullmatch(code)):
        return None
    pool, length = _pool(edition), int(parts[1])
    usual = edition.pool().by_length() if not length else {length: 1}
    choices = sorted(pool.keys() & usual.keys())
    if not choices:
        return None
    code = edition.practice_code(code)
    chance = random.Random(salted_hmac(__name__, code, algorithm="sha256").digest())
    [chosen] = chance.choices(choices, weights=[len(pool[each]) for each in choices])
    keys = chance.sample(pool[chosen], hand_size(edition, len(pool[chosen])))
    answers = edition.word_list.words.entries(keys)
    if len(answers) < len(keys):  # a word was removed since the pool was cached
        return None
    return Puzzle(
        source=Puzzle.Source.PRACTICE, edition=edition, code=code, **edition.puzzle_fields(answers)
    )


@cache.cached(size=64)
def _pool(edition: Edition) -> dict[int, list[str]]:
    """Return the list's answers by length, including lengths that the dailies do not use."""
    mode, by_length = MODES[edition.mode], defaultdict(list)
    answers = Word.objects.answers().filter(
        word_list=edition.word_list_id, **mode.pool_filter(MIN_LENGTH, MAX_LENGTH)
    )
    for key in sorted(answers.values_list("key", flat=True)):
        by_length[len(key)].append(key)
    fewest = mode.hand_sizes(edition.boards)[0]
    return {length: keys for length, keys in by_length.items() if len(keys) >= fewest}
