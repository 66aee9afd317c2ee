"""The sets' part of a player's data download, and the deletion of results after a year."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.forms.models import model_to_dict
from django.utils import timezone

from accounts.models import Player
from games import stats
from games.sets import editing
from games.sets.models import Pupil, WordSet

KEPT_FOR = timedelta(days=365)


def export(owner: Player) -> list[dict[str, Any]]:
    """Return the owner's sets, without the codes and PINs, which are secrets."""
    return [
        model_to_dict(word_set, exclude=["id", "owner", "code", "invite_code", "short_code"])
        | {
            "words": [{"word": entry.text, "clue": entry.clue} for entry in word_set.entries()],
            "pupils": _pupils(word_set),
        }
        for word_set in owner.word_sets.order_by("pk")
    ]


def as_pupil(player: Player) -> list[dict[str, Any]]:
    """Return the set and name of the pupil that this player was made for, if any."""
    pupils = Pupil.objects.filter(player=player).select_related("word_set")
    return [{"word_set": pupil.word_set.name, "name": pupil.label} for pupil in pupils]


def _pupils(word_set: WordSet) -> list[dict[str, Any]]:
    goes = {
        puzzle_id: {"word": word.entry.text, "go": go}
        for word in word_set.words.select_related("puzzle")
        for go, puzzle_id in enumerate([word.puzzle_id, word.second_puzzle_id], 1)
    }
    pupils: dict[int, dict[str, Any]] = {
        pupil.player_id: {
            "name": pupil.label,
            "joined_at": pupil.joined_at,
            "games": [],
            "hints": [],
        }
        for pupil in word_set.pupils.order_by("pk")
    }
    games = word_set.games().filter(player__in=pupils, puzzle__in=goes)
    for game in games.order_by("pk"):
        guesses = [turn.text for turn in game.history]
        played = {"guesses": guesses, "outcome": game.outcome, "started_at": game.started_at}
        pupils[game.player_id]["games"].append(goes[game.puzzle_id] | played)
    hints = word_set.hints().filter(pupil__player__in=pupils, puzzle__in=goes).order_by("pk")
    for player, puzzle, position in hints.values_list("pupil__player", "puzzle", "position"):
        pupils[player]["hints"].append(goes[puzzle] | {"letter": position + 1})
    return list(pupils.values())


def delete_old_results() -> None:
    """Delete games and hints after a year, and then any old pupil who has none left."""
    cutoff = timezone.now() - KEPT_FOR
    for word_set in WordSet.objects.filter(pupils__joined_at__lt=cutoff).distinct():
        with transaction.atomic():
            if not WordSet.objects.select_for_update(no_key=True).filter(pk=word_set.pk).exists():
                continue
            old = word_set.pupils.filter(joined_at__lt=cutoff)
            players = stats.lock(*old.values_list("player", flat=True))
            word_set.games().filter(started_at__lt=cutoff).delete()
            word_set.hints().filter(given_at__lt=cutoff).delete()
            Player.objects.filter(pk__in=players, games=None, pupil__hints=None).delete()
            editing.release_unplayed(word_set)
