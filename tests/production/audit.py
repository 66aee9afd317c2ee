"""Runs in the shell of a site under test."""

from games import stats
from games.models import Game, Stats


def check_stats():
    rows = list(Stats.objects.select_related("edition"))
    finishers = set(Game.objects.finished().values_list("player", "puzzle__edition"))
    assert {(row.player_id, row.edition_id) for row in rows} == finishers
    assert any(row.played for row in rows)
    for row in rows:
        assert row.figures == stats.rebuild(row.player_id, row.edition).figures, row
    for game in Game.objects.all():
        assert game.turn_count == len(game.turns), game
