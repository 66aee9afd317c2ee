from django.core.management import call_command
from django.db import connection


def migrate() -> None:
    """Apply the pending migrations, and keep deleted rows' ids out of use.

    SQLite alters a table by rebuilding it, and then counts on from the highest remaining id.
    A session may hold a deleted player's id, and would be given the games of whoever got it next.
    """
    last_ids = _sqlite_last_ids()
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    with connection.cursor() as cursor:
        for table, last_id in last_ids:
            cursor.execute(
                "UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", [last_id, table]
            )


def _sqlite_last_ids() -> list[tuple[str, int]]:
    if connection.vendor != "sqlite" or not connection.introspection.table_names():
        return []
    with connection.cursor() as cursor:
        cursor.execute("SELECT name, seq FROM sqlite_sequence")
        return list(cursor.fetchall())
