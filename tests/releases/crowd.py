"""Fills a site with many players, and reads back what they have.

It runs inside an old release too, so it keeps to the names that 0.1.0 offered.
"""

import contextlib
import hashlib
import json
import random
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

import time_machine
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player
from games import play, schedule, standings
from games.models import Edition, Game, League, Member, Stats
from games.rules.refusals import Refusal
from tests.releases import story
from tests.visitor import Visitor

ORIGINALS = 100
DAYS = 120
GAMES_PLAYED = [1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 8, 10, 12, 16, 22, 35, 65]
LEAGUE_SIZES = [500, 120, 30, *[8] * 20]
MAY_CHANGE = {
    "auth_permission",
    "django_content_type",
    "django_migrations",
    "games_chore",
    "games_seed",
    "games_word",
    "games_wordlist",
    "sqlite_stat1",
}
"""An upgrade brings new bundled words and models. Every other table must keep its rows."""


@transaction.atomic
def fill(games):
    """A hundred players really play. The others are copies of them, each with a session."""
    chance, today = random.Random(0), timezone.now().date()
    Edition.objects.update(first_date=today - timedelta(DAYS))
    pools = {
        edition: sorted(edition.pool().values_list("key", flat=True))
        for edition in Edition.objects.order_by("slug")
    }
    sessions = dict(
        _account(number) if number % 9 == 0 else _guest() for number in range(ORIGINALS)
    )
    originals = list(Player.objects.filter(pk__in=sessions).order_by("pk"))
    for number, player in enumerate(originals):
        _play_a_past(player, chance, today, pools, number)
    while Game.objects.count() < games:
        _copy(originals)
    others = list(Player.objects.exclude(pk__in=sessions).order_by("pk"))
    for player in others:
        _session(player)

    pages = {player.pk: _own_pages(player) for player in originals}
    for size, owner in zip(LEAGUE_SIZES, originals, strict=False):
        members = [owner, *chance.sample(others, min(size - 1, len(others)))]
        pages[owner.pk].append(_league(chance, members))
    standings.settle_all()
    return [{"session": sessions[pk], "pages": pages[pk]} for pk in sessions]


def _play_a_past(player, chance, today, pools, number):
    classic = Edition.objects.get(slug="classic")
    edition = chance.choice(list(pools)) if number % 3 == 2 else classic
    count = GAMES_PLAYED[number % len(GAMES_PLAYED)]
    latest = chance.choice([0, 1, 1, 2, chance.randrange(3, 30)])
    for ago in sorted(chance.sample(range(latest, latest + count + count // 8), count))[::-1]:
        day = today - timedelta(ago)
        with time_machine.travel(datetime.combine(day, time(0, 1), UTC)):
            puzzle = schedule.open_daily(edition.slug, day)
            answers = [answer.key for answer in puzzle.deal.answers]
            words = chance.sample(pools[edition], chance.choice([1, 2, 2, 3, 3, 3, 4, 4, 5, 6]))
            is_left_unfinished = chance.random() < 0.05
            game = Game.objects.of(player.pk, puzzle)
            for word in words if is_left_unfinished else [*words, *answers]:
                with contextlib.suppress(Refusal, play.StaleTurn):
                    game = play.guess(game, word, turn=game.turn_count, enrol=lambda: player).game


def _guest():
    player = Player.objects.create(time_zone="UTC", seen_help=True)
    return player.pk, _session(player)


def _account(number):
    visitor, password = Visitor(), story.PASSWORD
    fields = {"username": f"player{number}", "password1": password, "password2": password}
    visitor.post("/accounts/signup/", fields, REMOTE_ADDR=f"192.0.2.{number}")
    return Player.objects.get(user__username=f"player{number}").pk, visitor.session.session_key


def _session(player):
    session = SessionStore()
    session.update({"player": player.pk, "renewed": int(timezone.now().timestamp())})
    session.create()
    return session.session_key


def _copy(originals):
    copies = Player.objects.bulk_create(Player(time_zone="UTC", seen_help=True) for _ in originals)
    heirs = {original.pk: copy.pk for original, copy in zip(originals, copies, strict=True)}
    for model in [Game, Stats]:
        rows = list(model.objects.filter(player__in=heirs))
        for row in rows:
            row.pk, row.player_id = None, heirs[row.player_id]
        model.objects.bulk_create(rows)


def _own_pages(player):
    latest = player.games.order_by("-puzzle__date")[:3]
    slugs = {game.puzzle.edition.slug for game in latest}
    return [game.puzzle.get_absolute_url() for game in latest] + [f"/stats/{s}/" for s in slugs]


def _league(chance, players):
    began = timezone.now() - timedelta(DAYS)
    league = League.objects.create(
        name="Crowd",
        edition=Edition.objects.get(slug="classic"),
        created_at=began,
        skips_weekends=chance.random() < 0.3,
    )
    Member.objects.bulk_create(
        Member(
            league=league,
            player=player,
            nickname=f"No. {player.pk}",
            is_owner=player == players[0],
            joined_at=began + timedelta(chance.uniform(0, DAYS)),
        )
        for player in players
    )
    return league.get_absolute_url()


def columns():
    with connection.cursor() as cursor:
        describe = connection.introspection.get_table_description
        return {
            table: [column.name for column in describe(cursor, table)]
            for table in connection.introspection.table_names()
            if table not in MAY_CHANGE
        }


def read(tables, visitors, moment):
    """Everything stored, in the old release's columns, and what the first players see of it."""
    with time_machine.travel(datetime.fromisoformat(moment), tick=False), transaction.atomic():
        seen = {
            "tables": {table: _rows(table, names) for table, names in tables.items()},
            "sessions": {row.pk: row.get_decoded() for row in Session.objects.all()},
            "figures": {stats.pk: _figures(stats) for stats in Stats.objects.all()},
            "visitors": [story._visit(**visitor) for visitor in visitors],
        }
        transaction.set_rollback(True)  # so that looking leaves the site as it was
    return seen


def _rows(table, names):
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(map(quote, names))} FROM {quote(table)}")
        if table == "games_edition":  # one by one, since an upgrade may add some
            return {row[names.index("slug")]: repr(row) for row in cursor.fetchall()}
        rows = sorted(map(repr, cursor.fetchall()))
    return {"rows": len(rows), "digest": hashlib.sha256("".join(rows).encode()).hexdigest()}


def _figures(stats):
    figures = stats.figures
    streak = figures.streak(timezone.now())
    return [figures.played, figures.won, streak, figures.best_streak, figures.distribution]


def answer(request_file):
    """Makes the call that the file names, and puts its result in the file's place."""
    name, *arguments = json.loads(Path(request_file).read_text())
    Path(request_file).write_text(json.dumps(globals()[name](*arguments)))
