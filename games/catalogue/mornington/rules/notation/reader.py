"""Reads an order as people write it. Whether it is legal is for the referee."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from games.catalogue.mornington.rules.actions import HOME, LV
from games.catalogue.mornington.rules.base import BaseRules
from games.catalogue.mornington.rules.notation.arguments import LONGEST_NAME_PARTS, ArgumentReader
from games.catalogue.mornington.rules.state import State
from games.catalogue.mornington.rules.turn import Act, Order
from games.catalogue.mornington.rules.wording import bare, matches
from games.engine import chat
from games.engine.english import quoted
from games.engine.errors import Ambiguous, OrderError, Unreadable
from games.engine.names import find_name_strictly
from games.engine.protocol import ORDER_LIMIT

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
LINKS = re.compile(r"^\W*+(?:(?:and )?then\b|with\b)|\b(?:with|then|plus)\W*+$", re.IGNORECASE)
TO = re.compile(r"^\W*+to\b", re.IGNORECASE)
ON_LINE = re.compile(
    r"\bon (?:the )?((?:(?!\bon )[^()]){1,40}? line|(?:line |ligne |[a-z])\d{1,3}(?: ?bis|b)?)\b",
    re.IGNORECASE,
)
"""As in "on the Central line", "on Line 4" and "on the T1"."""
SHORTEST_MISSPELLING = 4


def parse(arguments: ArgumentReader, text: str, draft: bool = False) -> Order:
    """The order that the player to play has written. Only a `draft` may lack its Move."""
    if len(text) > ORDER_LIMIT:
        raise Unreadable(f"An order may be {ORDER_LIMIT:,} characters long at most.", RULE)
    game, state = arguments.game, arguments.state
    if game.table.version == 1:
        return _order(arguments, _without_heading(arguments, _normal(text)), draft)
    context = _context(game, state)
    return chat.read(text, context, lambda core: _order(arguments, _normal(core), draft, context))


def mentions_order(game: BaseRules, text: str) -> bool:
    """Whether the text names a station, Pass or Farkle, or holds an action."""
    words = re.findall(r"[^\s,.:;()/|-]+", _normal(text))
    runs = {
        " ".join(words[start : start + length])
        for start in range(len(words))
        for length in range(1, min(LONGEST_NAME_PARTS + 2, len(words) - start) + 1)
    }
    if any(bare(run) in STAYS or game.graph.find_station(run) for run in runs):
        return True
    verbs = {bare(form.split()[0]) for action in game.known_actions for form in action.forms}
    actions = (bare(words[:3]) for words in BRACKETED.findall(text))
    return bool(UNBRACKETED.search(text)) or any(verb[:3] == start for start in actions for verb in verbs)


def _context(game: BaseRules, state: State) -> chat.Context:
    def resembles_order(words: str) -> bool:
        if game.graph.find_line(words) or game.find_item(words):
            return True
        if any(
            bare(words) == bare(form.split()[0]) for action in game.known_actions for form in action.forms
        ):
            return True
        return len(words) >= SHORTEST_MISSPELLING and bool(game.graph.read_station(words).names)

    return chat.Context(
        own=(state.me.name, game.writer(state)),
        players=state.names,
        rule=RULE,
        mentions_order=lambda words: mentions_order(game, words),
        resembles_order=resembles_order,
        numbers={"round": state.round, "turn": _turn_number(game, state)},
        phrases=game.graph.stations,
    )


def _turn_number(game: BaseRules, state: State) -> int | None:
    """As reports count. The position does not tell once someone has joined or gone out."""
    if game.info.at_table(game.table.options).whole_rounds:
        return state.round
    size, seatless = len(state.players), len(game.seatless)
    if size != len(game.table.players) + seatless or any(player.out for player in state.players):
        return None
    # An actor with no seat has no turn in round 1.
    return (state.round - 1) * size + state.mover + 1 - (seatless if state.round > 1 else 0)


def _normal(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(LOOKALIKES).split())


def _order(arguments: ArgumentReader, text: str, draft: bool, context: chat.Context | None = None) -> Order:
    state = arguments.state
    early, move, late = _split(text)
    before = [_act(arguments, words) for words in early]
    after = [_act(arguments, words) for words in late]
    acts = before + after
    if state.me.station is None:
        before, after = [], acts
    else:
        before, after = _in_phase(before, after, "Pre"), _in_phase(after, before, "Post")
    piece, move = arguments.piece(move)
    try:
        return _with_move(arguments, move, piece, tuple(before), tuple(after), draft)
    except OrderError:
        if context is None:
            raise
        # Chat may also stand between the Move and its piece or actions: "[LV+1] to Oval please [Home]".
        plainer = ON_LINE.sub(r"(\1)", chat.without_asides(move, context))
        plainer = TO.sub("", LINKS.sub("", plainer) if acts else plainer)
        if plainer == move:
            raise
    return _with_move(arguments, plainer, piece, tuple(before), tuple(after), draft)


def _in_phase(here: list[Act], there: list[Act], phase: str) -> list[Act]:
    """The acts of one side of the Move: its own Neut acts, and those of its phase from either side."""
    own = [act for act in here if act.action.phase in (phase, "Neut")]
    strays = [act for act in there if act.action.phase == phase]
    return own + strays if phase == "Pre" else strays + own


def _without_heading(arguments: ArgumentReader, text: str) -> str:
    """Rules version 1: drop whatever heads the order, but for the piece of "Name (I) :"."""
    state = arguments.state
    writers = (state.me.name, arguments.game.writer(state))
    for colon in list(re.finditer(":", text))[:4]:
        head, rest = text[: colon.start()].strip(), text[colon.end() :]
        pieces = [piece for piece in PIECE.finditer(head) if piece.end() == len(head)]
        for name, piece in [(head, "")] + [(head[: piece.start()], piece[0]) for piece in pieces]:
            if not name.strip() or find_name_strictly(name, [own.translate(LOOKALIKES) for own in writers]):
                return f"{piece} {rest}"
            if other := find_name_strictly(name, state.names):
                raise Unreadable(f"The order is headed {quoted(other)}, but it is {writers[0]}'s.", RULE)
    head, colon_found, rest = text.partition(":")
    if not colon_found or "[" in head or VIA.search(head) or arguments.graph.find_station(head):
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


def _act(arguments: ArgumentReader, text: str) -> Act:
    game, text = arguments.game, text.strip()
    errors = []
    for action in game.known_actions:
        for form in action.forms:
            for filled in matches(form, text):
                try:
                    args = tuple(arg for name, words in filled for arg in arguments.read(name, words))
                    return game.opening if action is game.opening.action else Act(action, args)
                except OrderError as error:
                    errors.append(error)
    raise errors[0] if errors else _no_such_action(game, text)


def _no_such_action(game: BaseRules, text: str) -> Unreadable:
    start = bare(text)[:3]
    notations = (game.reword(action.notation, game.graph) for action in game.actions)
    near = [notation for notation in notations if start and bare(notation).startswith(start)]
    advice = (
        f"Try {' or '.join(near)}." if near else f"An action is written like {LV('+1')} or [Blocking Bank]."
    )
    return Unreadable(
        f"{game.reword(game.info.title, game.graph)} has no action {quoted(text)}. {advice}", RULE, near
    )


def _with_move(
    arguments: ArgumentReader,
    move: str,
    piece: str,
    before: tuple[Act, ...],
    after: tuple[Act, ...],
    draft: bool,
) -> Order:
    said, home = bare(move), arguments.state.me.home
    if said in STAYS:
        return Order(piece=piece, before=before, stay=STAYS[said], after=after)
    if home and HOME() in before + after and (not said or arguments.only_line(move)):
        return Order(piece=piece, before=before, to=home, line=arguments.only_line(move), after=after)
    if not said:
        if draft:
            return Order(piece=piece, before=before, after=after)
        raise Unreadable(
            "The order needs a Move: a station, Pass, or Farkle to stay put and play actions.", RULE
        )
    destination, *vias = VIA.split(move)
    station, line = arguments.stop(destination)
    via, late_line = _via(arguments, vias, station)
    if line and late_line and line != late_line and not arguments.drops_words:
        raise Ambiguous(
            f"The order names two lines, {line} and {late_line}. Give the one that it ends on.", RULE
        )
    return Order(piece=piece, before=before, to=station, line=line or late_line, via=via, after=after)


def _via(arguments: ArgumentReader, parts: Sequence[str], station: str) -> tuple[tuple[str, ...], str]:
    """The stations after `via`, and the line if it was written at the very end."""
    if not parts:
        return (), ""
    text = ", ".join(parts)
    try:
        return arguments.stations(text), ""
    except OrderError:
        rest, line = arguments.split_line(text)
        if line not in arguments.graph.lines_at(station):
            raise
        return arguments.stations(rest), line
