"""The width of text in the diagram's font.

The SVG gives each row of text this length, so a label keeps to its box in whatever font the reader has.
"""

import unicodedata

FONT = "Cabin, 'Gill Sans', 'Trebuchet MS', 'Liberation Sans', Arial, sans-serif"
SIZE = 17.0
LEADING = 17.0
BASELINE = 13.5
BOLD = 1.03

# Cabin Medium's advances, in hundredths of the font size.
_LETTERS = {
    18: "'",
    22: " ,.:;ij|",
    24: "!l",
    26: "IJ",
    32: "()\\r{}",
    34: '"/1[]ft',
    42: "-<>s",
    44: "*+=",
    46: "?ck~",
    48: "`axz",
    50: "7Lgv",
    52: "2F^ey",
    54: "35TZhu",
    56: "69E_bdnopq",
    58: "$PSY",
    60: "48BKX",
    62: "&ACRV",
    66: "G",
    70: "#0N",
    72: "@DHUw",
    76: "OQ",
    82: "M",
    88: "m",
    90: "%",
    96: "W",
}
_ADVANCES = {letter: advance for advance, letters in _LETTERS.items() for letter in letters}


def width(text: str, size: float = SIZE) -> float:
    return sum(map(_advance, unicodedata.normalize("NFD", text))) * size / 100


def wrappings(name: str) -> list[tuple[str, ...]]:
    """The name on one row and, if it has a space or hyphen, on two: split before a bracket, or evenly."""
    splits = [(name[:at].rstrip(), name[at:]) for at in range(2, len(name)) if name[at - 1] in " -"]
    splits = [rows for rows in splits if not rows[1].startswith("&") and not rows[1][0].isdigit()]
    if not splits:
        return [(name,)]
    return [(name,), min(splits, key=lambda rows: (not rows[1].startswith("("), max(map(width, rows))))]


def in_rows(name: str, rows: int) -> tuple[str, ...]:
    """The name on so many rows, if it can be. A double name is split at its dash."""
    splits = [(name[:at], name[at:].lstrip()) for at in range(2, len(name)) if name[at - 1] == "–"]
    if rows == 2 and splits:
        return min(splits, key=lambda halves: max(map(width, halves)))
    return wrappings(name)[:rows][-1]


def _advance(letter: str) -> int:
    if unicodedata.combining(letter):
        return 0
    return _ADVANCES.get(letter, 100 if unicodedata.east_asian_width(letter) in "WF" else 58)
