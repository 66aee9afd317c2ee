"""The Spanish recipe: every form is a guess, and frequent headwords are answers."""

import json
from pathlib import Path

from wordfreq import zipf_frequency

from tools.wordlists.__main__ import FIXTURES
from tools.wordlists.hunspell import Dictionary
from tools.wordlists.lists import Draft, key_length, read_alphabet
from tools.wordlists.sources import DebianPackage, NpmPackage

SPANISH_WORDS = NpmPackage(
    "an-array-of-spanish-words",
    "2.0.0",
    "a852c0c011f8aaac89bd526f498eed22886e2e936f7b5c6c06cd33ad54b44978",
)
WSPANISH = DebianPackage(
    "wspanish", "1.0.30", "a2b7504fb8c12deaf6c4e868f749a3d05a42caee348f0f5bb006238e925cde18"
)
HUNSPELL = DebianPackage(
    "hunspell-es", "1:7.5.0-1", "f6de258db3830b26a9afe4ebd269fdabc8bd5adf71fc7465152c6a51c33626b9"
)
ALPHABET = read_alphabet(FIXTURES / "es")

LENGTH = 5
LEAST_ZIPF = 3.0


def draft(cache: Path) -> Draft:
    listed = json.loads((SPANISH_WORDS.fetch(cache) / "index.json").read_text(encoding="utf-8"))
    headwords = (WSPANISH.fetch(cache) / "usr/share/dict/spanish").read_text("utf-8").split()
    dictionary = Dictionary(HUNSPELL.fetch(cache) / "usr/share/hunspell/es_ES")

    accented = set(filter(is_playable, [*headwords, *dictionary.words(LENGTH)]))
    # The npm list has no accents, so it only supplies the words that the others lack.
    unaccented = set(filter(is_playable, listed)) - set(map(ALPHABET.fold, accented))
    lemmas = accented & set(headwords) & {entry.stem for entry in dictionary.entries}
    return Draft(
        words=frozenset(accented | unaccented),
        answers=frozenset(word for word in lemmas if zipf(word) >= LEAST_ZIPF),
        is_playable=is_playable,
        zipf=zipf,
    )


def is_playable(word: str) -> bool:
    return len(word) == LENGTH and word.islower() and key_length(word, ALPHABET) == LENGTH


def zipf(word: str) -> float:
    return float(zipf_frequency(word, "es"))
