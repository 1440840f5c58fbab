"""A state as the record format's position, and back. What is left out has its starting value."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from games.catalogue.mornington.rules.base import BaseRules
from games.catalogue.mornington.rules.house import (
    MOST_PLAYERS,
    MOST_STACKS,
    STACK_HEIGHT,
    TOP_LV,
    WILD_STATIONS,
)
from games.catalogue.mornington.rules.notation.arguments import token_code
from games.catalogue.mornington.rules.state import Player, State
from games.catalogue.mornington.rules.tokens import COLOURS, METALS, Tokens
from games.engine.english import listed, quoted
from games.engine.errors import SetupError
from games.engine.names import check_names, find_name
from games.engine.protocol import Outcome, Position
from network.graph import Graph

T = TypeVar("T")
Names = Annotated[list[str], Meta(max_length=10_000)]


class _Player(Struct):
    station: str | None = None
    line: str | None = None
    lv: Annotated[int, Meta(ge=0, le=TOP_LV)] | None = None
    home: str | None = None
    out: bool = False
    tokens: dict[str, Annotated[int, Meta(ge=0, le=10**9)]] = {}
    luggage: Names = []
    wearing: Names = []
    termini: Names = []


class _Setup(Struct):
    round: Annotated[int, Meta(ge=1, le=10**6)] = 1
    to_play: str | None = None
    mc_open: bool = False
    wild: Annotated[list[str], Meta(max_length=WILD_STATIONS)] = []
    blocks: dict[str, str] = {}
    stacks: Annotated[
        dict[str, Annotated[list[str], Meta(max_length=STACK_HEIGHT)]], Meta(max_length=MOST_STACKS)
    ] = {}
    flags: dict[str, str] = {}
    players: dict[str, dict[str, Any]] = {}
    order: Names | None = None
    outcome: Outcome | None = None


def print_position(state: State) -> Position:
    outcome = state.outcome
    return {
        "round": state.round,
        "to_play": None if outcome else state.me.name,
        "order": state.names,
        "mc_open": state.mc_open,
        "wild": list(state.wild),
        "blocks": dict(sorted(state.blocks.items())),
        "stacks": {station: list(stack) for station, stack in sorted(state.stacks.items())},
        "flags": dict(sorted(state.flags.items())),
        "players": {player.name: _print_player(player) for player in state.players},
        "outcome": outcome and {"winners": list(outcome.winners), "reason": outcome.reason},
    }


def _print_player(player: Player) -> Position:
    return {
        "station": player.station,
        "line": player.line,
        "lv": player.lv,
        "home": player.home,
        "out": player.out,
        "tokens": player.tokens.coins,
        "luggage": list(player.luggage),
        "wearing": list(player.wearing),
        "termini": list(player.termini),
    }


def read_position(game: BaseRules, position: Position) -> State:
    """The parts of a position that every Mornington game has."""
    setup = convert(position, _Setup, "The setup")
    _check_keys(position, (*_Setup.__struct_fields__, *game.setup_keys), "The setup")
    names = _order(game, setup.order)
    entries = by_player(setup.players, names)
    players = tuple(_read_player(game, name, entries.get(name, {})) for name in names)
    graph = game.graph
    state = State(
        players=players,
        mover=_mover(setup, players),
        round=setup.round,
        mc_open=setup.mc_open,
        wild=tuple(by_station(graph, dict.fromkeys(setup.wild), "wild")),
        blocks=_blocks(graph, setup.blocks, players),
        stacks={
            at: _stack(stack) for at, stack in by_station(graph, setup.stacks, "stacks").items() if stack
        },
        flags=game.read_flags(setup.flags),
        outcome=_outcome(setup.outcome, names),
    )
    if graph.goal in state.wild or len(state.wild) < len(setup.wild):
        raise SetupError(f"The Wild stations must all differ, and {graph.goal} is never one.")
    return state


def convert(value: object, kind: type[T], where: str) -> T:
    try:
        return msgspec.convert(value, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise SetupError(f"{where} is not valid: {error}.") from None


def station(graph: Graph, text: str, where: str) -> str:
    reading = graph.read_station(text)
    if reading.match is None:
        advice = f" Did you mean {listed(reading.names, 'or')}?" if reading.names else ""
        raise SetupError(f"There is no station {quoted(text)} (in {where}).{advice}")
    return reading.match


def player_name(text: str, names: Collection[str]) -> str:
    name = find_name(text, names)
    if name is None:
        raise SetupError(f"The setup names {quoted(text)}, but the players are {listed(names)}.")
    return name


def by_player(written: Mapping[str, T], names: Collection[str]) -> dict[str, T]:
    found = {player_name(text, names): value for text, value in written.items()}
    if len(found) < len(written):
        raise SetupError("The setup names one player twice, spelt in two ways.")
    return found


def by_station(graph: Graph, written: Mapping[str, T], where: str) -> dict[str, T]:
    found = {station(graph, text, where): value for text, value in written.items()}
    if len(found) < len(written):
        raise SetupError(f"One station is named twice in {where}.")
    return found


def _check_keys(written: Mapping[str, Any], known: Collection[str], where: str) -> None:
    for key in written:
        if key not in known:
            raise SetupError(f"{where} has an unknown key {quoted(key)}. The keys are {listed(known)}.")


def _order(game: BaseRules, written: list[str] | None) -> list[str]:
    """The table's players, then any newcomers, then the actors who have no seat."""
    seated, seatless = list(game.table.players), list(game.seatless)
    if written is None:
        return seated + seatless
    names = [name for name in written if name not in seatless]
    if names[: len(seated)] != seated:
        raise SetupError(f"The setup's order must begin with the players, as listed: {listed(seated)}.")
    if len(names) > len(seated) and (game.teams or len(names) > min(MOST_PLAYERS, max(game.info.sizes))):
        raise SetupError("The setup's order has more players than this game can take.")
    check_names(names, game.info.reserved_names)
    return names + seatless


