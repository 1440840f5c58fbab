"""The database's tables as they were at any point in the migrations, for backups."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from django.core.management import call_command
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.migrations.state import ProjectState


class UnknownMigration(Exception):
    """A migration that this version does not have. The message is its name."""


class Schema:
    """The models and tables that some migrations, each named as "app.0001_name", leave."""

    def __init__(self, migrations: Iterable[str]) -> None:
        self.migrations = sorted(migrations)
        executor = MigrationExecutor(connection)
        whole_plan = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
        self.plan = [step for step in whole_plan if str(step[0]) in self.migrations]
        if unknown := set(self.migrations) - {str(migration) for migration, _ in self.plan}:
            raise UnknownMigration(min(unknown))
        state = ProjectState()
        for migration, _ in self.plan:
            migration.mutate_state(state, preserve=False)
        self.apps = state.apps
        self.models = [m for m in self.apps.get_models() if m._meta.managed and not m._meta.proxy]
        self.tables = {
            model._meta.db_table
            for model in self.apps.get_models(include_auto_created=True)
            if model._meta.managed
        }

    @classmethod
    def of_database(cls) -> Self:
        return cls(f"{app}.{name}" for app, name in MigrationRecorder(connection).applied_migrations())

    def replace(self, present: "Schema") -> None:
        """Give the database these tables, empty, in place of the present ones. Others are left alone."""
        if present.migrations != self.migrations:
            with connection.schema_editor() as editor:
                for table in sorted(present.tables):
                    editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
            recorder = MigrationRecorder(connection)
            recorder.ensure_schema()
            recorder.flush()
            MigrationExecutor(connection, _check_constraints).migrate([], self.plan)
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), sorted(self.tables)))


@contextmanager
def schema_transaction() -> Iterator[None]:
    """A transaction in which migrations can run. SQLite needs its foreign keys turned off beforehand."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def migrate_to_latest() -> None:
    """Run the `migrate` command inside a `schema_transaction`."""
    call_command(_Migrate(), verbosity=0, interactive=False)


class _Migrate(migrate.Command):
    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        _check_constraints(action)


def _check_constraints(action: str, *_: object) -> None:
    """As a commit after each migration would. PostgreSQL alters no table that has checks outstanding."""
    if action == "apply_success":
        connection.check_constraints()
