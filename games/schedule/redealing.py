"""Deals and rewrites the days of many editions at once. The caller holds their locks."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Set
from datetime import date
from typing import Any

from django.db import connection
from django.db.models import Field

from games.models import Edition, Puzzle
from games.models.puzzles import PLANNED_TEXTS, Ruleset
from games.rules.draw import RECENT_DAYS, draw
from games.schedule.dealer import hand_size
from games.schedule.listed import ListedWords
from games.schedule.pools import Pool

History = dict[date, list[str]]


def read_histories(editions: Iterable[Edition]) -> dict[int, History]:
    """Return the keys that each edition has dealt on each date, by the edition's id."""
    histories: dict[int, History] = defaultdict(dict)
    days = Puzzle.objects.daily().filter(edition__in=list(editions))
    for edition_id, day, answers in days.values_list("edition", "date", "answers"):
        assert day
        histories[edition_id][day] = [answer[0] for answer in answers]
    return histories


def has_new_words(edition: Edition, pool: Pool, coming: Set[Puzzle], history: History) -> bool:
    """Whether the pool has gained answers since the coming days were dealt.

    Its size alone does not tell, since one import can add a word and remove two. So this is also
    true if a coming day repeats a word while another word has never been dealt.
    """
    if any(len(pool) > puzzle.pool_size for puzzle in coming):
        return True
    uses = Counter(key for keys in history.values() for key in keys)
    if all(uses[answer.key] <= 1 for puzzle in coming for answer in puzzle.deal.answers):
        return False
    used = Counter(map(len, pool.among(uses)))
    fewest = hand_size(edition, available=max(pool.sizes.values(), default=0))
    return any(size > used[length] and size >= fewest for length, size in pool.sizes.items())


def draw_days(edition: Edition, pool: Pool, days: Collection[date], history: History) -> History:
    """Choose keys for these days, ignoring what they held before."""
    dealt = {day: keys for day, keys in history.items() if day not in days}
    count = hand_size(edition, available=max(pool.sizes.values()))
    used = pool.among(key for keys in dealt.values() for key in keys)
    # Unused words are all equally likely, so a sample of them draws as the whole pool would.
    keys = used | pool.sample(len(used) + count * (len(days) + 2 * RECENT_DAYS))
    for day in sorted(days):
        dealt[day] = draw(keys, count, day, dealt)
    return {day: dealt[day] for day in days}


def give_hands(hands: Mapping[Puzzle, list[str]], pools: Mapping[Edition, Pool]) -> None:
    """Give each puzzle the words with these keys and its edition's rules, in memory."""
    listed = ListedWords(
        {edition.word_list_id for edition in pools},
        {key for keys in hands.values() for key in keys},
    )
    for puzzle, keys in hands.items():
        edition = puzzle.edition
        assert edition
        answers = [listed.words[edition.word_list_id, key].entry for key in keys]
        puzzle.set_answers(edition, answers)
        puzzle.is_pinned, puzzle.pool_size = False, len(pools[edition])


def store(puzzles: Collection[Puzzle]) -> None:
    """Save the puzzles' answers, rules, clues, notes and links."""
    dealt = {"language", "length", "answers", "pool_size", "is_pinned", *PLANNED_TEXTS}
    names = dealt | {field.name for field in Ruleset._meta.fields}
    fields = [field for field in Puzzle._meta.fields if field.name in names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    statement = f"UPDATE {Puzzle._meta.db_table} SET {columns} WHERE id = %s"
    _run_for_each(puzzles, statement, [*fields, Puzzle._meta.pk])


def insert(puzzles: Collection[Puzzle]) -> None:
    """Save new puzzles. The instances do not learn their ids."""
    fields = [field for field in Puzzle._meta.fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {Puzzle._meta.db_table} ({columns}) VALUES ({values})"
    _run_for_each(puzzles, statement, fields)


def _run_for_each(
    puzzles: Collection[Puzzle], statement: str, fields: "list[Field[Any, Any]]"
) -> None:
    """Run SQL with each puzzle's values. On SQLite, Django's bulk methods take many queries."""
    if not puzzles:
        return
    with connection.cursor() as cursor:
        rows = [
            [field.get_db_prep_save(getattr(puzzle, field.attname), cursor.db) for field in fields]
            for puzzle in puzzles
        ]
        cursor.executemany(statement, rows)
