from datetime import date

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from accounts.models import Player
from games import stats
from games.models import Edition, Game, Stats
from games.player_data import merge
from games.rules import badges as rules
from games.rules.totals import Totals
from games.stats import badges
from tests.lists import TODAYS
from tests.pasts import YESTERDAY, give_past
from tests.visitor import Visitor, parse, text


def earned(guest):
    page = parse(guest.get("/stats/badges/"))
    return {badge["data-badge"] for badge in page.select("[data-badge][data-earned]")}


def test_a_newcomer_sees_every_badge_with_a_drawing_of_its_own_and_has_none(guest):
    shown = parse(guest.get("/stats/badges/")).select("[data-badge]:not([data-earned])")
    assert {badge["data-badge"] for badge in shown} == set(rules.progress([], timezone.now()))
    assert len({str(badge.svg) for badge in shown}) == len(shown) == 22


@pytest.mark.parametrize(
    ("days", "more"),
    [
        ("44.4", set()),
        ("2", {"in-two"}),
        ("1", {"in-one", "in-two"}),
        ("6", {"last-try"}),
        ("4x", set()),
        ("4" * 6, {"streak-3"}),
        ("4" * 29 + ".4", {"streak-3", "streak-7", "freeze", "streak-30"}),
        ("44x" * 50, {"hundred-wins"}),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else None,
)
def test_old_games_have_already_earned_their_badges(guest, past, days, more):
    past(days)
    assert earned(guest) == {"first-win", "classic"} | more


@pytest.mark.parametrize(
    ("change", "badge"), [({"hard_mode": True}, "hard-mode"), ({"on_time": False}, "archive")]
)
def test_the_page_shows_the_way_to_a_badge(guest, past, change, badge):
    past("4" * 9 + "x.")
    Game.objects.update(**change)
    assert text(guest.get("/stats/badges/"), f"[data-badge={badge}] .way") == "9/10"
    past("4")
    Game.objects.update(**change)
    assert badge in earned(guest)


def test_the_way_to_a_streaks_badge_is_the_streak_that_is_going_on(guest, past):
    past("4" * 29 + "x44")
    assert text(guest.get("/stats/badges/"), "[data-badge=streak-30] .way") == "2/30"


def test_each_edition_has_its_badge(guest, editions, language):
    for slug, answers in TODAYS.items():
        link = parse(guest.get("/stats/badges/")).select_one(f"[data-badge={slug}] a")
        assert link["href"] == editions[slug].get_absolute_url()
        guest.play(*(["cynic", "shake"] if slug == "adversary" else answers), url=f"/play/{slug}/")
        assert slug in earned(guest)
    assert earned(guest) & {"full-day", "languages"} == {"full-day"}
    guest.play("perro", url=language("es", "perro"))
    assert "languages" in earned(guest)


def test_a_challenge_is_no_edition_and_no_daily_feat(guest):
    challenge = Visitor().post("/challenges/new/", {"word": "crane"})["Location"]
    guest.play("crane", url=challenge)
    assert earned(guest) == {"first-win", "challenge"}


def test_imported_totals_earn_no_badge(guest, past, classic):
    stats.import_totals(guest.player_id, classic, Totals(400, 400, {1: 400}, 400, 400, YESTERDAY))
    assert earned(guest) == set()


def test_a_game_names_only_the_badges_that_it_earned_even_after_later_games(guest, past):
    past("4443442")
    games = Game.objects.order_by("puzzle__date")
    history = badges.history(guest.player_id)
    assert [{badge.slug for badge in badges.earned_by(game, history)} for game in games] == [
        {"first-win", "classic"},
        set(),
        {"streak-3"},
        set(),
        set(),
        set(),
        {"streak-7", "freeze", "in-two"},
    ]


def test_badges_take_one_query_however_long_the_history(past, django_assert_num_queries):
    player_id = past("4" * 400).player_id
    with django_assert_num_queries(1):
        shown = badges.of(player_id)
    assert "streak-365" in {badge.slug for badge in shown if badge.progress.is_earned}


stretches = st.sampled_from(["4444444", "3333", "1", "6", "x", ".", "..", "....."])
pasts = st.lists(stretches, max_size=7).map(lambda parts: "".join(parts).rjust(49, "."))


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(own=pasts, theirs=pasts, upgrade=st.sampled_from([None, date(2026, 6, 1)]))
@example(own="4444.....", theirs="....333.3", upgrade=None)  # neither had a freeze to spend
@example(own="4444444.4", theirs=".......3.", upgrade=None)  # the frozen day was played after all
def test_freezes_and_badges_after_a_merge_are_those_of_the_union(classic, own, theirs, upgrade):
    def standing(player):
        return Stats.objects.of(player.pk, classic).figures, badges.of(player.pk)

    union = "".join(a if a != "." else b for a, b in zip(own, theirs, strict=True))
    with transaction.atomic():
        classic.freezes_from = upgrade
        classic.save()
        kept, guest, whole = (Player.objects.create() for _ in range(3))
        give_past(kept.pk, classic, own, hour=8)  # the earlier of two games stands
        give_past(guest.pk, classic, theirs)
        give_past(whole.pk, classic, union)

        merge.merge(guest=guest, player=kept)

        assert standing(kept) == standing(whole)
        transaction.set_rollback(True)


def test_an_edition_called_badges_keeps_its_statistics_and_the_badges_move(guest, editions):
    Edition.objects.filter(slug="duo").update(slug="badges")
    page = parse(guest.get("/stats/badges/"))
    assert page.h1.text == "Statistics · Duo"
    link = page.find("a", string="Badges")["href"]
    guest.play("cynic")
    assert parse(guest.get("/")).select_one("#new-badge")["href"] == link
    assert parse(guest.get(link)).select("[data-badge=first-win][data-earned]")
