"""Rebuild one bundled word list: `python -m tools.wordlists en`."""

import argparse
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from tools.wordlists.lists import CorrectionError, Corrections, Draft, correct, read_alphabet
from tools.wordlists.sources import SourceError

# These languages have code of their own, and any other has a recipe.toml. Each module is imported
# on demand, so that building one list needs only that list's libraries.
RECIPES = {
    "en": "tools.wordlists.english",
    "es": "tools.wordlists.spanish",
    "fr": "tools.wordlists.french",
    "he": "tools.wordlists.hebrew",
    "ja": "tools.wordlists.japanese",
    "pt": "tools.wordlists.portuguese",
}
FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "soldle-wordlists"


def draft(language: str, cache: Path) -> Draft:
    if language in RECIPES:
        own: Callable[[Path], Draft] = import_module(RECIPES[language]).draft
        return own(cache)
    shared: Callable[[Path, Path], Draft] = import_module("tools.wordlists.recipe").draft
    return shared(FIXTURES / language, cache)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.wordlists", description=__doc__)
    with_recipe = [path.parent.name for path in FIXTURES.glob("*/recipe.toml")]
    parser.add_argument("language", choices=sorted([*RECIPES, *with_recipe]))
    parser.add_argument(
        "--cache", type=Path, default=default_cache(), help="where downloaded sources are kept"
    )
    arguments = parser.parse_args()

    folder = FIXTURES / arguments.language
    corrections = Corrections.read(folder / "corrections")
    try:
        drafted = draft(arguments.language, arguments.cache)
        lists = correct(drafted, corrections, read_alphabet(folder))
    except (SourceError, CorrectionError) as error:
        sys.exit(str(error))
    lists.write(folder)
    sys.stdout.write(lists.sizes())


if __name__ == "__main__":
    main()
