"""The chart of a month's race: running totals of points, for the leaders and the viewer."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate
from typing import NamedTuple

from games.leagues.models import Member
from games.leagues.standings import Standings
from games.rules.points import Period, month_of

LEADERS = 4
# The plot's size in SVG units. The axes' labels take the rest of the viewBox in leagues/live.html.
WIDTH, HEIGHT = 280, 130
STEP = 10
"""The scale ends on a multiple of this."""


class Line(NamedTuple):
    """One member's line on the chart."""

    nickname: str
    is_own: bool
    totals: list[int]
    path: str
    end: tuple[int, int]

    @property
    def points(self) -> int:
        return self.totals[-1]


@dataclass(frozen=True)
class Race:
    period: Period
    dates: list[date]
    lines: list[Line]
    top: int

    @property
    def half(self) -> int:
        return self.top // 2

    @property
    def rows(self) -> list[tuple[date, tuple[int, ...]]]:
        by_date = zip(*(line.totals for line in self.lines), strict=True)
        return list(zip(self.dates, by_date, strict=True))


def of_month(scores: Standings, viewer: Member, day: date, today: date) -> Race | None:
    """Return the race in `day`'s month, or None if nobody has scored."""
    month = month_of(day)
    period = Period(max(month.first, scores.start), month.last)
    table = [row for row in scores.table(period) if row.points]
    if not table:
        return None
    runners = [row.member for row in table[:LEADERS]]
    if viewer not in runners and viewer in scores.members:
        runners.append(viewer)
    daily = [scores.days[scores.members.index(each)][scores.slice_of(period)] for each in runners]

    size = (period.last - period.first).days + 1
    # It is already tomorrow for some, and their points are in the tables.
    scored = max(len(days.rstrip(b"\0")) for days in daily)
    run = min(max((today - period.first).days + 1, scored), size)
    top = -(-table[0].points // STEP) * STEP

    def line(member: Member, days: bytes) -> Line:
        totals = list(accumulate(days[:run]))
        corners = [
            (round(WIDTH * count / size), round(HEIGHT * (1 - total / top)))
            for count, total in enumerate([0, *totals])
        ]
        path = " ".join(f"{x},{y}" for x, y in corners)
        return Line(member.nickname, member == viewer, totals, path, corners[-1])

    dates = [period.first + timedelta(offset) for offset in range(run)]
    return Race(period, dates, list(map(line, runners, daily)), top)
