import pytest

from network.graph import NetworkError
from network.graph.encoding import DEFAULT_ENCODING, decode
from network.graph.files import read_files


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("name", ["É", "Château", "King’s “X” – €", "Þór ½"])
def test_a_tiny_file_is_read_rightly_and_any_encoding_but_utf_8_is_named(name, encoding):
    text, notes = decode("a.csv", f"name\n{name}".encode(encoding), DEFAULT_ENCODING)
    assert text == f"name\n{name}"
    assert [encoding in note.message.lower() for note in notes] == ([] if "8" in encoding else [True])


def test_a_utf_8_file_stays_utf_8_when_another_encoding_is_named():
    assert decode("a.csv", "name\nVěž".encode(), "cp1250") == ("name\nVěž", [])


def test_a_file_that_fits_no_encoding_is_refused():
    with pytest.raises(NetworkError, match="not text in UTF-8 or windows-1252"):
        decode("a.csv", b"name\n\x81\x8d", DEFAULT_ENCODING)


def test_a_refusal_names_the_encoding_too():
    with pytest.raises(NetworkError, match="Read as windows-1252, which gives “Námìstí”"):
        read_files([("stations.csv", "name\nNáměstí".encode("cp1250"))])
