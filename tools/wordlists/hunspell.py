"""Read a Hunspell dictionary, and expand its affixes into the short words it accepts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

FLAG_PATTERNS = {"UTF-8": ".", "long": "..", "num": r"\d+"}
"""What one flag looks like, for each value of an affix file's FLAG."""


@dataclass(frozen=True)
class Entry:
    stem: str
    flags: list[str]
    notes: str


@dataclass(frozen=True)
class Affix:
    is_prefix: bool
    # Whether a prefix and a suffix may go on one word.
    combines: bool
    stripped: str
    added: str
    condition: str
    further_flags: list[str]

    def apply(self, word: str) -> str | None:
        if self.is_prefix:
            if word.startswith(self.stripped) and re.match(self.condition, word):
                return self.added + word.removeprefix(self.stripped)
        elif word.endswith(self.stripped) and re.search(f"{self.condition}$", word):
            return word.removesuffix(self.stripped) + self.added
        return None


class Dictionary:
    """A `.dic` and `.aff` pair in UTF-8. Compounds are ignored."""

    def __init__(self, path: Path) -> None:
        # By flag, then by how many characters the affix adds: long results are never built.
        self._affixes: dict[tuple[str, int], list[Affix]] = defaultdict(list)
        self._forbidden_flags: set[str] = set()
        self._compound_flag = ""
        self._flag = re.compile(".")
        self._read_affixes(path.with_suffix(".aff"))
        self._most_lost = -min(growth for _, growth in self._affixes)
        self._all_entries = list(self._read_entries(path.with_suffix(".dic")))
        self.entries = [entry for entry in self._all_entries if not self._is_forbidden(entry)]

    def words(self, longest: int) -> set[str]:
        """Every stem and affixed form of at most `longest` characters."""
        forbidden = {entry.stem for entry in self._all_entries if self._is_forbidden(entry)}
        return {form for entry in self.entries for form in self.forms(entry, longest)} - forbidden

    def forms(self, entry: Entry, longest: int) -> Iterator[str]:
        if len(entry.stem) <= longest:
            yield entry.stem
        for form, affix in self._affixed(entry.stem, entry.flags, longest):
            yield form
            yield from (word for word, _ in self._affixed(form, affix.further_flags, longest))
            if affix.combines and not affix.is_prefix:
                for word, other in self._affixed(form, entry.flags, longest):
                    if other.combines and other.is_prefix:
                        yield word

    def _affixed(self, word: str, flags: list[str], longest: int) -> Iterator[tuple[str, Affix]]:
        for growth in range(-self._most_lost, longest - len(word) + 1):
            for flag in flags:
                for affix in self._affixes.get((flag, growth), ()):
                    if form := affix.apply(word):
                        yield form, affix

    def _is_forbidden(self, entry: Entry) -> bool:
        return not self._forbidden_flags.isdisjoint(entry.flags)

    def _read_affixes(self, path: Path) -> None:
        combines: dict[str, bool] = {}
        for line in path.read_text(encoding="utf-8-sig").splitlines():
            match line.split():
                case ["FLAG", kind]:
                    self._flag = re.compile(FLAG_PATTERNS[kind])
                case ["ONLYINCOMPOUND", flag]:
                    self._compound_flag = flag
                case ["FORBIDDENWORD", flag]:
                    self._forbidden_flags.add(flag)
                case ["PFX" | "SFX", flag, "Y" | "N" as crosses, count] if count.isdigit():
                    combines[flag] = crosses == "Y"
                case ["PFX" | "SFX" as kind, flag, stripped, addition, condition, *_]:
                    added, _, further = addition.partition("/")
                    further_flags = self._flag.findall(further)
                    stripped, added = stripped.removeprefix("0"), added.removeprefix("0")
                    if "-" not in added and self._compound_flag not in further_flags:
                        affix = Affix(
                            kind == "PFX", combines[flag], stripped, added, condition, further_flags
                        )
                        self._affixes[flag, len(added) - len(stripped)].append(affix)

    def _read_entries(self, path: Path) -> Iterator[Entry]:
        for line in path.read_text(encoding="utf-8-sig").splitlines()[1:]:
            word, _, notes = line.partition("\t")
            stem, _, flags = word.strip().partition("/")
            entry = Entry(stem, self._flag.findall(flags), notes)
            if self._compound_flag not in entry.flags:
                yield entry
