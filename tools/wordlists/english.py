"""The English recipe: generous with guesses, strict with answers."""

import json
import re
import unicodedata
from collections.abc import Container, Iterator
from pathlib import Path

from lemminflect import getAllLemmas
from wordfreq import zipf_frequency

from tools.wordlists.lists import Draft
from tools.wordlists.sources import DebianPackage, NpmPackage

SCOWL = DebianPackage(
    "scowl", "2020.12.07-2", "de692546df9b169f2cbdf4d8d88111a374733a9c382b820a6f943914ca705718"
)
ENGLISH_WORDS = NpmPackage(
    "an-array-of-english-words",
    "2.0.0",
    "24a6f44cd209c8127ad0afacfff935e2af0831e4b0ed5fa62cd0e2c3774e2f2a",
)

# SCOWL files words by size: the larger the size, the rarer the word. Size 95 adds only noise.
LARGEST_GUESS_SIZE = 80
# The rarer SCOWL thinks a word, the more use it must show to be an answer.
LEAST_ZIPF_BY_SIZE = {10: 1.8, 20: 1.8, 35: 1.8, 40: 2.3, 50: 2.5, 55: 3.0, 60: 3.0}
# From this size on, a word that is also a name owes its frequency to the name.
SMALLEST_SIZE_OUTSHONE_BY_NAMES = 40
# Long words are plentiful and harder to find, so their answers can be held to more.
LONG = 6
LEAST_ZIPF_WHEN_LONG = 2.5
LEAST_ZIPF_OF_COMPARISONS = 3.5


def draft(cache: Path) -> Draft:
    scowl = SCOWL.fetch(cache) / "usr/share/dict/scowl"
    listed = json.loads((ENGLISH_WORDS.fetch(cache) / "index.json").read_text(encoding="utf-8"))
    listed += [entry for entry, _ in _entries(scowl, "*-words", LARGEST_GUESS_SIZE)]
    return Draft(
        words=frozenset(filter(is_playable, map(fold, listed))),
        answers=frozenset(_answers(scowl)),
        is_playable=is_playable,
        zipf=zipf,
    )


def is_playable(word: str) -> bool:
    return re.fullmatch("[a-z]{4,8}", word) is not None


def fold(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def zipf(word: str) -> float:
    return float(zipf_frequency(word, "en"))


def _entries(scowl: Path, kind: str, largest_size: int) -> Iterator[tuple[str, int]]:
    for path in scowl.glob(f"{kind}.*"):
        size = int(path.suffix[1:])
        if size <= largest_size:
            yield from ((entry, size) for entry in path.read_text(encoding="utf-8").split())


def _answers(scowl: Path) -> Iterator[str]:
    largest = max(LEAST_ZIPF_BY_SIZE)
    names = {
        fold(entry).lower()
        for kind in ("*-upper", "*-proper-names")
        for entry, _ in _entries(scowl, kind, largest)
    }
    sizes: dict[str, int] = {}
    for kind in ("english-words", "american-words"):
        for entry, size in _entries(scowl, kind, largest):
            word = fold(entry)
            sizes[word] = min(size, sizes.get(word, size))

    for word, size in sizes.items():
        if (
            is_playable(word)
            and _is_familiar(word, size)
            and not (size >= SMALLEST_SIZE_OUTSHONE_BY_NAMES and word in names)
            and not _is_inflected(word, sizes)
            and not _is_rare_comparison(word)
        ):
            yield word


def _is_familiar(word: str, size: int) -> bool:
    if len(word) >= LONG and zipf(word) < LEAST_ZIPF_WHEN_LONG:
        return False
    return zipf(word) >= LEAST_ZIPF_BY_SIZE[size]


def _is_inflected(word: str, known: Container[str]) -> bool:
    """Whether the word is an -s or -ed form or, when long, an -ing or -men form."""
    if len(word) >= LONG and word.endswith("men"):
        return f"{word[:-3]}man" in known
    endings = ("s", "ed", "ing") if len(word) >= LONG else ("s", "ed")
    ending = next((ending for ending in endings if word.endswith(ending)), None)
    if ending is None or word.endswith("ss"):
        return False
    if lemmas := getAllLemmas(word):
        return any(lemma != word for found in lemmas.values() for lemma in found)
    # The lemmatiser's dictionary lacks newer and rarer words, so fall back on spelling.
    return any(stem in known for stem in _stems(word.removesuffix(ending)))


def _stems(rest: str) -> Iterator[str]:
    yield from (rest, f"{rest}e", rest.removesuffix("e"), re.sub("ie?$", "y", rest))
    if rest[-2:] == rest[-1] * 2:
        yield rest[:-1]


def _is_rare_comparison(word: str) -> bool:
    """Whether the word is only a comparative or superlative, and an unusual one (*bluer*)."""
    if not word.endswith(("er", "est")) or zipf(word) >= LEAST_ZIPF_OF_COMPARISONS:
        return False
    lemmas = getAllLemmas(word)
    has_own_meaning = word in lemmas.get("NOUN", ()) + lemmas.get("VERB", ())
    compared = lemmas.get("ADJ", ()) + lemmas.get("ADV", ())
    return not has_own_meaning and any(lemma != word for lemma in compared)
