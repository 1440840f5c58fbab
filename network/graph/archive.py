"""A network's files in a folder or a zip, read within the limits."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from network.graph.checks import MOST_BYTES
from network.graph.errors import Fault, NetworkError

MOST_ENTRIES = 200
TOO_BIG = f"The files come to more than {MOST_BYTES // 2**20} MB, which is the limit."
DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
# Unlike bzip2 and LZMA, these can be unpacked a little at a time, so a zip bomb costs nothing.
BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
TABLE_TYPES = (".csv", ".tsv")

Files = list[tuple[str, bytes]]


def read_path(path: Path) -> Files:
    """The CSV files in a folder or a zip, or one such file."""
    try:
        if path.suffix.lower() in TABLE_TYPES and path.is_file():
            return _gather(str(path), [(path.name, partial(io.FileIO, path))])
        if path.is_dir():
            files = sorted(file for file in islice(path.iterdir(), 10_000) if file.is_file())
            return _gather(str(path), ((file.name, partial(io.FileIO, file)) for file in files))
        with path.open("rb") as file:
            return read_zip(str(path), file)
    except OSError as error:
        raise _error(str(error.filename or path), f"{error.strerror}.") from None


def read_zip(name: str, file: IO[bytes]) -> Files:
    """The CSV files in a zip, in whatever folder of it."""
    content = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise _error(name, TOO_BIG)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = _entries(name, archive)
            return _gather(name, ((base_name(entry), partial(archive.open, entry)) for entry in entries))
    except NetworkError:
        raise
    except DAMAGED:
        message = "This is not a zip, or it is damaged or locked. Put the network’s CSV files in one zip."
        raise _error(name, message) from None


def write_zip(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def _entries(name: str, archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    entries = archive.infolist()
    if len(entries) > MOST_ENTRIES:
        raise _error(name, f"The zip holds more than {MOST_ENTRIES} files.")
    if any(entry.compress_type not in BOUNDED for entry in entries):
        raise _error(name, "The zip uses an unusual compression. Make it again with Deflate.")
    if any(entry.filename in ("xl/workbook.xml", "content.xml") for entry in entries):
        raise _error(name, "This is a workbook. Save each sheet as CSV, and put those files in one zip.")
    return entries


def base_name(entry: zipfile.ZipInfo) -> str:
    return PurePosixPath(entry.filename.replace("\\", "/")).name


def _gather(source: str, entries: Iterable[tuple[str, Callable[[], IO[bytes]]]]) -> Files:
    files, left = [], MOST_BYTES
    for name, opener in entries:
        # macOS and Office leave "._" and "~$" files beside the real ones.
        if name.lower().endswith(TABLE_TYPES) and not name.startswith((".", "~")):
            with opener() as file:
                content = file.read(left + 1)
            if (left := left - len(content)) < 0:
                raise _error(source, TOO_BIG)
            files.append((name, content))
    if not files:
        raise _error(source, "There are no CSV files here.")
    return files


def _error(name: str, message: str) -> NetworkError:
    return NetworkError([Fault(name, None, message)])
