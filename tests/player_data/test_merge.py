from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.models import Player, User
from accounts.preferences import PreferencesForm
from games import stats
from games.models import Game, League, Reminder, Room, Stats
from games.player_data import merge
from games.player_data.rows import player_rows
from games.rules.streaks import LOST, tally
from games.rules.totals import Totals
from tests.visitor import Visitor, board, parse, text

FIRST = date(2026, 3, 1)
LOGIN = {"login": "ada", "password": "correct horse"}


@pytest.fixture
def account(db):
    return Player.objects.create(user=User.objects.create_user("ada", password=LOGIN["password"]))


def record(player, puzzle, outcome="won", turns=3, hour=12):
    finished_at = datetime(2026, 1, 1, hour, tzinfo=UTC) if outcome != "playing" else None
    game = Game.objects.create(
        player=player,
        puzzle=puzzle,
        turns=[["crane", ["-----"]]] * turns,
        turn_count=turns,
        outcome=outcome,
        finished_at=finished_at,
        on_time=finished_at is not None,
    )
    if game.is_over:
        stats.rebuild(player.pk, puzzle.edition)
    return game


def test_every_field_that_points_at_player_is_merged_and_exported():
    handled = [(rows.model, rows.field) for rows in player_rows()]
    relations = [f for f in Player._meta.get_fields(include_hidden=True) if not f.concrete]
    assert {(relation.related_model, relation.field.name) for relation in relations} == set(handled)


def test_a_guests_two_days_extend_the_accounts_hundred(account, guest, pin, clock):
    for offset in range(100):
        record(account, pin("cynic", str(FIRST + timedelta(offset))))
    for day in ["2026-06-08", "2026-06-09", "2026-06-10"]:  # the 8th is day 100: both played it
        clock(f"{day} 12:00")
        pin("cynic", day)
        guest.play("cynic")
    departed = Player.objects.get(pk=guest.player_id)
    assert "3 finished games" in text(guest.get("/accounts/login/"), "#guest-summary")

    guest.post("/accounts/login/", LOGIN)
    expected = {"played": 102, "win-rate": 100, "streak": 102, "best-streak": 102}
    assert guest.figures() == expected
    merge.merge(guest=departed, player=account)
    assert guest.figures() == expected
    assert list(Player.objects.all()) == [account]


def test_sign_in_says_what_it_would_drop_and_what_it_did(account, guest, puzzle):
    record(account, puzzle)
    guest.play("cynic")
    assert "The other is deleted" in text(guest.get("/accounts/login/"), "#guest-summary")
    assert "dropped" not in text(guest.get("/accounts/signup/"), "#guest-summary")
    page = guest.post("/accounts/login/", LOGIN, follow=True)
    assert text(page, ".message") == "Signed in. 1 duplicate game was removed."


def test_games_that_are_not_mine_stay_out(account, guest, puzzle):
    guest.play("cynic")
    guest.post("/accounts/login/", LOGIN | {"not_mine": "on"})
    assert (guest.player_id, account.games.count()) == (account.pk, 0)


