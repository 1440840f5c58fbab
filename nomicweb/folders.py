"""Where the site's files are, in a checkout and in an installed copy."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates/ and static/ inside the package; a checkout has them beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE if INSTALLED else PACKAGE.parent


def data_folder() -> Path:
    """The folder for the SQLite database and the generated secret key."""
    if chosen := os.environ.get("NOMICWEB_DATA"):
        return Path(chosen).expanduser().resolve()
    return platformdirs.user_data_path("nomicweb", appauthor=False) if INSTALLED else ASSETS / "data"


def make_private(folder: Path) -> Path:
    """Create the folder if need be, for its owner alone: the database holds secret orders."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def stored_secret_key(folder: Path) -> str:
    """The folder's secret key, generated on first use."""
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=make_private(folder), delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
        # A link never replaces a file, so processes that start together agree on one whole key.
        try:
            with suppress(FileExistsError):
                os.link(draft.name, path)
        except OSError:  # Some file systems have no links.
            Path(draft.name).replace(path)
        Path(draft.name).unlink(missing_ok=True)
    return path.read_text().strip()
