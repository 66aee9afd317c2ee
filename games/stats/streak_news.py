"""The result panel's first choice for its one line: what this game did to the player's streak."""

from dataclasses import dataclass
from datetime import date

from django.urls import reverse
from django.utils import timezone

from games.models import Game, Stats
from games.rules import calendar
from games.rules.streaks import Figures
from games.stats.figures import figures_without

EARLY_MILESTONES = (7, 14, 30)
RECURRING_MILESTONES = (50, 365)
SHORTEST_NOTED = 3
"""A shorter streak is not mentioned when it ends, or when it is beaten."""


@dataclass(frozen=True)
class StreakNews:
    kind: str
    """One of: milestone, best, freeze-used, freeze-earned, still-open, saved, ended, restarted."""
    days: int
    """The length of the streak that it speaks of."""
    is_new_best: bool = False
    earned_freeze: bool = False
    frozen: tuple[date, ...] = ()
    """The dates that freezes covered since the game before."""
    open_date: date | None = None
    """A skipped date that can still be played on time."""
    open_url: str = ""


def streak_news(game: Game, stats: Stats) -> StreakNews | None:
    """Return the news, if this is the player's latest daily game and its date is still open.

    It makes no query, unless the game's date comes before another that has been played.
    """
    figures, now = stats.figures, timezone.now()
    edition, day = game.puzzle.edition, game.puzzle.date
    if not (edition and day and game.on_time and calendar.is_open(day, now)):
        return None
    if day != figures.last_date:
        since = Game.objects.filter(
            player=game.player_id,
            puzzle__edition=edition,
            on_time=True,
            finished_at__gt=game.finished_at,
        )
        return None if since.exists() else _caught_up(figures_without(game, edition), figures)
    previous = figures.previous_date or day
    frozen = tuple(each for each in figures.frozen if each > previous)
    if figures.ended_run < SHORTEST_NOTED:
        return _going_on(figures, frozen)
    if not figures.last_run:
        return StreakNews("ended", figures.ended_run)
    uncovered = max([previous, *frozen]) + calendar.DAY
    if calendar.is_open(uncovered, now):
        url = reverse("daily", args=[edition.slug, uncovered])
        return StreakNews("still-open", figures.ended_run, open_date=uncovered, open_url=url)
    return StreakNews("restarted", figures.ended_run)


def _going_on(figures: Figures, frozen: tuple[date, ...]) -> StreakNews | None:
    """Return the news of a streak that continues, if there is any."""
    days = figures.last_run
    if not days:
        return None
    is_new_best = days - 1 == figures.earlier_best >= SHORTEST_NOTED
    news = {
        "milestone": is_milestone(days),
        "best": is_new_best,
        "freeze-used": bool(frozen),
        "freeze-earned": figures.earned_freeze,
    }
    kind = next((kind for kind, happened in news.items() if happened), None)
    return StreakNews(kind, days, is_new_best, figures.earned_freeze, frozen) if kind else None


def _caught_up(before: Figures, after: Figures) -> StreakNews | None:
    """Return the news for a skipped date that was played after a later one."""
    days, gained = after.last_run, after.last_run - before.last_run
    if gained <= 0:  # a loss, on a date that a freeze had covered or that the streak began after
        return StreakNews("ended", -gained) if -gained >= SHORTEST_NOTED else None
    rejoined = gained - 1  # the run before the date, unless a freeze had already carried it over
    reached = max(before.last_run, rejoined)
    is_new_best = days > after.earlier_best >= max(reached, SHORTEST_NOTED)
    if milestone := max(filter(is_milestone, range(reached + 1, days + 1)), default=0):
        return StreakNews("milestone", milestone, is_new_best and milestone == days)
    if is_new_best:
        return StreakNews("best", days, is_new_best)
    return StreakNews("saved", days) if rejoined >= SHORTEST_NOTED else None


def is_milestone(days: int) -> bool:
    return days in EARLY_MILESTONES or any(days % step == 0 for step in RECURRING_MILESTONES)
