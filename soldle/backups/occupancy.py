"""Checks whether a database holds data that a restore or a copy would destroy."""

from collections.abc import Collection

from django.db import connection

from games.models import Puzzle, RemovedWord, Seed, Word, WordList
from soldle.backups.snapshots import quote

FILLED_BY_MIGRATE = {"auth_permission", "django_content_type", "django_migrations"}
FILLED_BY_STARTING = FILLED_BY_MIGRATE | {
    # By `prepare`
    "auth_group",
    "auth_group_permissions",
    "games_edition",
    "games_seed",
    "games_word",
    "games_wordlist",
    "sqlite_stat1",
    "sqlite_stat4",
    # By the jobs
    "games_chore",
    "games_puzzle",
    "games_usageday",
    # By visitors who neither play nor sign up
    "accounts_receipt",
    "django_session",
    "soldle_cache",
}
"""Rows in any other table count as data, so a new model is protected without being named here."""
PLAIN_NAMES = {
    "accounts_player": "players",
    "accounts_user": "accounts",
    RemovedWord._meta.db_table: "edited words",
}


def first_table_with_rows(but: Collection[str]) -> str | None:
    with connection.cursor() as cursor:
        for table in sorted(set(connection.introspection.table_names()) - set(but)):
            cursor.execute(f"SELECT 1 FROM {quote(table)} LIMIT 1")
            if cursor.fetchone():
                return table
    return None


def own_data() -> str | None:
    """Describe some data that a newly started site would not have, or return None."""
    if table := first_table_with_rows(but=FILLED_BY_STARTING):
        return PLAIN_NAMES.get(table, f"rows in {table}")
    if Word._meta.db_table not in connection.introspection.table_names():
        return None
    # Whoever uses the admin has an account, but commands can make these without one.
    bundled = [name.removeprefix("list:") for name in Seed.objects.values_list("name", flat=True)]
    edits = {
        "word lists of its own": WordList.objects.exclude(slug__in=bundled),
        "edited words": Word.objects.filter(edited=True),
        "daily words set by hand": Puzzle.objects.filter(is_pinned=True),
    }
    return next((name for name, rows in edits.items() if rows.exists()), None)
