"""Where the site's files are, in a checkout and in an installed copy."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parents[1]
# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE if INSTALLED else PACKAGE.parent
KEY_FILE = "secret-key"


def data_folder() -> Path:
    """The folder for the SQLite database and the generated secret key."""
    if chosen := os.environ.get("NOMICWEB_DATA"):
        return Path(chosen).expanduser().resolve()
    return platformdirs.user_data_path("nomicweb", appauthor=False) if INSTALLED else ASSETS / "data"


def make_folder(folder: Path) -> Path:
    """Create the folder if need be, for its owner alone. One that exists keeps its mode."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def make_database_private(name: str | Path) -> None:
    """Keep a SQLite database, new or old, from other accounts: it holds secret orders."""
    if name == ":memory:":
        return
    path = Path(name).resolve()
    # SQLite would create it for anyone to read. One that exists is not opened, since closing it would drop
    # this process's locks. If it cannot be created, SQLite will say why.
    with suppress(OSError):
        path.touch(mode=0o600, exist_ok=False)
    # SQLite gives these the database's mode, but a crash leaves old ones behind.
    for suffix in ("", "-wal", "-shm", "-journal"):
        _close_to_others(Path(f"{path}{suffix}"))
    _close_to_others(path.with_name(KEY_FILE))


def _close_to_others(path: Path) -> None:
    with suppress(OSError):  # It is missing, is another account's, or is on a file system with no modes.
        path.chmod(path.stat().st_mode & 0o700)


def stored_secret_key(folder: Path) -> str:
    """The folder's secret key, generated on first use."""
    path = folder / KEY_FILE
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=make_folder(folder), delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
        # A link never replaces a file, so processes that start together agree on one whole key.
        try:
            with suppress(FileExistsError):
                os.link(draft.name, path)
        except OSError:  # Some file systems have no links.
            Path(draft.name).replace(path)
        Path(draft.name).unlink(missing_ok=True)
    _close_to_others(path)
    return path.read_text().strip()
