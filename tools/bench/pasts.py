"""Gives a few players a past, by really playing it. Whatever a guess stores, they then have."""

import random
from collections.abc import Sequence
from datetime import UTC, date, datetime, time

import time_machine
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games import play
from games.models import Edition, Game, Puzzle
from games.models.puzzles import CLASSIC
from games.rules.calendar import DAY
from games.schedule.dealer import Dealer

MISSES = [1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6]
"""Before the answer. Six lose the game."""
GAMES_PLAYED = [1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 8, 10, 12, 16, 22, 35, 65] * 2
"""Most players leave early and a few stay: ten games each, on average."""


def typical_pasts() -> list[list[date]]:
    """Runs of days with gaps in them, within the last year. Some have played today already."""
    chance, today, pasts = random.Random(0), timezone.localdate(), []
    for games in chance.sample(GAMES_PLAYED, len(GAMES_PLAYED)):
        latest = chance.choice([0, 1, 1, chance.randrange(2, 250)])
        earlier = chance.sample(range(latest + 1, latest + games + games // 3), games - 1)
        pasts.append([today - DAY * ago for ago in [latest, *earlier]])
    return pasts


def play_pasts(pasts: Sequence[Sequence[date]]) -> list[int]:
    """Make a guest for each past, who finished a game on time on each of its dates."""
    puzzles = _deal({day for past in pasts for day in past})
    pool = sorted(Edition.objects.get(slug=CLASSIC).pool().values_list("key", flat=True))
    chance, players = random.Random(0), []
    for past in pasts:
        player = Player.objects.create(time_zone=settings.TIME_ZONE, seen_help=True)
        players.append(player.pk)
        for day in sorted(past):
            answer = puzzles[day].deal.answers[0].key
            misses = [word for word in chance.sample(pool, 7) if word != answer]
            with time_machine.travel(datetime.combine(day, time(12), UTC)):
                _play(player, puzzles[day], [*misses[: chance.choice(MISSES)], answer])
    return players


@transaction.atomic
def _deal(days: set[date]) -> dict[date, Puzzle]:
    Edition.objects.filter(slug=CLASSIC, first_date__gt=min(days)).update(first_date=min(days))
    dealer = Dealer(Edition.objects.get(slug=CLASSIC))
    dealt = {puzzle.date: puzzle for puzzle in dealer.edition.puzzles.all()}
    return {day: dealt.get(day) or dealer.deal(day) for day in sorted(days)}


def _play(player: Player, puzzle: Puzzle, words: Sequence[str]) -> None:
    game = Game.load(player.pk, puzzle)
    for turn, word in enumerate(words[: puzzle.tries]):
        game = play.guess(game, word, turn=turn, enrol=lambda: player).game
