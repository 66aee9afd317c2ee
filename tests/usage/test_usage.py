"""Today is 10 June 2026."""

import random
from datetime import UTC, date, datetime, timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.utils import timezone

from accounts.models import Player, User
from games.models import Edition, Game, Puzzle, UsageDay
from games.player_data.merge import merge
from games.usage import charts, counting
from games.usage.figures import usage_figures
from tests.visitor import parse


@pytest.fixture
def play(classic):
    """Stores a game at each moment, for a new player unless one is given."""

    def play(*moments, player=None, edition=classic):
        player = player or Player.objects.create()
        for moment in moments:
            puzzle = Puzzle.objects.create(
                source="practice" if edition else "challenge",
                edition=edition,
                word_list=classic.word_list,
                length=5,
                answers=[],
            )
            started_at = datetime.fromisoformat(f"2026-{moment}").replace(tzinfo=UTC)
            Game.objects.create(player=player, puzzle=puzzle, started_at=started_at)
        return player

    return play


@pytest.fixture
def large(monkeypatch):
    """A site with too many games for its page to count."""
    monkeypatch.setattr(counting, "FEW_GAMES", 0)


@pytest.fixture
def page(editor):
    User.objects.get().user_permissions.add(Permission.objects.get(codename="view_game"))
    return lambda query="": parse(editor.get(f"/admin/{query}")).select_one("#usage")


def text(element):
    return " ".join(element.text.split())


def rows(section, table):
    cells = [row.select("th, td") for row in section.select(f"#usage-{table} tbody tr")]
    return {text(name): [*map(text, others)] for name, *others in cells}


def test_the_page_counts_players_games_and_returns(play, page):
    play("01-05 10:00", "06-01 09:00")
    play("06-01 10:00", "06-01 11:00", "06-02 23:59", "06-08 00:00")
    play("06-01 10:00", "06-02 10:00", "06-07 10:00", "06-09 10:00")
    play("06-01 10:00", "06-03 10:00")
    play("06-09 10:00", "06-10 10:00")  # today is not over, so they are in no share yet
    section = page()
    days = rows(section, "days")
    assert len(days) == 90
    assert days["1 Jun"] == ["5", "4", "3", "1", "67%", "33%"]
    assert days["9 Jun"] == ["2", "2", "1", "1", "", ""]
    assert days["10 Jun, so far"] == ["1", "1", "0", "1", "", ""]
    assert "67% of 3 new players" in text(section.select_one("#usage-after-day"))
    assert "33% of 3 new players" in text(section.select_one("#usage-after-week"))
    assert section.select_one("#usage-games path")["d"].count("M") == 7
    assert not UsageDay.objects.exists()


def test_a_real_guess_shows_at_once_on_a_small_site(page, guest, puzzle):
    assert "Nobody has played" in text(page())
    guest.play("crane")
    assert "1 today, 1 new" in text(page())


def test_each_edition_has_its_own_figures_and_its_name_stays_text(classic, play, page):
    lesson = Edition.objects.create(slug="x", name="<i>Lesson", word_list=classic.word_list)
    player = play("06-08 10:00", "06-09 10:00")
    play("06-09 11:00", "06-09 12:00", "06-09 13:00", player=player, edition=lesson)
    play("06-09 11:00", edition=None)
    assert rows(page(), "editions") == {
        "<i>Lesson": ["", "3", "1"],
        "Classic": ["", "2", "1"],
        "Challenges": ["", "1", "1"],
    }
    assert rows(page(), "days")["9 Jun"][:4] == ["5", "2", "1", "1"]
    assert rows(page(f"?edition={lesson.pk}"), "days")["9 Jun"] == ["3", "1", "0", "1"]
    assert rows(page("?edition=nonsense"), "days") == rows(page(), "days")


def test_usage_is_only_for_those_who_may_see_games(editor, play):
    play("06-09 10:00")
    front = parse(editor.get("/admin/"))
    assert front.select_one("#content-main")
    assert not front.select_one("#usage")


