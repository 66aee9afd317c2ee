from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules.streaks import LOST, Figures, tally
from games.rules.totals import Totals


def june(day):
    return date(2026, 5, 31) + timedelta(day)


def test_the_streak_lasts_until_the_next_date_has_closed():
    figures = tally([(june(10), 4)])
    assert figures.streak(datetime(2026, 6, 12, 11, 59, 59, tzinfo=UTC)) == 1
    assert figures.streak(datetime(2026, 6, 12, 12, tzinfo=UTC)) == 0
    assert figures.best_streak == 1


def test_a_loss_ends_the_streak():
    figures = tally([(june(10), 4), (june(11), 3), (june(12), LOST)])
    assert (figures.last_run, figures.best_streak, figures.distribution) == (0, 2, {3: 1, 4: 1})


@pytest.mark.parametrize(
    ("won", "played", "rate"), [(0, 0, 0), (2, 3, 67), (1, 8, 13), (999, 1000, 99), (1, 999, 1)]
)
def test_the_win_rate_rounds_but_never_to_a_false_extreme(won, played, rate):
    assert Figures(played=played, won=won).win_rate == rate


@given(st.dictionaries(st.integers(1, 30), st.integers(0, 6)))
def test_figures_agree_with_a_calendar_read_as_text(scores):
    figures = tally((june(day), score) for day, score in scores.items())
    days = "".join("w" if scores.get(day) else " " for day in range(max(scores, default=0) + 1))
    assert figures.best_streak == max(map(len, days.split(" ")))
    assert figures.last_run == len(days.split(" ")[-1])
    assert (figures.played, figures.won) == (len(scores), days.count("w"))


@pytest.mark.parametrize(
    ("bars", "shown"), [({4: 3}, {4: 3}), ({4: 2}, {1: 1, 4: 2}), ({}, {1: 1})]
)
def test_a_date_won_in_both_games_is_in_one_bar(bars, shown):
    imported = Totals(
        played=3, won=3, distribution=bars, streak=3, best_streak=3, last_date=june(10)
    )
    figures = tally([(june(10), 1)], imported)
    assert (figures.won, figures.distribution) == (3, shown)
