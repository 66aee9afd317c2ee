"""Measure a built list: `python -m tools.wordlists.measure de coverage`, or `de sample`."""

import argparse
import random
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from wordfreq import iter_wordlist

from tools.wordlists.__main__ import FIXTURES
from tools.wordlists.lists import key_length, read_alphabet, read_words

TILES = 5
COMMONEST = 2000
SAMPLE = 100


def coverage(folder: Path, count: int) -> Iterator[str]:
    """How many of wordfreq's commonest words the list accepts, and which it refuses.

    Spellings that are typed alike count once. A word that is set aside leaves both sides of the
    share, and no other word takes its place.
    """
    alphabet = read_alphabet(folder)

    def keys(words: Iterable[str]) -> set[str]:
        return {alphabet.fold(word) for word in words if key_length(word, alphabet)}

    common: dict[str, str] = {}
    for word in iter_wordlist(folder.name):
        if len(common) < count and key_length(word, alphabet) == TILES:
            common.setdefault(alphabet.fold(word), word)
    accepted = keys(_listed(folder / "answers.txt") + _listed(folder / "guesses.txt"))
    names = common.keys() & keys(read_words(folder / "corrections/names.txt"))
    others = common.keys() & keys(read_words(folder / "corrections/not-words.txt")) - names

    for title, counted in [
        ("All", set(common)),
        (f"Without {len(names)} names", common.keys() - names),
        (f"Also without {len(others)} that are not words", common.keys() - names - others),
    ]:
        found = len(counted & accepted)
        yield f"{title}: {found:,} of {len(counted):,} accepted, {found / len(counted):.2%}"
    explained = accepted | names | others
    yield "Refused and not set aside, commonest first:"
    yield " ".join(word for key, word in common.items() if key not in explained)


def sample(folder: Path, seed: int) -> list[str]:
    answers = _listed(folder / "answers.txt")
    return sorted(random.Random(seed).sample(answers, SAMPLE))


def _listed(path: Path) -> list[str]:
    return [line.partition("\t")[0] for line in path.read_text(encoding="utf-8").splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.wordlists.measure", description=__doc__)
    built = sorted(path.parent.name for path in FIXTURES.glob("*/answers.txt"))
    parser.add_argument("language", choices=built)
    parser.add_argument("measure", choices=["coverage", "sample"])
    parser.add_argument("--words", type=int, default=COMMONEST, help="how many words to look up")
    parser.add_argument("--seed", type=int, default=1, help="which sample to draw")
    arguments = parser.parse_args()

    folder = FIXTURES / arguments.language
    if arguments.measure == "coverage":
        sys.stdout.write("\n".join(coverage(folder, arguments.words)) + "\n")
    else:
        sys.stdout.write(" ".join(sample(folder, arguments.seed)) + "\n")


if __name__ == "__main__":
    main()
