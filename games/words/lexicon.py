"""The words that a list accepts as guesses, held in memory."""

from dataclasses import dataclass

from django.db.models import Q

from games import cache
from games.models import Role, Word, WordList
from games.rules.alphabet import Alphabet
from games.rules.state import Entry


@dataclass(frozen=True)
class Shelf:
    """The cached words of one list and one length, at one version of the list."""

    version: int
    texts: dict[str, str]
    blocked: frozenset[str]
    places: dict[str, Entry]
    """The words that are more than their text: places, and other names for another word."""


@dataclass(frozen=True)
class Lexicon:
    """Looks up guesses of one length, in a list and in the list that it also accepts."""

    shelves: tuple[Shelf, ...]
    alphabet: Alphabet
    takes_any_letters: bool

    def blocks(self, key: str) -> bool:
        return self.look_up(key) is None and any(key in shelf.blocked for shelf in self.shelves)

    def look_up(self, key: str) -> Entry | None:
        """Return the word, or None if it is refused. The list's own entry takes precedence."""
        for shelf in self.shelves:
            if key in shelf.blocked:
                return None
            if key in shelf.texts:
                return shelf.places.get(key) or Entry(key, shelf.texts[key])
        return Entry(key, self.alphabet.spell(key)) if self.takes_any_letters else None


@cache.cached(size=256)
def lexicon(word_list_id: int, length: int) -> Lexicon:
    """Return a cached lexicon, which follows a change to its lists within a few seconds."""
    return current_lexicon(word_list_id, length)


def current_lexicon(word_list_id: int, length: int) -> Lexicon:
    """Return a lexicon of the lists as they are now, reloading any that has changed."""
    own = WordList.objects.select_related("also_accepts").get(pk=word_list_id)
    shelves = {each: _shelf(each, length) for each in (own, own.also_accepts) if each}
    has_dictionary = any(
        shelf.texts and each.is_dictionary_at(length) and (each != own or own.is_dictionary)
        for each, shelf in shelves.items()
    )
    return Lexicon(tuple(shelves.values()), own.alphabet, takes_any_letters=not has_dictionary)


def _shelf(word_list: WordList, length: int) -> Shelf:
    if _read_shelf(word_list, length).version != word_list.version:
        cache.discard(_read_shelf, word_list, length)
    return _read_shelf(word_list, length)


@cache.cached(size=256, seconds=cache.DAY_SECONDS)
def _read_shelf(word_list: WordList, length: int) -> Shelf:
    texts, blocked, places, other_names = {}, set(), {}, {}
    words = Word.objects.filter(word_list=word_list, length=length)
    for key, text, role, stands_for, *place in words.values_list(
        "key", "text", "role", "stands_for", "latitude", "longitude"
    ):
        if role == Role.BLOCKED:
            blocked.add(key)
        elif stands_for:
            other_names[key] = stands_for
        else:
            texts[key] = key if text == key else text  # one string in memory, not two
            if None not in place:
                places[key] = Entry(key, text, "", *place)
    if other_names:
        allowed = word_list.words.exclude(role=Role.BLOCKED)
        meant = {entry.key: entry for entry in allowed.entries(set(other_names.values()))}
        for key in (key for key, target in other_names.items() if target in meant):
            texts[key], places[key] = key, meant[other_names[key]]
    return Shelf(word_list.version, texts, frozenset(blocked), places)


@cache.cached(size=16)
def place_names(word_list_id: int) -> dict[str, list[str]]:
    """Return every place that can be guessed, A to Z, with its other names."""
    also = WordList.objects.filter(pk=word_list_id).values("also_accepts")
    words = Word.objects.filter(Q(word_list=word_list_id) | Q(word_list__in=also))
    words = words.exclude(role=Role.BLOCKED)
    texts = dict(words.filter(latitude__isnull=False).values_list("key", "text"))
    names: dict[str, list[str]] = {texts[key]: [] for key in sorted(texts)}
    for text, key in words.exclude(stands_for="").values_list("text", "stands_for").order_by("key"):
        if key in texts:
            names[texts[key]].append(text)
    return names
