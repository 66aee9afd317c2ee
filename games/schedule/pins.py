"""Pinning: an admin chooses a day's answers, instead of leaving them to chance."""

import difflib
from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.template.defaultfilters import pluralize

from games import wording
from games.models import Edition, Puzzle
from games.rules.modes import MODES
from games.rules.refusals import Refusal
from games.rules.state import Entry
from games.schedule.days import answer_keys, unopened
from games.schedule.dealer import Dealer, ScheduleError
from games.words.lexicon import current_lexicon

COMPARED = 5000
"""The most words that are searched for the one that a misspelling meant."""


@transaction.atomic
def pin(edition: Edition, day: date, words: Sequence[str]) -> Puzzle:
    """Make these words the day's answers, in board order."""
    dealer = Dealer(edition)
    puzzle = dealer.write(day, pinnable(dealer.edition, words), pinned=True)
    # Had chance already put one of them on a coming day, it would come up twice.
    keys, chance = answer_keys(puzzle), unopened(edition).filter(is_pinned=False)
    dealer.replace(other for other in chance if keys & answer_keys(other))
    return puzzle


def pinnable(edition: Edition, words: Sequence[str]) -> list[Entry]:
    """Turn typed words into a day's answers. Raises ScheduleError if they do not fit."""
    answers = [_accepted(edition, word) for word in words]
    keys = {answer.key for answer in answers}
    wanted = MODES[edition.mode].hand_sizes(edition.boards)
    if len(answers) not in wanted:
        count = f"{wanted[0]} to {wanted[-1]}" if len(wanted) > 1 else wanted[0]
        raise ScheduleError(
            f"{edition} takes {count} word{pluralize(wanted[-1])} a day, not {len(answers)}."
        )
    if len(keys) != len(answers):
        raise ScheduleError("Each board needs a different word.")
    if len(set(map(len, keys))) > 1:
        raise ScheduleError("All the words for a day must be the same length.")
    return answers


def _accepted(edition: Edition, word: str) -> Entry:
    try:
        key = edition.word_list.alphabet.fold(word)
    except Refusal as refusal:
        raise ScheduleError(wording.refusal(refusal, edition.word_list.alphabet)) from None
    entry = current_lexicon(edition.word_list_id, len(key)).look_up(key)
    length = MODES[edition.mode].board_length([entry or Entry(key, key)]) if key else None
    if length and not edition.min_length <= length <= edition.max_length:
        raise ScheduleError(f"“{word}” has {length} letters; {edition} takes {edition.lengths}.")
    if not entry or not (length or entry.place):
        raise ScheduleError(f"“{word}” is not a word that {edition} accepts as a guess.")
    return next(iter(edition.word_list.words.entries([entry.key])), entry)


def unlisted_warnings(edition: Edition, answers: Sequence[Entry]) -> list[str]:
    """Warn of each answer that the edition's own list lacks, since it may be misspelt."""
    words = edition.word_list.words
    listed = {entry.key for entry in words.entries([answer.key for answer in answers])}
    warnings = []
    for key, text, *_ in (answer for answer in answers if answer.key not in listed):
        near = words.answers().filter(
            key__startswith=key[0], length__range=(len(key) - 1, len(key) + 1)
        )
        texts = dict(near.values_list("key", "text")[:COMPARED])
        meant = difflib.get_close_matches(key, texts, n=1, cutoff=0.8)
        hint = f" Did you mean “{texts[meant[0]]}”?" if meant else ""
        warnings.append(f"“{text}” is not in the list “{edition.word_list}”.{hint}")
    return warnings
