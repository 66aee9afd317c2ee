"""The Japanese recipe: every reading in EDICT is a guess, and its commonest nouns are answers."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wordfreq import get_frequency_dict

from tools.wordlists.lists import Draft
from tools.wordlists.sources import DebianPackage

EDICT = DebianPackage(
    "edict", "2021.02.03-1", "f1d50611cd5486d30a4bdd56447bcfa1ee5084da7909340f5da3e1abc0b97b3b"
)
LEAST_ZIPF = 4.2
# News and encyclopedias favour abstract Sino-Japanese compounds, so the loanwords and native
# words of daily life are held to less.
LEAST_ZIPF_OF_HOMELY_WORDS = 3.9
LEAST_ZIPF_CONJUGATED = 2.5
UNFIT_TAGS = frozenset({"arch", "obs", "obsc", "derog", "vulg", "sens", "sl", "X"})

LINE = re.compile(r"(?P<written>\S+) (?:\[(?P<reading>\S+)\] )?/(?P<senses>.*)")
KANJI = re.compile("[一-龯]")
KATAKANA = re.compile("[ァ-ヴー]+")
HIRAGANA = {code: code - ord("ァ") + ord("ぁ") for code in range(ord("ァ"), ord("ヴ") + 1)}

AFTER_NEGATIVE_STEM = ("ない", "ず", "ずに", "なく", "ぬ")
AFTER_JOINING_STEM = ("", "ます", "ました", "ません", "たい", "たく", "ながら", "そう")
AFTER_TE_FORM = ("", "る", "た", "も", "いる", "いた")
AFTER_PAST_FORM = ("", "ら", "り")
ICHIDAN_ENDINGS = ("れば", "ろ", "よう", "られる", "れる", "させる")
ADJECTIVE_ENDINGS = ("く", "くて", "くない", "かった", "ければ", "さ", "そう")
# For each class of godan verb: its last kana in the a, i, e and o rows, then its te and past forms.
GODAN = {
    "v5u": "わ い え お って った",
    "v5k": "か き け こ いて いた",
    "v5k-s": "か き け こ って った",
    "v5g": "が ぎ げ ご いで いだ",
    "v5s": "さ し せ そ して した",
    "v5t": "た ち て と って った",
    "v5n": "な に ね の んで んだ",
    "v5b": "ば び べ ぼ んで んだ",
    "v5m": "ま み め も んで んだ",
    "v5r": "ら り れ ろ って った",
}


@dataclass(frozen=True)
class Entry:
    written: str
    kana: str
    meaning: str
    # The parts of speech and usage notes of the first sense, and of all senses.
    first_tags: frozenset[str]
    tags: frozenset[str]

    @property
    def reading(self) -> str:
        return self.kana.translate(HIRAGANA)

    @property
    def is_common(self) -> bool:
        return "P" in self.tags

    @property
    def zipf(self) -> float:
        # Looked up whole, since `zipf_frequency` needs MeCab to split Japanese into words.
        frequencies = get_frequency_dict("ja")
        spellings = [self.written, self.reading] if "uk" in self.first_tags else [self.written]
        frequency = max(frequencies.get(spelling, 0.0) for spelling in spellings)
        return round(math.log10(frequency) + 9, 2) if frequency else 0.0


def draft(cache: Path) -> Draft:
    latest = cache / "edict"  # from EDRDG itself: see "Updating" in the list's README
    source = latest if latest.is_file() else EDICT.fetch(cache) / "usr/share/edict/edict"
    entries = list(_entries(source))
    playable = [entry for entry in entries if is_playable(entry.reading)]
    in_use = (entry for entry in entries if entry.is_common or entry.zipf >= LEAST_ZIPF_CONJUGATED)
    conjugated = (form for entry in in_use for form in _conjugations(entry))
    homophones = defaultdict(list)
    for entry in playable:
        homophones[entry.reading].append(entry)
    return Draft(
        words=frozenset([*homophones, *filter(is_playable, conjugated)]),
        answers=frozenset(entry.reading for entry in playable if _is_everyday_noun(entry)),
        is_playable=is_playable,
        zipf=lambda word: _zipf_of_reading(homophones[word]),
        revealed=lambda word: _usual_kana(word, homophones[word]),
    )


def is_playable(word: str) -> bool:
    """Four hiragana, of which none is the obsolete ゎ, ゐ or ゑ."""
    return re.fullmatch("[ぁ-ろわをんゔー]{4}", word) is not None


def _zipf_of_reading(homophones: list[Entry]) -> float:
    """That of its most frequent word, and of a common word if it has one."""
    common = [entry for entry in homophones if entry.is_common and entry.zipf]
    return max((entry.zipf for entry in common or homophones), default=0.0)


def _usual_kana(reading: str, homophones: list[Entry]) -> str:
    """Katakana if the reading's most frequent word is a loanword. A common word comes first."""
    usual = max(homophones, key=lambda entry: (entry.is_common, entry.zipf), default=None)
    if usual is None or not KATAKANA.fullmatch(usual.kana):
        return reading
    # EDICT also gives native plants, animals and foods in katakana, beside their kanji.
    is_native = any(
        entry.kana == reading and entry.meaning == usual.meaning and KANJI.search(entry.written)
        for entry in homophones
    )
    return reading if is_native and "ー" not in reading else usual.kana