def test_a_day_is_the_sites_own(play, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    play("06-08 14:59", "06-08 15:00")
    with timezone.override("America/Lima"):
        played = {day.date.day: day.new_players for day in usage_figures().shown.days if day.games}
    assert played == {8: 1, 9: 0}


def test_a_large_site_says_what_has_not_been_counted(large, play, page, clock):
    play("06-10 10:00")
    assert "No usage data yet" in text(page())
    call_command("housekeep", "games.tasks.count_usage")
    play("06-10 13:00", "06-11 10:00")
    clock("2026-06-12 12:00")
    section = page()
    assert "as of 10 Jun, 12:00 (UTC). 2 days have yet to be counted." in text(section)
    assert "today" not in text(section.select_one("#usage-players"))
    assert rows(section, "days")["11 Jun"] == ["Not counted yet"]
    assert rows(section, "days")["10 Jun, so far"] == ["1", "1", "1", "0", "", ""]
    counting.store()
    assert rows(page(), "days")["10 Jun"] == ["2", "2", "2", "0", "50%", ""]


def test_a_large_sites_page_reads_no_games(large, play, django_assert_num_queries):
    play("06-09 10:00")
    counting.store()
    with django_assert_num_queries(3) as queries:
        usage_figures()
    [on_games] = [query["sql"] for query in queries if "games_game" in query["sql"]]
    assert "LIMIT 1" in on_games


def test_a_closed_day_outlasts_its_players(play):
    player = play("06-09 10:00", "06-10 10:00")
    counting.store()
    player.delete()
    counting.store()
    assert [day.games for day in usage_figures().shown.days[-2:]] == [1, 0]


def test_a_guest_who_signs_in_the_same_day_is_not_new(play):
    member, guest = play("05-01 10:00", "06-10 09:00"), play("06-10 10:00")
    counting.store()
    merge(guest=guest, player=member)
    counting.store()
    today = UsageDay.objects.get(date="2026-06-10")
    assert (today.games, today.players, today.new_players) == (2, 1, 0)


def test_a_day_stays_open_for_a_guess_that_crosses_midnight(large, play, clock):
    clock("2026-06-11 00:00:01")
    counting.store()
    play("06-10 23:59:59")
    counting.store()
    assert UsageDay.objects.get(date="2026-06-10").games == 1


def test_counting_day_by_day_agrees_with_the_definitions(play, clock, monkeypatch):
    monkeypatch.setattr(counting, "PLAYERS_AT_ONCE", 7)
    chance, start = random.Random(0), date(2026, 6, 10)
    pasts = {
        Player.objects.create(): sorted(chance.sample(range(first, first + 10), 5))
        for first in chance.choices(range(8), k=20)
    }
    for day in range(17):
        moment = start + timedelta(day)
        for player in [player for player, past in pasts.items() if day in past]:
            play(f"{moment:%m-%d} 10:00", player=player)
        clock(f"{moment} 11:00")
        counting.store()
    for day, row in enumerate(UsageDay.objects.filter(date__gte=start).order_by("date")):
        ages = [day - past[0] for past in pasts.values() if day in past]
        counted = row.players, row.new_players, row.back_after_day, row.back_after_week
        assert counted == (len(ages), ages.count(0), ages.count(1), ages.count(7))
    assert UsageDay.objects.filter(back_after_week__gt=0).exists()


@pytest.mark.parametrize(
    ("value", "top"), [(0, 1), (1, 1), (7, 8), (10, 10), (11, 15), (801, 1000)]
)
def test_a_scale_ends_at_a_round_number(value, top):
    assert charts.chart([value]).top == top


def test_a_bar_is_as_high_as_its_value():
    assert charts.chart([20, 0, 5]).bars == "M0.1 100v-100.0h.8V100zM2.1 100v-25.0h.8V100z"
