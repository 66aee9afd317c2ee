"""Fills a PostgreSQL site with copies of a few players: their games, stats and sessions.

Columns come from the models and values from real play, so a new field needs no change here.
"""

import secrets
import time
from collections.abc import Sequence
from datetime import date

from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import connection
from django.db.models import Model, QuerySet

from accounts.models import Player
from accounts.players import PLAYER_KEY, RENEWED_KEY
from games.models import Game, Stats
from tools.bench.database import connected
from tools.bench.pasts import play_pasts
from tools.bench.processes import BenchError
from tools.bench.site import Site


def populate(site: Site, pasts: Sequence[Sequence[date]], *, copies: int) -> list[list[str]]:
    """Store `copies` guests with each past. Returns their session keys, past by past."""
    with connected(site.database_url), connection.cursor() as cursor:
        cursor.execute("SET synchronous_commit = off")  # for this connection alone
        on_time = Game.objects.filter(on_time=True)
        before = on_time.count()
        originals = play_pasts(pasts)
        cursor.execute("SET session_replication_role = replica")  # checks no foreign keys
        stride = max(originals) - min(originals) + 1
        _copy(Player.objects.filter(pk__in=originals), "id", stride, copies)
        # Day by day, so that one player's games lie as far apart as they do in life.
        games = Game.objects.filter(player__in=originals).order_by("started_at")
        _copy(games, "player_id", stride, copies)
        _copy(Stats.objects.filter(player__in=originals), "player_id", stride, copies)
        for statement in connection.ops.sequence_reset_sql(no_style(), [Player]):
            cursor.execute(statement)
        keys = [_sessions(range(first, first + stride * copies, stride)) for first in originals]
        # Now, rather than in the middle of the rounds.
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")
        wanted, stored = sum(map(len, pasts)) * copies, on_time.count() - before
    if stored != wanted:
        raise BenchError(f"Seeded {stored:,} games on time, not {wanted:,}.")
    return keys


def _copy(rows: QuerySet[Model], player_column: str, stride: int, copies: int) -> None:
    """Copy number n of a row belongs to the player whose id is n strides on."""
    meta, quote = rows.model._meta, connection.ops.quote_name
    values = {
        quote(field.column): quote(field.column)
        for field in meta.concrete_fields
        if field.column and not (field.primary_key or getattr(field, "generated", False))
    }
    values[quote(player_column)] = f"{quote(player_column)} + {stride} * copy_number"
    statement = (
        f"INSERT INTO {meta.db_table} ({', '.join(values)}) SELECT {', '.join(values.values())} "
        f"FROM {meta.db_table}, generate_series(1, %s) AS copy_number WHERE id = %s"
    )
    with connection.cursor() as cursor:
        for pk in list(rows.values_list("pk", flat=True)):
            cursor.execute(statement, [copies - 1, pk])


def _sessions(players: range) -> list[str]:
    store, now = SessionStore(), int(time.time())
    expiry, keys = store.get_expiry_date(), [secrets.token_hex(16) for _ in players]
    statement = f"COPY {Session._meta.db_table} (session_key, session_data, expire_date) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        for key, player in zip(keys, players, strict=True):
            copy.write_row([key, store.encode({PLAYER_KEY: player, RENEWED_KEY: now}), expiry])
    return keys
