"""Queries whose SQL is worked out once. The ORM takes longer to write a small query than to run it.

Only the SQL is remembered: every call reads the database. Keep this for the paths in docs/performance.md.
"""

from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import wraps
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet
from django.db.models.sql.compiler import SQLCompiler

LARGEST_INTEGER = 2**63 - 1


class Blank(Expression):
    """Stands for the argument in this place, among the SQL's parameters too."""

    def __init__(self, place: int) -> None:
        super().__init__(output_field=Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[Any]]:
    """Turn a function that makes a queryset into one that returns its rows.

    It is called once, with blanks for arguments, so it may pass them to filters but not look at them.
    Later arguments are integers, strings or datetimes, never None or model instances.
    """
    by_vendor: dict[str, tuple[QuerySet[Any, Any], SQLCompiler, str, Any]] = {}

    @wraps(build)
    def rows(*arguments: int | str | datetime) -> list[Any]:
        # An id from an address may be any size, and SQLite would raise.
        if any(isinstance(each, int) and abs(each) > LARGEST_INTEGER for each in arguments):
            return []
        connection = connections[DEFAULT_DB_ALIAS]
        if connection.vendor not in by_vendor:
            pattern = build(*map(Blank, range(len(arguments))))
            compiler = pattern.query.get_compiler(DEFAULT_DB_ALIAS)
            by_vendor[connection.vendor] = pattern, compiler, *compiler.as_sql()
        pattern, compiler, sql, blanks = by_vendor[connection.vendor]
        adapt = connection.ops.adapt_datetimefield_value
        values = [adapt(each) if isinstance(each, datetime) else each for each in arguments]
        parameters = tuple(values[each.place] if isinstance(each, Blank) else each for each in blanks)
        # Copies, since each thread has its own connection and arguments.
        queryset: Any = pattern.all()
        ours: Any = copy(compiler)
        ours.connection, ours.as_sql = connection, lambda: (sql, parameters)
        queryset.query.get_compiler = lambda using: ours
        return list(queryset)

    return rows
