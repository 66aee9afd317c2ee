"""A list's places, held in memory with their names in each language and their shapes."""

import csv
from dataclasses import dataclass, replace
from itertools import chain

from games import cache
from games.languages import fixture_files, interface_language
from games.models import Puzzle, Role, WordList
from games.rules.place_names import SHORTEST_START, NamedPlace, NameIndex, forms
from games.rules.refusals import AmbiguousName, ForeignCharacter, NothingTyped, UnknownPlace
from games.rules.state import Entry

MOST_ALTERNATIVES = 3
"""A refusal names the places that fit, if they are no more than this."""


@dataclass(frozen=True)
class Gazetteer:
    """The places of one word list, and an index for finding them by name."""

    places: dict[str, NamedPlace]
    """By key, and by the key of each of the list's other names for it."""
    blocked: frozenset[str]
    index: NameIndex
    atlas: dict[str, NamedPlace]

    def place(self, entry: Entry) -> NamedPlace:
        """Return the place for a guess or an answer, even one that has since left the list."""
        listed = self.places.get(entry.key)
        if listed and listed.entry.key == entry.key:
            return listed
        return self.atlas.get(entry.key, NamedPlace(entry))

    def search(self, typed: str, language: str) -> list[NamedPlace]:
        """Find the places with this name or, if there are none, with a name that starts so."""
        if named := self.index.named(typed):
            return named
        written = forms(typed)
        if any(written & place.forms for place in self.atlas.values()):
            return []  # an admin has taken Niger out, and that does not make it Nigeria
        found = self.index.starting(typed, language)
        if found and min(map(len, written)) < SHORTEST_START:
            raise AmbiguousName(typed)
        return found


def find_place(puzzle: Puzzle, typed: str) -> Entry:
    """Return the place that `typed` names, or the only one that it begins. Raises a Refusal."""
    typed = " ".join("".join(each if each.isprintable() else " " for each in typed).split())
    if not forms(typed):
        raise NothingTyped
    known, key = gazetteer(puzzle.word_list_id), _key(puzzle, typed)
    answer = puzzle.deal.answers[0]
    if key == answer.key:
        return answer
    if key in known.places:
        return known.places[key].entry

    if answer.key not in known.places and forms(typed) & known.place(answer).forms:
        return answer  # the answer stays playable even if it has left the list

    language = interface_language()
    found = [] if key in known.blocked else known.search(typed, language)
    if not found:
        raise UnknownPlace(key, typed)
    if len(found) > 1:
        names = sorted(place.name(language) for place in found)
        raise AmbiguousName(typed, tuple(names) if len(names) <= MOST_ALTERNATIVES else ())
    return found[0].entry


def _key(puzzle: Puzzle, typed: str) -> str:
    """Fold `typed` into a key, which is empty if the list's alphabet cannot write it."""
    try:
        return puzzle.language_rules.alphabet.for_phrases.fold(typed)
    except ForeignCharacter:
        return ""


@cache.cached(size=16)
def gazetteer(word_list_id: int) -> Gazetteer:
    """Return a list's places. They are reloaded within a few seconds of a change to it."""
    own = WordList.objects.select_related("also_accepts").get(pk=word_list_id)
    lists = tuple(each for each in (own.also_accepts, own) if each)
    return _read(lists, tuple(each.version for each in lists))


@cache.cached(size=16, seconds=cache.DAY_SECONDS)
def _read(lists: tuple[WordList, ...], versions: tuple[int, ...]) -> Gazetteer:
    """Read the lists' places. Where lists disagree about a word, the later one wins.

    `versions` is unused here: it makes the cache's key change when a list does.
    """
    rows = {
        word.key: word for word in chain.from_iterable(each.words.order_by("key") for each in lists)
    }
    allowed = [word for word in rows.values() if word.role != Role.BLOCKED]
    other_names: dict[str, list[str]] = {}
    for word in allowed:
        other_names.setdefault(word.stands_for, []).append(word.text)

    atlases = {each.pk: _atlas(each) for each in lists}
    places = {}
    for word in allowed:
        entry = Entry(word.key, word.text, "", word.latitude, word.longitude)
        if entry.place and not word.stands_for:
            place = _in_atlas(entry, atlases[word.word_list_id])
            places[word.key] = replace(place, other_names=other_names.get(word.key, ()))
    aliases = {word.key: places[word.stands_for] for word in allowed if word.stands_for in places}
    return Gazetteer(
        places=places | aliases,
        blocked=frozenset(key for key, word in rows.items() if word.role == Role.BLOCKED),
        index=NameIndex(places.values()),
        atlas={key: place for atlas in atlases.values() for key, place in atlas.items()},
    )


def _in_atlas(entry: Entry, atlas: dict[str, NamedPlace]) -> NamedPlace:
    """Add the bundled translations and shape to a place.

    It is matched by its key or, if an admin has renamed it, by its coordinates.
    """
    same_centre = (place for place in atlas.values() if place.entry.place == entry.place)
    return replace(atlas.get(entry.key) or next(same_centre, NamedPlace(entry)), entry=entry)


def _atlas(word_list: WordList) -> dict[str, NamedPlace]:
    """Read a bundled list's translations and shapes, by key. An admin's own list has none."""
    path = fixture_files("atlas.tsv").get(word_list.slug)
    if path is None:
        return {}
    atlas = {}
    for row in csv.DictReader(path.read_text("utf-8").splitlines(), dialect="excel-tab"):
        name, shape = row.pop("name"), row.pop("shape")
        centre = float(row.pop("latitude")), float(row.pop("longitude"))
        entry = Entry(word_list.alphabet.fold(name), name, "", *centre)
        translations = {language: names.split("|") for language, names in row.items()}
        atlas[entry.key] = NamedPlace(entry, translations=translations, shape=shape)
    return atlas