def _entries(path: Path) -> Iterator[Entry]:
    for line in path.read_text(encoding="euc_jp").splitlines()[1:]:
        if match := LINE.fullmatch(line):
            yield Entry(
                written=match["written"],
                kana=match["reading"] or match["written"],
                meaning=re.sub(r"\(.*?\)", "", match["senses"].partition("/")[0]).strip(),
                first_tags=_tags(match["senses"].partition("/")[0]),
                tags=_tags(match["senses"]),
            )


def _tags(senses: str) -> frozenset[str]:
    return frozenset(",".join(re.findall(r"\(([\w,-]+)\)", senses)).split(","))


def _is_everyday_noun(entry: Entry) -> bool:
    if not entry.is_common or "n" not in entry.first_tags or entry.first_tags & UNFIT_TAGS:
        return False
    is_compound = re.fullmatch("[一-龯]{2,}", entry.written) is not None
    return entry.zipf >= (LEAST_ZIPF if is_compound else LEAST_ZIPF_OF_HOMELY_WORDS)


def _conjugations(entry: Entry) -> Iterator[str]:
    """The regular forms of a verb or an adjective."""
    stem = entry.reading[:-1]
    if "adj-i" in entry.tags:
        yield from (stem + ending for ending in ADJECTIVE_ENDINGS)
    if "v1" in entry.tags:
        yield from _verb_forms(stem, stem, f"{stem}て", f"{stem}た")
        yield from (stem + ending for ending in ICHIDAN_ENDINGS)
    for kind in entry.tags & GODAN.keys():
        a, i, e, o, te, past = (stem + ending for ending in GODAN[kind].split())
        yield from _verb_forms(a, i, te, past)
        yield from (e, f"{e}ば", f"{o}う")
        # The passive, the causative and the potential are ichidan verbs in their turn.
        for derived in (f"{a}れ", f"{a}せ", e):
            yield from (derived + ending for ending in ("る", "た", "て", "ない", "ます"))


def _verb_forms(negative: str, joining: str, te: str, past: str) -> Iterator[str]:
    yield from (negative + ending for ending in AFTER_NEGATIVE_STEM)
    yield from (joining + ending for ending in AFTER_JOINING_STEM)
    yield f"お{joining}"  # honorific, and often a noun: おくやみ
    yield from (te + ending for ending in AFTER_TE_FORM)
    yield from (past + ending for ending in AFTER_PAST_FORM)
