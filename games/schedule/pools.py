"""The answers that many editions can be dealt, read in one query for each kind of pool."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cached_property
from itertools import chain

from django.db.models import Count

from games.models import Edition, Word
from games.models.puzzles import MAX_LENGTH, MIN_LENGTH
from games.models.words import WordQuerySet
from games.rules.modes import MODES
from games.rules.state import Entry


class Pool:
    """One edition's keys, by length."""

    def __init__(self, by_length: Mapping[int, Set[str]]) -> None:
        self.by_length = by_length
        self.sizes = {length: len(keys) for length, keys in by_length.items()}

    def __len__(self) -> int:
        return sum(self.sizes.values())

    def among(self, keys: Iterable[str]) -> set[str]:
        return {key for key in keys if key in self.by_length.get(len(key), ())}

    def sample(self, count: int) -> set[str]:
        if count >= len(self):
            return set(self._keys)
        return set(secrets.SystemRandom().sample(self._keys, count))

    @cached_property
    def _keys(self) -> list[str]:
        return list(chain.from_iterable(self.by_length.values()))


def read_pools(editions: Iterable[Edition]) -> dict[Edition, Pool]:
    pools = {}
    for alike, words in _by_kind(editions):
        keys: dict[int, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
        for list_id, key in words.values_list("word_list", "key").iterator(chunk_size=10_000):
            keys[list_id][len(key)].add(key)
        for edition in alike:
            by_length = keys[edition.word_list_id].items()
            pools[edition] = Pool({n: found for n, found in by_length if takes_length(edition, n)})
    return pools


def count_pools(editions: Iterable[Edition]) -> dict[Edition, dict[int, int]]:
    """How many answers of each length each edition has."""
    sizes = {}
    for alike, words in _by_kind(editions):
        counts: dict[int, dict[int, int]] = defaultdict(dict)
        for list_id, length, count in words.values_list("word_list", "length").annotate(
            Count("pk")
        ):
            counts[list_id][length] = count
        for edition in alike:
            by_length = counts[edition.word_list_id].items()
            sizes[edition] = {n: count for n, count in by_length if takes_length(edition, n)}
    return sizes


def takes_length(edition: Edition, length: int) -> bool:
    """Whether the edition deals words of this length. A mode without tiles takes any."""
    key = "x" * length
    tiles = MODES[edition.mode].board_length([Entry(key, key)])
    return not tiles or edition.min_length <= tiles <= edition.max_length


def _by_kind(editions: Iterable[Edition]) -> Iterator[tuple[list[Edition], WordQuerySet]]:
    """Group the editions whose modes filter answers alike, with one query for each group."""
    kinds = defaultdict(list)
    for edition in editions:
        kinds[repr(MODES[edition.mode].pool_filter(MIN_LENGTH, MAX_LENGTH))].append(edition)
    for alike in kinds.values():
        shortest = min(edition.min_length for edition in alike)
        longest = max(edition.max_length for edition in alike)
        words = Word.objects.answers().filter(
            word_list__in={edition.word_list_id for edition in alike},
            **MODES[alike[0].mode].pool_filter(shortest, longest),
        )
        yield alike, words