def _mover(setup: _Setup, players: tuple[Player, ...]) -> int:
    names = [player.name for player in players]
    left = [seat for seat, player in enumerate(players) if not player.out]
    if not left:
        raise SetupError("Every player in the setup is out.")
    mover = left[0] if setup.to_play is None else names.index(player_name(setup.to_play, names))
    if mover not in left:
        raise SetupError(f"{names[mover]} is out, so cannot be the player to play.")
    return mover


def _read_player(game: BaseRules, name: str, written: Position) -> Player:
    where = f"{name}'s entry"
    _check_keys(written, (*_Player.__struct_fields__, *game.player_keys), where)
    entry, player = convert(written, _Player, where), game.newcomer(name)
    player = replace(
        player,
        lv=player.lv if entry.lv is None else entry.lv,
        tokens=_tokens(player.tokens, entry.tokens),
        out=entry.out,
        luggage=tuple(_item(game, item, where) for item in entry.luggage),
        wearing=tuple(_item(game, item, where) for item in entry.wearing),
        termini=tuple(sorted({station(game.graph, text, where) for text in entry.termini})),
    )
    if not set(player.wearing) <= set(game.garments):
        raise SetupError(f"{name} can wear only: {listed(game.garments)}.")
    placed = _placed(game.graph, player, entry, where)
    return player if entry.out else placed


def _placed(graph: Graph, player: Player, entry: _Player, where: str) -> Player:
    at = None if entry.station is None else station(graph, entry.station, where)
    home = at if entry.home is None else station(graph, entry.home, where)
    if at is None:
        if entry.line is not None:
            raise SetupError(f"{player.name} has a line but no station.")
        return replace(player, home=home)
    lines = graph.lines_at(at)
    line = lines[0] if entry.line is None else graph.find_line(entry.line)
    if line not in lines:
        raise SetupError(f"{player.name}'s station, {at}, is on {listed(lines)}, not {quoted(entry.line)}.")
    return replace(player, station=at, line=line, home=home)


def _tokens(starting: Tokens, written: Mapping[str, int]) -> Tokens:
    given = {_token(text): number for text, number in written.items()}
    if len(given) < len(written):
        raise SetupError("The setup counts one colour of token twice.")
    purse = dict.fromkeys(METALS, 0) if given.keys() & METALS else {}
    return Tokens.from_coins(starting.coins | purse | given)


def _token(text: str) -> str:
    code = token_code(text)
    if code is None:
        raise SetupError(f"There is no token {quoted(text)}. The tokens are {listed(COLOURS)}.")
    return code


def _stack(written: list[str]) -> tuple[str, ...]:
    return tuple(map(_token, written))


def _item(game: BaseRules, text: str, where: str) -> str:
    item = text if text in game.items else game.find_item(text)
    if item is None:
        raise SetupError(f"This game has no item {quoted(text)} (in {where}). It has: {listed(game.items)}.")
    return item


def _blocks(graph: Graph, written: Mapping[str, str], players: tuple[Player, ...]) -> dict[str, str]:
    out = {player.name: player.out for player in players}
    blocks = {at: player_name(name, out) for at, name in by_station(graph, written, "blocks").items()}
    if graph.goal in blocks:
        raise SetupError(f"{graph.goal} cannot be Blocked.")
    return {at: name for at, name in blocks.items() if not out[name]}


def _outcome(written: Outcome | None, names: list[str]) -> Outcome | None:
    return written and Outcome(tuple(player_name(name, names) for name in written.winners), written.reason)
