"""Normalises names: case, accents, spacing, punctuation and the usual abbreviations are ignored."""

import re
import unicodedata

SHORT = {
    "av": "ave",
    "avenue": "ave",
    "broadway": "bdwy",
    "bway": "bdwy",
    "bridge": "br",
    "central": "ctl",
    "common": "cmn",
    "corner": "cnr",
    "court": "ct",
    "crescent": "cres",
    "cresc": "cres",
    "cross": "x",
    "east": "e",
    "gardens": "gdns",
    "garden": "gdn",
    "great": "gt",
    "green": "grn",
    "jct": "jn",
    "junc": "jn",
    "junction": "jn",
    "lane": "la",
    "ln": "la",
    "market": "mkt",
    "north": "n",
    "nth": "n",
    "park": "pk",
    "place": "pl",
    "road": "rd",
    "saint": "st",
    "south": "s",
    "square": "sq",
    "sth": "s",
    "street": "st",
    "terminal": "t",
    "terminals": "t",
    "west": "w",
}
APOSTROPHES = re.compile("['‘’‛`´ʼ′\u00ad\u200b]")
ACCENTS = re.compile("[\u0300-\u036f]")
STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# Vowel signs and tones from Devanagari to Balinese, and kana voicing. Hebrew and Arabic points are optional.
MARKS = "".join(
    char for char in map(chr, (*range(0x900, 0x1C50), 0x3099, 0x309A)) if unicodedata.category(char)[0] == "M"
)
WORD = re.compile(rf"[^\W\d_](?:[^\W\d_]|[{MARKS}])*|\d+")
# Rules version 1 takes those marks for punctuation.
UNMARKED_WORD = re.compile(r"[^\W\d_]+|\d+")


def plain(text: str) -> str:
    text = APOSTROPHES.sub("", text)
    if not text.isascii():
        text = ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(STROKED)
    return text.casefold()


def words(text: str, word: re.Pattern[str] = WORD) -> list[str]:
    """The words of a name. "And" goes with the punctuation, so it reads the same as "&" or "+"."""
    return [found for found in word.findall(plain(text)) if found != "and"]


def short_words(text: str, word: re.Pattern[str] = WORD) -> list[str]:
    return [SHORT.get(found, found) for found in words(text, word)]


def key(text: str, word: re.Pattern[str] = WORD) -> str:
    """Equal for two spellings of one name."""
    return "".join(short_words(text, word))


def run_together(text: str, word: re.Pattern[str] = WORD) -> str:
    """The name as typed with no spaces, where no abbreviation can be told from the rest."""
    return "".join(word.findall(plain(text)))


def slug(name: str, marks: str = MARKS) -> str:
    """A name as part of an address. Names with different keys have different slugs."""
    # The 0 keeps the class valid when there are no marks.
    parts = re.findall(rf"[^\W_](?:[^\W_]|[0{marks}])*", plain(name))
    return "-".join(part for part in parts if part != "and")
