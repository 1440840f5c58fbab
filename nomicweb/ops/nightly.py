"""The nightly backups of `nomicweb serve --keep-backups N`."""

import logging
from datetime import timedelta
from pathlib import Path
from threading import Event

from django.conf import settings
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from games.core import permissions
from nomicweb.notices import outbox
from nomicweb.notices.models import Notice
from nomicweb.ops import folders
from nomicweb.ops.backups import back_up

logger = logging.getLogger(__name__)

NIGHT = timedelta(hours=3)
"""How long after midnight, UTC."""
LOOK_SECONDS = 600
PATTERN = "nightly-????-??-??.jsonl.gz"
FAILED = "The nightly backup failed"


def kept() -> list[Path]:
    """Oldest first. No other file in the folder is ever deleted."""
    return sorted(_folder().glob(PATTERN))


def back_up_if_due(keep: int) -> None:
    """Make last night's backup if there is none, and only then delete the oldest."""
    path = _folder() / f"nightly-{timezone.now() - NIGHT:%Y-%m-%d}.jsonl.gz"
    if path.exists():
        return
    folders.make_folder(path.parent)
    for draft in path.parent.glob(f".{PATTERN}.*"):  # Left by a process that was killed.
        draft.unlink()
    back_up(path)
    others = [each for each in kept() if each != path]
    for old in others[: max(len(others) + 1 - keep, 0)]:
        old.unlink()


def keep_backing_up(keep: int, stop: Event) -> None:
    """It looks often, so that a laptop that was shut at night catches up when it is opened."""
    while True:
        try:
            back_up_if_due(keep)
        except Exception as error:  # A full disk must not stop the site, nor tomorrow's backup.
            logger.exception(FAILED)
            _tell_owners(error)
        finally:
            connection.close()
        if stop.wait(LOOK_SECONDS):
            return


def _tell_owners(error: Exception) -> None:
    """Once a day at most."""
    body = f"{error}\n\nThe earlier backups are kept, and it is tried again every ten minutes."
    told = Notice.objects.filter(subject=FAILED, created_at__gt=timezone.now() - timedelta(days=1))
    try:
        outbox.send(
            Notice(
                user=owner,
                kind=Notice.Kind.GM,
                subject=FAILED,
                body=body,
                path=reverse("admin:games_game_backup"),
            )
            for owner in permissions.owners()
            if not told.filter(user=owner).exists()
        )
    except Exception:
        logger.exception("The owner could not be told")


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"
