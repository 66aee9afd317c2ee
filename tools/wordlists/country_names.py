"""The countries' names in the interface's other languages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel import Locale

from games.rules.place_names import forms

LOCALES = {
    "es": ["es", "es_419", "es_MX"],
    "fr": ["fr", "fr_CA"],
    "pt": ["pt_BR", "pt_PT"],
    "he": ["he"],
    "ja": ["ja"],
    "de": ["de", "de_AT", "de_CH"],
    "it": ["it"],
    "nl": ["nl"],
    "pl": ["pl"],
    "tr": ["tr"],
    "ru": ["ru"],
}
"""The first locale's name is shown, and the others' are accepted too."""
IN_WORLD_COUNTRIES = {
    **{"es": "spa", "fr": "fra", "pt": "por", "ja": "jpn", "de": "deu"},
    **{"it": "ita", "nl": "nld", "pl": "pol", "tr": "tur", "ru": "rus"},
}
AMBIGUOUS = {
    *("Congo", "Kongo", "Korea", "ドミニカ"),
    *("Virgin Islands", "Islas Vírgenes", "Ilhas Virgens", "Виргинские Острова"),
}
"""The sources give these to one country, but a player may as well mean another."""
ALSO_TYPED = {
    "de": {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"},
    "pl": {"ł": "l", "Ł": "L"},
    "ru": {"о-ва": "острова", "о-в": "остров", "О-в": "Остров"},
}
"""Other ways to type part of a name, beyond dropping an accent."""

Names = dict[str, dict[str, list[str]]]
"""By country and then language: the name that is shown, and any others."""


def translations(
    countries: list[dict[str, Any]], english: dict[str, list[str]], corrections: Path
) -> Names:
    """`english` has each country's other English names, which no translation may take from it."""
    corrected: Names = defaultdict(lambda: defaultdict(list))
    for name, language, cell in read_table(corrections / "translations.txt"):
        corrected[name][language] = cell.split("|")
    readings = dict(read_table(corrections / "readings.txt"))

    found: Names = defaultdict(dict)
    for country in countries:
        name = country["name"]["common"]
        for language in LOCALES:
            shown, *others = corrected[name][language] or [""]
            names = [each for each in [shown, *_from_sources(country, language), *others] if each]
            typed = readings if language == "ja" else ALSO_TYPED.get(language)
            found[name][language] = names + [_respell(each, typed) for each in names if typed]
    return _without_clashes(found, english)


def read_table(path: Path) -> list[list[str]]:
    lines = path.read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def _from_sources(country: dict[str, Any], language: str) -> Iterator[str]:
    for locale in LOCALES[language]:
        yield Locale.parse(locale).territories[country["cca2"]]
    if language in IN_WORLD_COUNTRIES:
        yield country["translations"][IN_WORLD_COUNTRIES[language]]["common"]


def _respell(name: str, typed: dict[str, str]) -> str:
    """A name as it may be typed: with kana for its kanji, say, or oe for ö."""
    written = "|".join(sorted(typed, key=len, reverse=True))
    return re.sub(written, lambda found: typed[found[0]], name)


def _without_clashes(found: Names, english: dict[str, list[str]]) -> Names:
    """Drops each other name that repeats one, or that could be another country's."""
    owners = defaultdict(set)
    for country, languages in found.items():
        for name in [country, *english[country], *(n for ns in languages.values() for n in ns)]:
            for form in forms(name):
                owners[form].add(country)
    for country, languages in found.items():
        for language, (shown, *others) in languages.items():
            kept, seen = [shown], forms(shown) | forms(country)
            for name in others:
                is_clear = all(owners[form] == {country} for form in forms(name))
                if is_clear and name not in AMBIGUOUS and not forms(name) & seen:
                    kept.append(name)
                    seen |= forms(name)
            languages[language] = kept
    return found
