"""The words that a list accepts as guesses, held in memory."""

from dataclasses import dataclass

from games.memory import Memory
from games.models import Role, Word, WordList
from games.rules.state import Entry


@dataclass(frozen=True)
class Shelf:
    """One list's words of one length, at one version."""

    version: int
    texts: dict[str, str]
    blocked: frozenset[str]


@dataclass(frozen=True)
class Lexicon:
    shelves: tuple[Shelf, ...]
    takes_any_letters: bool

    def blocks(self, key: str) -> bool:
        return self.look_up(key) is None and any(key in shelf.blocked for shelf in self.shelves)

    def look_up(self, key: str) -> Entry | None:
        """The list's own say comes before that of the list it also accepts."""
        for shelf in self.shelves:
            if key in shelf.blocked:
                return None
            if key in shelf.texts:
                return Entry(key, shelf.texts[key])
        return Entry(key, key) if self.takes_any_letters else None


_lexicons: Memory[tuple[int, int], Lexicon] = Memory(size=256)
_shelves: Memory[tuple[int, int], Shelf] = Memory(size=256, seconds=24 * 3600)


def lexicon(word_list_id: int, length: int) -> Lexicon:
    """Every few seconds this checks the lists' versions, and reloads those that have changed."""
    return _lexicons.get((word_list_id, length)) or _lexicons.keep(
        (word_list_id, length), current_lexicon(word_list_id, length)
    )


def current_lexicon(word_list_id: int, length: int) -> Lexicon:
    """As the lists stand this instant."""
    own = WordList.objects.select_related("also_accepts").get(pk=word_list_id)
    shelves = [_shelf(own, length)]
    if own.also_accepts:
        shelves.append(_shelf(own.also_accepts, length))
    dictionaries = shelves if own.is_dictionary else shelves[1:]
    return Lexicon(tuple(shelves), not any(shelf.texts for shelf in dictionaries))


def _shelf(word_list: WordList, length: int) -> Shelf:
    shelf = _shelves.get((word_list.pk, length))
    if shelf and shelf.version == word_list.version:
        return shelf
    texts, blocked = {}, set()
    words = Word.objects.filter(word_list=word_list, length=length)
    for key, text, role in words.values_list("key", "text", "role"):
        if role == Role.BLOCKED:
            blocked.add(key)
        else:
            texts[key] = key if text == key else text  # one string in memory, not two
    return _shelves.keep(
        (word_list.pk, length), Shelf(word_list.version, texts, frozenset(blocked))
    )
