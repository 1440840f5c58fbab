"""Backups that any supported database, and any later version, can load.

A backup is gzipped JSON, one value to a line: a header naming the migrations applied and the number of
rows, then each row as Django serialises it. Rows are written and read with the models as those migrations
left them, so an old backup is brought up to date by the same migrations as an old database.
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

from django.core import serializers
from django.core.cache import caches
from django.core.management.color import no_style
from django.core.serializers import jsonl
from django.core.serializers.base import DeserializationError, DeserializedObject
from django.core.serializers.json import DjangoJSONEncoder
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model

from nomicweb.ops.schema import Schema, UnknownMigration, migrate_to_latest, schema_transaction

FORMAT = "nomicweb-backup/1"
MAX_LINE_BYTES = 64 * 2**20


class BackupError(Exception):
    """A backup that cannot be made or loaded. The site is unchanged."""


class ExactEncoder(DjangoJSONEncoder):
    """Django's own rounds times to milliseconds, which could move an order across its deadline."""

    def default(self, o: Any) -> Any:
        return o.isoformat() if isinstance(o, datetime | time) else super().default(o)


class RowReader(jsonl.Deserializer):
    """Django's own reads rows into today's models."""

    def __init__(self, lines: Iterator[bytes], schema: Schema) -> None:
        super().__init__(lines)  # type: ignore[arg-type]
        self.schema = schema

    def _get_model_from_node(self, label: str) -> type[Model]:
        return self.schema.apps.get_model(label)

    def _handle_object(self, obj: dict[str, Any]) -> Iterator[DeserializedObject]:
        for row in super()._handle_object(obj):  # type: ignore[misc]
            # Django would give a missing field its default, without a word.
            if any(f.serialize and f.name not in obj["fields"] for f in row.object._meta.local_fields):
                raise DeserializationError
            yield row


def back_up(path: Path) -> int:
    """Write the site as it stands at one instant, and return the number of rows."""
    # A temporary file is readable by its owner alone, and a failure leaves any older backup whole.
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as file:
        draft = Path(file.name)
    try:
        with _snapshot(), gzip.open(draft, "wt", compresslevel=6, encoding="utf-8") as out:
            schema = _site_schema()
            if not schema.migrations:
                raise BackupError("There is no site in this database: it has no tables.")
            header = {"format": FORMAT, "version": _version(), "migrations": schema.migrations}
            tables = [model._base_manager.order_by("pk") for model in schema.models]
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
    try:
        schema = Schema(header["migrations"])
    except UnknownMigration as error:
        raise BackupError(
            f"{path} was made by Nomicweb {header.get('version')}, which is newer than this copy: "
            f"it needs the migration {error}. Upgrade, then restore it."
        ) from error
    with schema_transaction():
        schema.replace(_site_schema())
        count = _load(path, lines, schema)
        if count != header.get("rows"):
            raise BackupError(f"{path} is not a whole backup: it has {count} rows of {header.get('rows')}.")
        try:
            connection.check_constraints()
        except IntegrityError as error:
            raise BackupError(f"{path} is damaged: a row refers to one that is missing.") from error
        migrate_to_latest()
    for cache in caches.all():
        cache.clear()
    return count


def site_in_use() -> bool:
    """Whether there are games or accounts to lose. A new site's owner, who never signed in, is not one."""
    models = {model._meta.label: model._base_manager for model in _site_schema().models}
    users, games = models.get("players.User"), models.get("games.Game")
    if users and users.exclude(is_superuser=True, last_login=None).exists():
        return True
    return bool(games and games.exists())


def _load(path: Path, lines: Iterator[bytes], schema: Schema) -> int:
    count = 0
    try:
        for row in RowReader(lines, schema):
            row.save(force_insert=True)
            count += 1
    except (DeserializationError, DataError, IntegrityError, OverflowError, ValueError) as error:
        raise BackupError(f"{path} is damaged at line {count + 2}.") from error
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), schema.models):
            cursor.execute(statement)
    return count


def _site_schema() -> Schema:
    try:
        return Schema.of_database()
    except UnknownMigration as error:
        raise BackupError(
            f"A newer Nomicweb has upgraded this site's database, with the migration {error}. "
            "Use that version, or restore into an empty database."
        ) from error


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
    migrations = header.get("migrations")
    named = migrations and isinstance(migrations, list) and all(isinstance(name, str) for name in migrations)
    if not named or not isinstance(header.get("rows"), int):
        raise BackupError(f"{path} is damaged at line 1.")
    return header


def _version() -> str:
    try:
        return metadata.version("nomicweb")
    except metadata.PackageNotFoundError:
        return "(a checkout)"
