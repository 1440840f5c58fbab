"""What does not matter in a name: case, accents, spacing, punctuation and the usual abbreviations."""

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
WORD = re.compile(r"[^\W\d_]+|\d+")


def plain(text: str) -> str:
    text = APOSTROPHES.sub("", text)
    if not text.isascii():
        text = ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(STROKED)
    return text.casefold()


def words(text: str) -> list[str]:
    """The words of a name. "And" goes with the punctuation, so it reads the same as "&" or "+"."""
    return [word for word in WORD.findall(plain(text)) if word != "and"]


def short_words(text: str) -> list[str]:
    return [SHORT.get(word, word) for word in words(text)]


def key(text: str) -> str:
    """Equal for two spellings of one name."""
    return "".join(short_words(text))


def run_together(text: str) -> str:
    """The name as typed with no spaces, where no abbreviation can be told from the rest."""
    return "".join(WORD.findall(plain(text)))


def slug(name: str) -> str:
    """A name as part of an address. Names with different keys have different slugs."""
    return "-".join(word for word in re.findall(r"[^\W_]+", plain(name)) if word != "and")
