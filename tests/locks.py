"""Fails any test in which a transaction locks rows out of order, which could deadlock.

It watches each SELECT … FOR UPDATE and each UPDATE, on SQLite too, where they lock nothing. It
tells tables apart, but not rows, so a transaction may go back to a table that it has locked before.
It does not watch DELETE: Django's cascade keeps no order, which is why a deletion locks first.
"""

import traceback
from functools import wraps

import pytest
from django.db import connection, transaction
from django.db.models.sql import UpdateQuery
from django.db.models.sql.compiler import SQLCompiler

from accounts.models import Player, User
from games.challenges.models import Challenge
from games.leagues.models import League
from games.models import Game, Puzzle
from games.rooms.models import Room
from games.sets.models import WordSet

ORDER = [User, Player, League, Challenge, WordSet, Puzzle, Game, Room]

EXCEPTIONS = {
    # Only the set says who its pupils are. Their players own no set, so nothing goes the other way.
    (WordSet, Player),
}
"""Pairs of a model that is held, and an earlier one that may still be locked."""


@pytest.fixture(autouse=True)
def lock_order_faults(monkeypatch):
    """The faults found so far, in any thread. The test fails if there are any at its end."""
    faults = []
    enter, execute_sql, save_turn = (
        transaction.Atomic.__enter__,
        SQLCompiler.execute_sql,
        Game.save_turn,
    )

    def watched_enter(block):
        if not _is_in_transaction():
            connection.locked_models = []
        return enter(block)

    def watched_execute_sql(compiler, *args, **kwargs):
        if compiler.query.select_for_update or isinstance(compiler.query, UpdateQuery):
            _note_lock(compiler.query.model, faults)
        return execute_sql(compiler, *args, **kwargs)

    @wraps(save_turn)  # another test checks its signature
    def watched_save_turn(game, *args, **kwargs):  # the one UPDATE that is written in SQL
        _note_lock(Game, faults)
        return save_turn(game, *args, **kwargs)

    monkeypatch.setattr(transaction.Atomic, "__enter__", watched_enter)
    monkeypatch.setattr(SQLCompiler, "execute_sql", watched_execute_sql)
    monkeypatch.setattr(Game, "save_turn", watched_save_turn)
    yield faults
    if faults:
        pytest.fail(faults[0], pytrace=False)


def _is_in_transaction():
    """Not counting the transaction that Django wraps around a whole test."""
    return any(not block._from_testcase for block in connection.atomic_blocks)


def _note_lock(model, faults):
    if model not in ORDER or not _is_in_transaction() or model in connection.locked_models:
        return
    for held in connection.locked_models:
        if ORDER.index(held) > ORDER.index(model) and (held, model) not in EXCEPTIONS:
            frames = [each for each in traceback.format_stack() if "site-packages" not in each]
            faults.append(
                f"{model.__name__} was locked after {held.__name__}. See ORDER in tests/locks.py.\n"
                + "".join(frames)
            )
    connection.locked_models.append(model)
