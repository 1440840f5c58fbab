"""Backups that any supported database can load.

A backup is gzipped JSON, one value to a line: a header naming the migrations applied and the number of
rows, then each row as Django serialises it.
"""

import gzip
import json
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time
from importlib import metadata
from itertools import chain
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core import serializers
from django.core.cache import cache
from django.core.management.color import no_style
from django.core.serializers.base import DeserializationError
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

FORMAT = "nomicweb-backup/1"
MAX_LINE_BYTES = 64 * 2**20


class BackupError(Exception):
    """A backup that cannot be made or loaded. The site is unchanged."""


class ExactEncoder(DjangoJSONEncoder):
    """Django's own rounds times to milliseconds, which could move an order across its deadline."""

    def default(self, o: Any) -> Any:
        return o.isoformat() if isinstance(o, datetime | time) else super().default(o)


def back_up(path: Path) -> int:
    """Write the site as it stands at one instant, and return the number of rows."""
    # A temporary file is readable by its owner alone, and a failure leaves any older backup whole.
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as file:
        draft = Path(file.name)
    try:
        with _snapshot(), gzip.open(draft, "wt", compresslevel=6, encoding="utf-8") as out:
            header = {"format": FORMAT, "version": _version(), "migrations": _applied()}
            tables = [model._base_manager.order_by("pk") for model in _models()]
            count = sum(table.count() for table in tables)
            print(json.dumps(header | {"rows": count}), file=out)
            rows = chain.from_iterable(table.iterator(500) for table in tables)
            serializers.serialize("jsonl", rows, stream=out, cls=ExactEncoder)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return count


def restore(path: Path) -> int:
    """Replace all the site's data with a backup's, in one transaction, and return the number of rows."""
    lines = _lines(path)
    header = _header(path, next(lines, b""))
    count = 0
    with transaction.atomic():
        tables = connection.introspection.django_table_names(only_existing=True)
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        try:
            for row in serializers.deserialize("jsonl", lines):
                row.save(force_insert=True)
                count += 1
        except DeserializationError as error:
            raise BackupError(f"{path} is damaged at line {count + 2}.") from error
        if count != header.get("rows"):
            raise BackupError(f"{path} is not a whole backup: it has {count} rows of {header.get('rows')}.")
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
                cursor.execute(statement)
    cache.clear()
    return count


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees one instant and holds up no writer."""
    connection.ensure_connection()
    mode = getattr(connection, "transaction_mode", None)
    vars(connection)["transaction_mode"] = "DEFERRED"  # Only SQLite reads this.
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    finally:
        vars(connection)["transaction_mode"] = mode


def _lines(path: Path) -> Iterator[bytes]:
    with path.open("rb") as start:
        zipped = start.read(2) == b"\x1f\x8b"  # Some browsers unzip what they download.
    try:
        with gzip.open(path) if zipped else path.open("rb") as file:
            while line := file.readline(MAX_LINE_BYTES):
                yield line
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise BackupError(f"{path} is not a whole Nomicweb backup: {error}.") from error


def _header(path: Path, line: bytes) -> dict[str, Any]:
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BackupError(f"{path} is not a Nomicweb backup.")
    if header.get("migrations") != _applied():
        raise BackupError(
            f"{path} was made by Nomicweb {header.get('version')}, whose tables differ from this version's. "
            "Restore it with that version, then upgrade."
        )
    return header


def _models() -> list[type[Model]]:
    return [model for model in apps.get_models() if model._meta.managed and not model._meta.proxy]


def _applied() -> list[str]:
    return sorted(f"{app}.{name}" for app, name in MigrationRecorder(connection).applied_migrations())


def _version() -> str:
    try:
        return metadata.version("nomicweb")
    except metadata.PackageNotFoundError:
        return "(a checkout)"
