"""Hashed, compressed copies of the static files, which a web process collects as it starts.

The files are also served as they are, under their plain names, so a site that cannot collect is only slower.
"""

import hashlib
import logging
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command
from filelock import FileLock
from whitenoise.storage import CompressedManifestStaticFilesStorage

from nomicweb.ops import folders

logger = logging.getLogger(__name__)

# Most of the time of compressing would go on Django's own, which no player loads.
LEFT_OUT = ["admin/*"]
BESIDE_A_MODULE = (
    r"""(?P<matched>new URL\("(?P<url>[^"]+)", import\.meta\.url\))""",
    """new URL("%(url)s", import.meta.url)""",
)


@cache
def _sources_digest() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + hashlib.sha256(Path(storage.path(name)).read_bytes()).digest())
    return digest.hexdigest()[:12]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("*.js", (BESIDE_A_MODULE,)))
    max_post_process_passes = 20  # One for each link in the longest chain of imports.
    keep_only_hashed_files = True

    @property
    def manifest_name(self) -> str:
        """Named for its sources, so that none is used after an upgrade or the installing of a game."""
        return f"staticfiles.{_sources_digest()}.json"

    def read_manifest(self) -> str | None:
        with suppress(OSError):
            return cast(str | None, super().read_manifest())
        return None

    def stored_name(self, name: str) -> str:
        with suppress(ValueError):
            return cast(str, super().stored_name(name))
        return name

    def hashed_name(self, name: str, *args: Any, **kwargs: Any) -> str:
        """A reference to a file that is missing, as a library's source map often is, stays as written."""
        with suppress(ValueError):
            return cast(str, super().hashed_name(name, *args, **kwargs))
        return name


def collect() -> None:
    """Add this version's files to STATIC_ROOT, unless they are there. Older ones stay, for open pages."""
    storage = cast(Storage, staticfiles_storage)
    if settings.DEBUG or storage.hashed_files:
        return
    root = Path(settings.STATIC_ROOT)
    try:
        with FileLock(folders.make_folder(root.parent) / "static.lock"):
            if not (root / storage.manifest_name).exists():
                _collect_into(root)
    except Exception as error:  # Such as a full disk, or a game whose modules import each other.
        logger.warning("Pages will load slowly: static files could not be collected in %s. %s", root, error)
    storage.hashed_files, storage.manifest_hash = storage.load_manifest()


def _collect_into(root: Path) -> None:
    """Each file arrives whole and the manifest last, since browsers keep what they are given for good."""
    with tempfile.TemporaryDirectory(prefix="static-", dir=root.parent) as draft:
        command = collectstatic.Command()
        command.storage = storage = Storage(location=draft)
        call_command(command, interactive=False, verbosity=0, ignore_patterns=LEFT_OUT, skip_checks=True)
        manifest = Path(draft, storage.manifest_name)
        files = [path for path in Path(draft).rglob("*") if path.is_file() and path != manifest]
        for path in [*files, manifest]:
            target = root / path.relative_to(draft)
            if not target.exists():
                with path.open("rb+") as file:
                    os.fsync(file)
                target.parent.mkdir(parents=True, exist_ok=True)
                path.replace(target)
