"""Making and changing a set. `games.sets.models` says how its results are read.

Words come as `Entry(key, text, clue)`, with the key folded by the language's alphabet. Two
words of a set may have the same key, as "were" and "we're" do, but not the same `identity`.
"""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from django.db import transaction

from accounts.models import Player
from accounts.players import hold_player
from games import cache, stats
from games.join import codes
from games.locking import lock_and_delete
from games.models import Edition, Puzzle, WordList
from games.models.codes import new_code
from games.rules.state import Entry
from games.sets.models import MAX_LENGTH, MAX_WORDS, MIN_LENGTH, Pupil, SetWord, WordSet, puzzles_of
from games.sets.signals import deleting_set
from games.words.spelling import identity


class Options(TypedDict, total=False):
    tries: int
    is_shuffled: bool
    first_letter_given: bool
    any_spelling: bool


@transaction.atomic
def create(
    *, owner: Player, name: str, language: str, words: Sequence[Entry], **options: Unpack[Options]
) -> WordSet:
    """Create a set. Raises ValueError if the words are too many, repeated or of a wrong length.

    The view must first count it against `limits.CREATIONS`.
    """
    hold_player(owner)
    word_set = WordSet.objects.create(
        owner=owner, name=name, language=language, short_code=codes.unused(), **options
    )
    _store_words(word_set, words)
    return word_set


@transaction.atomic
def edit(
    word_set: WordSet,
    *,
    name: str | None = None,
    words: Sequence[Entry] | None = None,
    **options: Unpack[Options],
) -> list[Entry]:
    """Change the fields that are given. `words` is the whole list, in its new order.

    A word that a pupil has begun keeps its clue and rules, and this returns the words that could
    not be changed for that reason. If such a word is left out, it stays for those who had begun it.
    A word whose capitals, accents or punctuation alone are corrected keeps its results.
    """
    lock(word_set)
    for field, value in {"name": name or word_set.name, **options}.items():
        setattr(word_set, field, value)
    word_set.save()
    return _store_words(word_set, word_set.entries() if words is None else words)


@transaction.atomic
def copy(
    word_set: WordSet, *, name: str, with_class: bool, words: Sequence[Entry] | None = None
) -> WordSet:
    """Copy a set, with new codes and no results. `with_class` copies the names and PINs too."""
    copied = create(
        owner=word_set.owner,
        name=name,
        language=word_set.language,
        words=word_set.entries() if words is None else words,
        tries=word_set.tries,
        is_shuffled=word_set.is_shuffled,
        first_letter_given=word_set.first_letter_given,
        any_spelling=word_set.any_spelling,
    )
    if with_class:
        pupils = list(word_set.pupils.order_by("pk").values("name", "number", "pin"))
        players = Player.objects.bulk_create(Player() for _ in pupils)
        Pupil.objects.bulk_create(
            Pupil(word_set=copied, player=player, **pupil)
            for player, pupil in zip(players, pupils, strict=True)
        )
    return copied


def close(word_set: WordSet, *, is_closed: bool = True) -> None:
    """Close a set, so that nobody can join or play it. `is_closed=False` opens it again."""
    word_set.is_closed = is_closed
    WordSet.objects.filter(pk=word_set.pk).update(is_closed=is_closed)
    cache.discard(open_pins, word_set.invite_code)


@cache.cached(size=1024)
def open_pins(invite_code: str) -> dict[int, str]:
    """Return each pupil's PIN by their id, or nothing if the set is closed.

    It is cached for a few seconds, to save a query on each guess in the middle of a game.
    """
    pupils = Pupil.objects.filter(word_set__invite_code=invite_code, word_set__is_closed=False)
    return dict(pupils.values_list("pk", "pin"))


@transaction.atomic
def clear_results(word_set: WordSet, *, keep_class: bool = False) -> None:
    """Delete every game and hint and, unless `keep_class`, the pupils' names and PINs too."""
    lock(word_set)
    players = stats.lock(*word_set.pupils.values_list("player", flat=True))
    if keep_class:
        word_set.games().delete()
        word_set.hints().delete()
        word_set.pupils.update(has_second_go=False)
    else:
        Player.objects.filter(pk__in=players).delete()
    release_unplayed(word_set)


@transaction.atomic
def delete(word_set: WordSet) -> None:
    """Delete a set with its words, its pupils, their results and its live rooms."""
    stored = WordSet.objects.filter(pk=word_set.pk)
    # The weaker lock first. A room that is being changed checks its foreign key to the set as it
    # commits: the full lock would block that, while this waits for the room.
    if stored.select_for_update(no_key=True).exists():
        stats.lock(*word_set.pupils.values_list("player", flat=True))
        deleting_set.send(WordSet, word_set=word_set)
        lock_and_delete(stored)


