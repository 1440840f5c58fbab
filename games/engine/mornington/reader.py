"""Reads an order as people write it. Whether it is legal is for the referee."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from games.engine.english import quoted
from games.engine.errors import OrderError, Unreadable
from games.engine.mornington.actions import HOME, LV
from games.engine.mornington.blanks import Blanks, bare
from games.engine.mornington.orders import Act, Order
from games.engine.mornington.state import State
from games.engine.mornington.wording import matches
from games.engine.names import find_name
from games.engine.protocol import ORDER_LIMIT

if TYPE_CHECKING:
    from games.engine.mornington.game import Game

RULE = "Notation"
MOST_ACTIONS = 20
LOOKALIKES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | {"{": "[", "}": "]", "\ufeff": "", "\u200b": ""})
BRACKETED = re.compile(r"\[([^\[\]]*)\]")
UNBRACKETED = re.compile(
    r"\(?\b(lv ?[+-] ?\d+)\b\)?|\( ?(home|wild|straddle|charge tunnel) ?\)", re.IGNORECASE
)
VIA = re.compile(r"\bvia\b", re.IGNORECASE)
PIECE = re.compile(r"\( ?([a-z]{1,2} ?\d{0,2}) ?\)", re.IGNORECASE)
STAYS: dict[str, Literal["Pass", "Farkle"]] = {"pass": "Pass", "farkle": "Farkle"}


def parse(game: "Game", state: State, text: str, draft: bool = False) -> Order:
    """The order that the player to play has written. Only a `draft` may lack its Move."""
    if len(text) > ORDER_LIMIT:
        raise Unreadable(f"An order may be {ORDER_LIMIT:,} characters long at most.", RULE)
    blanks = game.blanks(game, state)
    text = " ".join(unicodedata.normalize("NFKC", text).translate(LOOKALIKES).split())
    early, move, late = _split(_without_heading(blanks, text))
    before = [_act(blanks, words) for words in early]
    after = [_act(blanks, words) for words in late]
    acts = before + after
    if state.me.station is None:
        before, after = [], acts
    else:
        before, after = _in_phase(before, after, "Pre"), _in_phase(after, before, "Post")
    piece, move = blanks.piece(move)
    return _with_move(blanks, move, piece, tuple(before), tuple(after), draft)


def _in_phase(here: list[Act], there: list[Act], phase: str) -> list[Act]:
    """The acts of one side of the Move: its own Neut acts, and those of its phase from either side."""
    own = [act for act in here if act.action.phase in (phase, "Neut")]
    strays = [act for act in there if act.action.phase == phase]
    return own + strays if phase == "Pre" else strays + own


def _without_heading(blanks: Blanks, text: str) -> str:
    """Drop a leading "Name :", keeping the piece of "Name (I) :"."""
    state = blanks.state
    writers = (state.me.name, blanks.game.writer(state))
    for colon in list(re.finditer(":", text))[:4]:
        head, rest = text[: colon.start()].strip(), text[colon.end() :]
        pieces = [piece for piece in PIECE.finditer(head) if piece.end() == len(head)]
        for name, piece in [(head, "")] + [(head[: piece.start()], piece[0]) for piece in pieces]:
            if not name.strip() or find_name(name, [own.translate(LOOKALIKES) for own in writers]):
                return f"{piece} {rest}"
            if other := find_name(name, state.names):
                raise Unreadable(f"The order is headed {quoted(other)}, but it is {writers[0]}'s.", RULE)
    head, colon_found, rest = text.partition(":")
    if not colon_found or "[" in head or VIA.search(head) or blanks.graph.find_station(head):
        return text
    return " ".join((*(piece[0] for piece in PIECE.finditer(head)), rest))


def _split(text: str) -> tuple[list[str], str, list[str]]:
    """The actions written before the Move, the Move, and the actions after it."""
    parts = BRACKETED.split(text)
    parts[::2] = [UNBRACKETED.sub(lambda found: f"[{found[1] or found[2]}]", part) for part in parts[::2]]
    parts = BRACKETED.split("".join(f"[{part}]" if index % 2 else part for index, part in enumerate(parts)))
    outside, actions = parts[::2], parts[1::2]
    if any("[" in part or "]" in part for part in outside):
        raise Unreadable("Each action needs one [ before it and one ] after it.", RULE)
    if len(actions) > MOST_ACTIONS:
        raise Unreadable(f"An order may have {MOST_ACTIONS} actions at most.", RULE)
    place = next((index for index, part in enumerate(outside) if bare(PIECE.sub("", part))), len(actions))
    return actions[:place], " ".join(outside), actions[place:]


def _act(blanks: Blanks, text: str) -> Act:
    game, text = blanks.game, text.strip()
    errors = []
    for action in game.known_actions:
        for form in action.forms:
            for filled in matches(form, text):
                try:
                    return Act(
                        action, tuple(arg for blank, words in filled for arg in blanks.read(blank, words))
                    )
                except OrderError as error:
                    errors.append(error)
    raise errors[0] if errors else _no_such_action(game, text)


def _no_such_action(game: "Game", text: str) -> Unreadable:
    start = bare(text)[:3]
    near = [action.notation for action in game.actions if start and bare(action.notation).startswith(start)]
    advice = (
        f"Try {' or '.join(near)}." if near else f"An action is written like {LV('+1')} or [Blocking Bank]."
    )
    return Unreadable(f"{game.info.title} has no action {quoted(text)}. {advice}", RULE, near)


def _with_move(
    blanks: Blanks, move: str, piece: str, before: tuple[Act, ...], after: tuple[Act, ...], draft: bool
) -> Order:
    said, home = bare(move), blanks.state.me.home
    if said in STAYS:
        return Order(piece=piece, before=before, stay=STAYS[said], after=after)
    if home and HOME() in before + after and (not said or blanks.only_line(move)):
        return Order(piece=piece, before=before, to=home, line=blanks.only_line(move), after=after)
    if not said:
        if draft:
            return Order(piece=piece, before=before, after=after)
        raise Unreadable(
            "The order needs a Move: a station, Pass, or Farkle to stay put and play actions.", RULE
        )
    destination, *vias = VIA.split(move)
    station, line = blanks.stop(destination)
    via, late_line = _via(blanks, vias, station)
    return Order(piece=piece, before=before, to=station, line=line or late_line, via=via, after=after)


def _via(blanks: Blanks, parts: Sequence[str], station: str) -> tuple[tuple[str, ...], str]:
    """The stations after `via`, and the line if it was written at the very end."""
    if not parts:
        return (), ""
    text = ", ".join(parts)
    try:
        return blanks.stations(text), ""
    except OrderError:
        rest, line = blanks.split_line(text)
        if line not in blanks.graph.lines_at(station):
            raise
        return blanks.stations(rest), line
