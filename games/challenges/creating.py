"""Setting a challenge, and deleting it."""

from django.db import transaction

from accounts.models import Player
from accounts.players import hold_player
from games.challenges.models import Challenge
from games.locking import lock_and_delete
from games.models import Edition, Puzzle, Role, Word, WordList
from games.models.codes import new_code
from games.rules.state import Entry

MIN_LENGTH, MAX_LENGTH = 4, 16


def dictionaries() -> list[WordList]:
    return list(WordList.objects.dictionaries())


def is_blocked(word_list: WordList, key: str) -> bool:
    """Whether a word is blocked in this list or, if this list lacks it, in any dictionary.

    So choosing another language is no way round a block.
    """
    text = word_list.alphabet.written(key)
    keys = {each.pk: each.alphabet.join(text) for each in dictionaries()}  # ll may be one letter
    found = Word.objects.filter(word_list__in=keys, key__in=keys.values())
    roles = {
        pk: role
        for pk, listed, role in found.values_list("word_list", "key", "role")
        if listed == keys[pk]
    }
    return Role.BLOCKED in ([roles[word_list.pk]] if word_list.pk in roles else roles.values())


@transaction.atomic
def create(*, setter: Player, word_list: WordList, word: Entry) -> Challenge:
    hold_player(setter)
    rules = Edition(word_list=word_list)
    # A language with many more letters gives more tries in its daily game, and so here.
    if usual := word_list.editions.filter(slug=word_list.slug).first():
        rules.tries = usual.tries
    return Challenge.objects.create(
        source=Puzzle.Source.CHALLENGE,
        code=new_code(),
        setter=setter,
        is_started=True,
        **rules.puzzle_fields([word]),
    )


def delete(challenge: Challenge) -> None:
    """Delete a challenge and all its games."""
    lock_and_delete(Challenge.objects.filter(pk=challenge.pk))
