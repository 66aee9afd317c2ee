"""An admin's changes to words. Each also updates the dealt days, in the same transaction.

Each takes a list, `notes`, and adds to it what the editor should know about those days.
"""

from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import Count

from games.models import RemovedWord, Word, WordList
from games.models.words import WordQuerySet
from games.words.signals import announce_change


@transaction.atomic
def save(word: Word, *, notes: list[str] | None = None) -> None:
    former_key, respelt = word.key, {}
    word.save()
    if former_key and former_key != word.key:
        respelt[former_key] = word.key
        # Otherwise an upgrade of a bundled list would bring the old spelling back.
        RemovedWord.objects.get_or_create(word_list=word.word_list, key=former_key)
        word.word_list.words.filter(stands_for=former_key).update(stands_for=word.key)
    word.word_list.removed.filter(key=word.key).delete()
    _announce(word.word_list, notes, keys={word.key, *respelt}, respelt=respelt)


@transaction.atomic
def set_role(
    words: WordQuerySet, role: str, *, notes: list[str] | None = None
) -> dict[WordList, int]:
    """Give the words this role, and return how many changed in each list."""
    others = words.exclude(role=role)
    touched = _keys_by_list(others)
    others.update(role=role)
    return _announce_each(touched, notes)


@transaction.atomic
def delete(words: WordQuerySet, *, notes: list[str] | None = None) -> dict[WordList, int]:
    """Delete the words, and return how many each list lost."""
    touched = _keys_by_list(words)
    words.delete()
    return _announce_each(touched, notes)


def count_by_list(words: WordQuerySet) -> dict[WordList, int]:
    """Count these words in each list that has any, in the order of the lists' names."""
    counts = dict(words.order_by().values_list("word_list").annotate(words=Count("*")))
    return {each: counts[each.pk] for each in WordList.objects.filter(pk__in=counts)}


def _keys_by_list(words: WordQuerySet) -> dict[WordList, set[str]]:
    keys = defaultdict(set)
    for list_id, key in words.order_by().values_list("word_list", "key").iterator():
        keys[list_id].add(key)
    return {each: keys[each.pk] for each in WordList.objects.filter(pk__in=keys)}


def _announce_each(
    touched: dict[WordList, set[str]], notes: list[str] | None
) -> dict[WordList, int]:
    for word_list, keys in touched.items():
        _announce(word_list, notes, keys=keys)
    return {word_list: len(keys) for word_list, keys in touched.items()}


def _announce(word_list: WordList, notes: list[str] | None, **details: Any) -> None:
    said = announce_change(word_list, **details)
    if notes is not None:
        notes += said
