"""The Portuguese recipe: either country's forms are guesses, and lemmas of both are answers."""

import re
from pathlib import Path

from wordfreq import zipf_frequency

from tools.wordlists.__main__ import FIXTURES
from tools.wordlists.hunspell import Dictionary
from tools.wordlists.lists import Draft, key_length, read_alphabet
from tools.wordlists.sources import DebianPackage

BRAZIL = DebianPackage(
    "hunspell-pt-br",
    "1:7.5.0-1",
    "4f88b45a442440cbfa95d2e9a7276b2492469499d9949aa008fc2fad9e5f2b82",
)
PORTUGAL = DebianPackage(
    "hunspell-pt-pt",
    "1:7.5.0-1",
    "00df1a3df04c8b93c9cd9b5a1afcda1c11e9f9fb418237320439f5213bf70aad",
)
WPORTUGUESE = DebianPackage(
    "wportuguese", "20220621-1", "82d6aeca20d072bbe962db68e4c50d3cce76ecb12295608692dff4638daec2a0"
)
ALPHABET = read_alphabet(FIXTURES / "pt")

LENGTH = 5
LEAST_ZIPF = 3.0
# Portugal's dictionary notes each entry's class, and starts an irregular form's note with `$`.
LEMMA = re.compile(r"\[CAT=(nc|adj|a_nc|adv|card|v,T=inf)\b(?!.*N=p)")


def draft(cache: Path) -> Draft:
    portugal = Dictionary(PORTUGAL.fetch(cache) / "usr/share/hunspell/pt_PT")
    brazilian = Dictionary(BRAZIL.fetch(cache) / "usr/share/hunspell/pt_BR").words(LENGTH)
    listed = (WPORTUGUESE.fetch(cache) / "usr/share/dict/portuguese").read_text("utf-8").split()
    lemmas = {entry.stem for entry in portugal.entries if LEMMA.match(entry.notes)} & brazilian
    return Draft(
        words=frozenset(filter(is_playable, [*listed, *portugal.words(LENGTH), *brazilian])),
        answers=frozenset(w for w in lemmas if is_playable(w) and zipf(w) >= LEAST_ZIPF),
        is_playable=is_playable,
        zipf=zipf,
    )


def is_playable(word: str) -> bool:
    return len(word) == LENGTH and word.islower() and key_length(word, ALPHABET) == LENGTH


def zipf(word: str) -> float:
    return float(zipf_frequency(word, "pt"))
