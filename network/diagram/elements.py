"""The marks that the map and its key have in common, as SVG elements.

Colours are presentation attributes, for a file opened alone. Classes let the site's stylesheet replace them.
"""

import math
from collections.abc import Iterable
from html import escape

from network.diagram import font
from network.diagram.geometry import Stroke, number, pair, path_data
from network.diagram.placement import LINE
from network.graph import Line

PAPER = "#fdfbf5"
INK = "#1c2230"
WATER = "#cfe6f2"
DEEP_WATER = "#2f6484"
RIM = 2.8


def tag(element: str, content: str = "", /, **attributes: str | float) -> str:
    """`content` is markup. Attribute values are escaped, and `_` in their names becomes `-`."""
    written = "".join(
        f' {name.strip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
    )
    return f"<{element}{written}>{content}</{element}>" if content else f"<{element}{written}/>"


def text(words: str, at: complex, length: float | None = None, **attributes: str | float) -> str:
    fit = {"textLength": length or font.width(words), "lengthAdjust": "spacingAndGlyphs"}
    return tag("text", printable(words), x=at.real, y=at.imag, **(fit | attributes))  # type: ignore[arg-type]


def printable(words: str) -> str:
    return escape(words, quote=False)


def rings(strokes: list[Stroke], role: str = "") -> str:
    """Rings joined by necks: every outline first, then every inside, so that they read as one shape."""
    necks = [Stroke(_middle(strokes[0]), _middle(ring), 4.4) for ring in strokes[1:]]
    shapes = [(path_data((start, end)), 2 * radius) for start, end, radius in strokes + necks]
    parts = [tag("path", d=d, class_="ink", stroke=INK, stroke_width=width) for d, width in shapes]
    parts += [
        tag("path", d=d, class_="paper", stroke=PAPER, stroke_width=width - 2 * RIM) for d, width in shapes
    ]
    if role == "meridian":
        parts.append(
            tag("path", d=path_data([_middle(strokes[0])] * 2), class_="ink", stroke=INK, stroke_width=9)
        )
    if role == "goal":
        parts.append(tag("path", d=_star(_middle(strokes[0])), class_="star", fill="#c8102e"))
    return "".join(parts)


def walkway(start: complex, end: complex) -> str:
    d = path_data((start, end))
    return tag("path", d=d, class_="ink", stroke=INK, stroke_width=3.4, stroke_dasharray="0 6")


def track(line: Line, paths: str, core: str, hollow: bool, **attributes: str) -> str:
    """`paths` in the line's colour. `core` is their joined path data, cut out if the line is hollow."""
    if hollow:
        paths += tag("path", d=core, class_="paper", stroke=PAPER, stroke_width=LINE / 3)
    return tag("g", paths, **colours(line), **attributes)


def colours(line: Line) -> dict[str, str]:
    """The class tells a dark page which colours it must lighten, and which it must invert."""
    red, green, blue = _channels(line)
    shade = (
        "black"
        if max(red, green, blue) < 70
        else "deep"
        if 0.3 * red + 0.59 * green + 0.11 * blue < 80
        else ""
    )
    return {"class_": f"line {shade}".strip(), "color": line.colour, "stroke": "currentColor"}


def hollow_lines(lines: Iterable[Line]) -> set[str]:
    """The lines whose colour could be taken for that of an earlier one."""
    solid: list[list[int]] = []
    hollow = set()
    for line in lines:
        if any(math.dist(_channels(line), other) < 40 for other in solid):
            hollow.add(line.code)
        else:
            solid.append(_channels(line))
    return hollow


def _channels(line: Line) -> list[int]:
    return list(bytes.fromhex(line.colour[1:]))


def _middle(stroke: Stroke) -> complex:
    return (stroke.start + stroke.end) / 2


def _star(centre: complex) -> str:
    points = (centre - 1j * (3.5 if turn % 2 else 8.5) * 1j ** (turn * 0.4) for turn in range(10))
    return f"M{'L'.join(map(pair, points))}Z"