def lock(word_set: WordSet) -> None:
    """Lock the set until the transaction ends, and reload it. Raises DoesNotExist if deleted."""
    word_set.refresh_from_db(from_queryset=WordSet.objects.select_for_update(no_key=True))


def release_unplayed(word_set: WordSet) -> None:
    """Let words be edited again once all their results are deleted, and drop the removed ones."""
    unplayed = puzzles_of(word_set.words.all()).filter(games=None, hints=None)
    unplayed.update(is_started=False)
    puzzles_of(word_set.words.filter(is_removed=True, puzzle__is_started=False)).delete()


def _store_words(word_set: WordSet, entries: Sequence[Entry]) -> list[Entry]:
    """Make the set's words match `entries`. Return the begun words that could not be changed."""
    _check(entries)
    # Locked, so that a first guess comes either before this edit or after it.
    list(puzzles_of(word_set.words.all()).select_for_update(no_key=True).order_by("pk").only("pk"))
    # A first guess may have landed just as `release_unplayed` found that its word had none.
    played = puzzles_of(word_set.words.all()).filter(is_started=False, games__isnull=False)
    played.update(is_started=True)
    stored = _match(list(word_set.words.select_related("puzzle")), entries)
    rules = Edition(
        word_list=WordList.objects.dictionaries().get(language=word_set.language),
        tries=word_set.tries,
        first_letter_given=word_set.first_letter_given,
    )
    kept, added, unchanged = [], [], []
    for position, entry in enumerate(entries):
        fields = rules.puzzle_fields([entry]) | {"any_spelling": word_set.any_spelling}
        word = stored.get(entry)
        if word is None:
            added.append((position, fields))
            continue
        word.position, word.is_removed = position, False
        kept.append(word)
        both = Puzzle.objects.filter(pk__in=[word.puzzle_id, word.second_puzzle_id])
        if word.puzzle.is_started and word.entry.text != entry.text:
            word.puzzle.answers = [word.entry._replace(text=entry.text).stored()]
            both.update(answers=word.puzzle.answers)
        if any(getattr(word.puzzle, name) != value for name, value in fields.items()):
            if word.puzzle.is_started:
                unchanged.append(Entry(*word.puzzle.answers[0]))
            else:
                both.filter(is_started=False).update(**fields)
    SetWord.objects.bulk_update(kept, ["position", "is_removed"])
    left_out = word_set.words.exclude(pk__in=[word.pk for word in kept])
    left_out.update(is_removed=True, position=len(entries))
    puzzles_of(left_out.filter(puzzle__is_started=False)).delete()
    _add(word_set, added)
    return unchanged


def _match(words: list[SetWord], entries: Sequence[Entry]) -> dict[Entry, SetWord]:
    """Find each entry's stored word: the same word or, failing that, the one that it respells.

    With another clue too, it is another word: "où - where" does not correct "ou - or".
    """
    spare = {identity(word.entry): word for word in words}
    matched = {}
    for entry in entries:
        if word := spare.pop(identity(entry), None):
            matched[entry] = word
    alike = {(w.entry.key, w.entry.clue): w for w in spare.values() if not w.is_removed}
    for entry in entries:
        if entry not in matched and (word := alike.pop((entry.key, entry.clue), None)):
            matched[entry] = word
    return matched


def _add(word_set: WordSet, words: list[tuple[int, dict[str, object]]]) -> None:
    def new_puzzles() -> list[Puzzle]:
        return Puzzle.objects.bulk_create(
            Puzzle(source=Puzzle.Source.SET, code=new_code(), **fields) for _, fields in words
        )

    SetWord.objects.bulk_create(
        SetWord(word_set=word_set, position=position, puzzle=first, second_puzzle=second)
        for (position, _), first, second in zip(words, new_puzzles(), new_puzzles(), strict=True)
    )


def _check(entries: Sequence[Entry]) -> None:
    words = {identity(entry) for entry in entries}
    if not 1 <= len(entries) <= MAX_WORDS or len(words) < len(entries):
        raise ValueError(f"A set has 1 to {MAX_WORDS} words, each of them once.")
    if not all(MIN_LENGTH <= len(entry.key) <= MAX_LENGTH for entry in entries):
        raise ValueError(f"A set's words have {MIN_LENGTH} to {MAX_LENGTH} letters.")
