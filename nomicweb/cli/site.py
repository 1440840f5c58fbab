"""What the commands that work on a site share."""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from nomicweb.cli import CommandError
from nomicweb.ops import folders


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        default=folders.data_folder(),
        help="the folder for the database and secret key (default: %(default)s)",
    )


def usable_folder(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    try:
        return folders.make_folder(folder)
    except OSError as error:
        reason = "it is a file" if folder.is_file() else error.strerror
        raise CommandError(f"Cannot use {folder} as the data folder: {reason}.") from error


def require_site(folder: Path) -> None:
    if not os.environ.get("DATABASE_URL") and not (folder.expanduser() / "nomicweb.sqlite3").exists():
        raise CommandError(f"There is no site in {folder}. Name its folder with --data, or set DATABASE_URL.")


@contextmanager
def site_in(folder: Path) -> Iterator[None]:
    """Set Django up on a data folder, and report faults in the set-up without a traceback."""
    os.environ["NOMICWEB_DATA"] = str(folder)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nomicweb.settings")
    try:
        django.setup()
        yield
    except BrokenPipeError:
        raise
    except (ImproperlyConfigured, OSError) as error:
        raise CommandError(str(error)) from error
    except DatabaseError as error:
        raise CommandError(f"The database could not be used: {error}") from error
