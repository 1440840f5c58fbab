"""The text of an imported file."""

import codecs
import re

from charset_normalizer import from_bytes

from network.graph.errors import Fault, NetworkError, quoted

DEFAULT_ENCODING = "windows-1252"
ADVICE = "name the file’s encoding (such as windows-1250 or shift_jis), or save it as CSV (UTF-8)."


def check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        message = f"{quoted(encoding)} is not known. Use a name such as windows-1250 or shift_jis."
        raise NetworkError([Fault("encoding", None, message)]) from None


def decode(name: str, content: bytes, encoding: str) -> tuple[str, list[Fault]]:
    """The text of a file in UTF-8, UTF-16 or `encoding`, with a note that names any but UTF-8."""
    # Scores mislead on files this small, so with a one-byte sample the first candidate that fits wins.
    match = from_bytes(
        content.removeprefix(codecs.BOM_UTF8),
        cp_isolation=["utf_8", "utf_16", codecs.lookup(encoding).name],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise NetworkError([Fault(name, None, f"This is not text in UTF-8 or {encoding}. Please {ADVICE}")])
    text = str(match)
    if match.encoding == "utf_8":
        return text, []
    if match.encoding == "utf_16":
        return text, [Fault(name, None, "Read as UTF-16.")]
    sample = re.search(r"\w{0,20}[^\0-\x7f][^,;|\t\r\n]{0,20}", text)
    example = f", which gives {quoted(sample[0])}" if sample else ""
    return text, [Fault(name, None, f"Read as {encoding}{example}. If that is wrong, {ADVICE}")]