def test_a_merge_that_fails_moves_nothing(account, puzzle, monkeypatch):
    visitor = Player.objects.create()
    record(visitor, puzzle)
    monkeypatch.setattr(stats, "rebuild", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        merge.merge(guest=visitor, player=account)
    assert Game.objects.get().player == visitor


@pytest.mark.parametrize(("own", "kept", "dropped"), [(0, 100, 0), (3, 100, 3), (200, 200, 100)])
def test_the_larger_import_is_kept_and_the_other_is_named(
    account, guest, classic, puzzle, own, kept, dropped
):
    guest.post("/help/")
    for player, played in [(guest.player_id, 100), (account.pk, own)]:
        if played:
            stats.import_totals(player, classic, Totals(played, played, {}, played, played, FIRST))
    page = guest.post("/accounts/login/", LOGIN, follow=True)
    assert (Stats.objects.get().played, Stats.objects.get().best_streak) == (kept, kept)
    note = (
        f"Signed in. Stats for Classic were imported twice, so the import with {dropped} games "
        "was removed."
    )
    assert [each.text for each in parse(page).select(".lasting")] == ([note] if dropped else [])


def test_a_merge_names_the_nickname_seat_and_reminders_that_it_drops(account, guest, classic):
    guest.post("/leagues/new/", {"name": "Family", "nickname": "Addy"})
    guest.post("/rooms/new/", {"nickname": "Addy", "rounds": 1})
    League.objects.get().members.create(player=account, nickname="Ada")
    Room.objects.get().seats.create(player=account, nickname="Ada")
    for number in range(11):
        owner = account.pk if number else guest.player_id
        Reminder.objects.create(
            player_id=owner, browser=uuid4(), endpoint=number, edition=classic, hour=9
        )
    said = merge.merge_and_explain(guest=Player.objects.get(user=None), player=account)
    assert said == (
        "You had two nicknames in “Family”, so Addy was removed. "
        "You were in the same live room twice, so one entry was removed. "
        "Only the newest 10 daily reminders were kept."
    )
    assert [rows.count() for rows in (account.memberships, account.seats)] == [1, 1]
    assert account.reminders.count() == 10


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize("route", ["login", "logout"])
def test_a_tab_from_before_a_sign_in_or_out_gets_the_true_board(account, puzzle, route, htmx):
    def post(url, fields):
        browser.post(url, fields | {"csrfmiddlewaretoken": browser.cookies["csrftoken"].value})

    record(account, puzzle, "playing", turns=2)
    browser = Visitor(enforce_csrf_checks=True)
    browser.play("geese")
    if route == "logout":
        post("/accounts/login/", LOGIN)
    action, fields = browser.form()
    post(f"/accounts/{route}/", LOGIN)

    response = browser.send(action, fields | {"guess": "cecum"}, htmx)
    assert (response.status_code, len(board(response))) == (409, 2 if route == "login" else 0)
    assert parse(response).select_one("#guess")["value"] == "cecum"
    assert browser.send(action, {"guess": "cecum", "turn": 2}).status_code == 403


plays = st.tuples(st.sampled_from(["won", "lost", "playing"]), st.integers(1, 5), st.integers(0, 3))
histories = st.dictionaries(st.integers(0, 6), plays)


@pytest.fixture
def puzzles(pin):
    return {day: pin("cynic", str(FIRST + timedelta(day))) for day in range(7)}


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(own=histories, theirs=histories)
def test_merging_loses_no_puzzle_and_gives_the_stats_of_the_union(account, puzzles, own, theirs):
    def stands(a, b):
        if (a[0] == "playing") != (b[0] == "playing"):
            return b if a[0] == "playing" else a
        return b if (b[1] > a[1] if a[0] == "playing" else b[2] < a[2]) else a

    union = own | theirs | {day: stands(own[day], theirs[day]) for day in own.keys() & theirs}
    with transaction.atomic():
        visitor = Player.objects.create()
        for player, history in [(account, own), (visitor, theirs)]:
            for day, play in history.items():
                record(player, puzzles[day], *play)

        merge.merge(guest=visitor, player=account)

        kept = {
            (g.puzzle.date - FIRST).days: (g.outcome, g.turn_count) for g in account.games.all()
        }
        assert kept == {day: play[:2] for day, play in union.items()}
        assert Stats.objects.of(account.pk, puzzles[0].edition).figures == tally(
            (puzzles[day].date, turns if outcome == "won" else LOST)
            for day, (outcome, turns, _) in union.items()
            if outcome != "playing"
        )
        transaction.set_rollback(True)


def test_a_game_stays_in_the_hard_mode_that_its_guest_chose(account, guest, puzzle):
    guest.post("/settings/", {"hard_mode": "on"})
    guest.play("crane")
    guest.post("/accounts/login/", LOGIN)
    assert (Player.objects.get().hard_mode, guest.guess("boost").status_code) == (True, 422)


def test_of_two_chosen_settings_the_accounts_is_kept_and_the_guest_is_told(account, guest, puzzle):
    Player.objects.update(theme="light", home_edition="classic")
    guest.post("/settings/", {"theme": "dark", "high_contrast": "on"})
    page = guest.post("/accounts/login/", LOGIN, follow=True)
    kept = Player.objects.values_list("theme", "high_contrast", "home_edition").get()
    assert kept == ("light", True, "classic")
    assert text(page, ".lasting") == "Signed in. This browser’s theme setting was not kept."


@pytest.mark.parametrize("not_mine", ["", "on"])
def test_a_new_account_takes_every_setting_of_its_own_guest_only(guest, not_mine):
    chosen = {"hard_mode": True, "theme": "dark", "high_contrast": True, "language": "fr"}
    chosen["small_letters"] = True
    assert set(chosen) == set(PreferencesForm.base_fields) - {"shown"}
    guest.post("/settings/", chosen)
    passwords = dict.fromkeys(["password1", "password2"], LOGIN["password"])
    guest.post(
        "/accounts/signup/",
        {"username": "ada", **passwords} | ({"not_mine": "on"} if not_mine else {}),
    )
    kept = Player.objects.values(*chosen).get(user__username="ada")
    assert [kept[name] == chosen[name] for name in chosen] == [not not_mine] * len(chosen)
