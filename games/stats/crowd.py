"""How everyone did on a puzzle."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db.models import Count

from games.models import Game
from games.rules.referee import Outcome
from games.rules.streaks import Figures


def results(puzzle_ids: Iterable[int]) -> dict[int, Figures]:
    """Count the finished games on each of these puzzles, leaving out those with none."""
    groups = Game.objects.finished().filter(puzzle__in=list(puzzle_ids))
    counts = groups.values_list("puzzle", "outcome", "turn_count").annotate(Count("pk"))
    played: Counter[int] = Counter()
    wins: dict[int, dict[int, int]] = defaultdict(dict)
    for puzzle_id, outcome, tries, games in counts:
        played[puzzle_id] += games
        if outcome == Outcome.WON:
            wins[puzzle_id][tries] = games
    return {each: Figures(played[each], sum(wins[each].values()), wins[each]) for each in played}
