"""The tables that a database has after some migrations, which need not be the latest."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState

Migration = tuple[str, str]
"""An app's label and a migration's name."""


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    durations: list[str]
    """The columns that hold a duration, which the two databases count in different units."""
    id_column: str | None
    """The auto-incrementing column, if any."""


def unknown(migrations: Collection[Migration]) -> list[Migration]:
    """The migrations among these that this release lacks."""
    return sorted(set(migrations) - set(MigrationLoader(None).disk_migrations))


def missing(migrations: Collection[Migration]) -> list[Migration]:
    """This release's migrations that are not among these."""
    return sorted(set(MigrationLoader(None).graph.nodes) - set(migrations))


def tables_after(migrations: Collection[Migration]) -> list[Table]:
    graph = MigrationLoader(None).graph
    state = graph.make_state(list(migrations)) if migrations else ProjectState()
    return [
        _table(model)
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.can_migrate(connection)
    ]


def _table(model: type[models.Model]) -> Table:
    meta = model._meta
    fields = [field for field in meta.local_concrete_fields if not field.generated]
    return Table(
        name=meta.db_table,
        columns=[str(field.column) for field in fields],
        durations=[str(each.column) for each in fields if isinstance(each, models.DurationField)],
        id_column=meta.auto_field.column if meta.auto_field else None,
    )
