"""Importing from the admin: the file is stored in pieces, and a worker builds a network to be saved."""

import logging
import tempfile
import time
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from pathlib import Path

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from network.actions import Imported, save_network
from network.graph import NetworkError
from network.graph.archive import TABLE_TYPES
from network.importing import gtfs
from network.importing.building import Built, Choices, build
from network.importing.gtfs.feed import MOST_BYTES
from network.models import Draft

logger = logging.getLogger(__name__)
Status = Draft.Status

PIECE_BYTES = 4 * 2**20
MOST_PIECES = MOST_BYTES // PIECE_BYTES
MOST_DRAFTS = 3
LIFETIME = timedelta(days=1)
SILENCE = timedelta(minutes=5)
"""After this long with no progress, the worker is taken to have died. The file may be what killed it."""
CUT_SHORT = "The work was cut short, by a restart or for lack of memory. Try again, or choose fewer routes."


class Superseded(Exception):
    """The draft has gone, or has new choices."""


@transaction.atomic
def begin(file_name: str, choices: Choices, first_piece: bytes, *, is_whole: bool) -> Draft:
    """It takes the place of the oldest draft, if there are too many."""
    Draft.objects.filter(
        pk__in=list(Draft.objects.order_by("-pk").values_list("pk", flat=True)[MOST_DRAFTS - 1 :])
    ).delete()
    draft = Draft.objects.create(
        file_name=file_name[-200:],
        choices=asdict(choices),
        status=Status.UPLOADING,
        updated_at=timezone.now(),
    )
    add_piece(draft, 0, first_piece, is_last=is_whole)
    return draft


def add_piece(draft: Draft, number: int, content: bytes, *, is_last: bool) -> None:
    draft.pieces.get_or_create(number=number, defaults={"content": content})
    if is_last and draft.pieces.count() == number + 1:
        Draft.objects.filter(pk=draft.pk, status=Status.UPLOADING).update(status=Status.WAITING)


def choose_again(draft: Draft, choices: Choices) -> None:
    rows = Draft.objects.filter(pk=draft.pk).exclude(status=Status.UPLOADING)
    rows.update(
        choices=asdict(choices), revision=F("revision") + 1, status=Status.WAITING, built=None, faults=[]
    )


def built_of(draft: Draft) -> Built:
    return msgspec.convert(draft.built, Built)


def save(draft: Draft) -> Imported:
    imported = save_network(built_of(draft))
    draft.delete()
    return imported


def build_next() -> None:
    now = timezone.now()
    Draft.objects.filter(updated_at__lt=now - LIFETIME).delete()
    silent = Draft.objects.filter(status=Status.WORKING, updated_at__lt=now - SILENCE)
    silent.update(status=Status.FAILED, faults=[CUT_SHORT])
    due = Draft.objects.filter(status=Status.WAITING)
    draft = due.first()
    if draft is None:
        return
    row = Draft.objects.filter(pk=draft.pk, revision=draft.revision)
    if not (due & row).update(status=Status.WORKING, doing="Reading the file", done=0, updated_at=now):
        return
    try:
        row.update(status=Status.READY, built=msgspec.to_builtins(_build(draft, row)))
    except Superseded:
        return
    except NetworkError as error:
        row.update(status=Status.FAILED, faults=str(error).splitlines())
    except Exception:
        logger.exception("A network could not be built from %s", draft.file_name)
        row.update(
            status=Status.FAILED, faults=["The site failed on this file. The cause is in the server’s log."]
        )


def _build(draft: Draft, row: QuerySet[Draft]) -> Built:
    choices = Choices(**draft.choices)
    with tempfile.TemporaryDirectory() as folder:
        is_table = draft.file_name.lower().endswith(TABLE_TYPES)
        path = Path(folder, "list.csv" if is_table else "upload.zip")
        with path.open("wb") as file:
            for piece_id in draft.pieces.order_by("number").values_list("pk", flat=True):
                file.writelines(draft.pieces.filter(pk=piece_id).values_list("content", flat=True))
        try:
            if gtfs.is_feed(path):
                row.update(feed_routes=msgspec.to_builtins(gtfs.routes_in(gtfs.Feed(path, choices.encoding))))
            return build(path, choices, partial(_report, row, [0.0]))
        except NetworkError as error:
            own = (str(path), path.name)
            faults = (
                each._replace(table=draft.file_name) if each.table in own else each for each in error.faults
            )
            raise NetworkError(faults, error.notes) from None


def _report(row: QuerySet[Draft], last: list[float], doing: str, done: float) -> None:
    """Once a second at most."""
    if time.monotonic() - last[0] >= 1:
        last[0] = time.monotonic()
        if not row.update(doing=doing, done=done, updated_at=timezone.now()):
            raise Superseded
