import io
import zipfile

import pytest

from network.graph import NetworkError
from network.graph.archive import read_path, read_zip, write_zip
from tests.network import toytown


def unzipped(content):
    return read_zip("map.zip", io.BytesIO(content))


def test_a_zipped_folder_reads_without_its_litter():
    entries = {f"Toytown/{name}": content for name, content in toytown.files()}
    litter = {"__MACOSX/Toytown/._lines.csv": b"\0", "Toytown/notes.txt": b"Hello"}
    assert unzipped(write_zip(entries | litter)) == toytown.files()


def bzipped():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("lines.csv", "code")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"name,zones", "not a zip"),
        (lambda: write_zip({"lines.csv": b"code" * 50}).replace(b"lines", b"loins", 1), "damaged"),
        (lambda: b"x" * (2**21 + 1), "more than 2 MB"),
        (lambda: write_zip({"a.csv": b"x" * 2**20, "b.csv": b"x" * (2**20 + 1)}), "more than 2 MB"),
        (lambda: write_zip({f"{n}.txt": b"" for n in range(201)}), "more than 200 files"),
        (lambda: write_zip({"xl/workbook.xml": b""}), "Save each sheet as CSV"),
        (lambda: write_zip({"notes.txt": b""}), "no CSV files"),
        (bzipped, "unusual compression"),
    ],
)
def test_a_zip_that_cannot_be_used_says_why(content, cause):
    with pytest.raises(NetworkError, match=f"map.zip: .*{cause}"):
        unzipped(content())


def test_a_folder_has_the_same_limit(tmp_path):
    (tmp_path / "stations.csv").write_bytes(b"x" * (2**21 + 1))
    with pytest.raises(NetworkError, match="more than 2 MB"):
        read_path(tmp_path)


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(NetworkError, match="nowhere: No such file"):
        read_path(tmp_path / "nowhere")
