"""What is drawn over the diagram: a position, and perhaps the turn that led to it. Pure, and fit for JSON."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, get_args

from msgspec import Struct, json
from msgspec.structs import replace

from games.catalogue.mornington.board import contest
from games.catalogue.mornington.board.dangers import attacks
from games.catalogue.mornington.rules import CaptureTheFlag, Czech, Game, Player, State
from games.catalogue.mornington.rules.events import Jumped, Placed, Rode, Shunted, Walked
from games.catalogue.mornington.rules.local_names import line_title
from games.catalogue.mornington.rules.tokens import COLOURS
from games.catalogue.mornington.rules.turn import COMMUTER
from games.catalogue.mornington.rules.variants.czech.captures import Took
from games.catalogue.mornington.rules.variants.czech.pieces import kind, pieces_of
from games.catalogue.mornington.rules.variants.ostrich.hunt import OSTRICH, STICK
from games.engine.english import capitalised, listed
from games.engine.protocol import Event

SEAT_COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink")
PLAIN = "plain"
TrailKind = Literal["ride", "jump", "walk", "shunt", "check", "closure"]

MEANINGS = {
    "commuter": "Commuter",
    "inspector": "Inspector",
    "driver": "Driver",
    "busker": "Busker",
    "tourist": "Tourist",
    "home": "Home",
    "hq": "HQ",
    "flag": "Flag",
    "stick": "Has the Stick",
    "block": "Block",
    "closed": "Closed station",
    "stack": "Token Stack, with its height",
    "wild": "Wild station",
    "gold": "Pays you {bonus} as you set off",
    "meridian": "The Meridian, where Tourists are promoted",
    "goal": "The goal",
    "taken": "A piece was Taken",
    "ride": "Ride",
    "jump": "Jump",
    "walk": "Walk",
    "shunt": "Shunt",
    "check": "Check",
    "closure": "Closed line",
}
"""What each shape and each kind of trail stands for, in the legend's order."""


class Mark(Struct, frozen=True, omit_defaults=True):
    shape: str
    station: str
    label: str
    """What it is, in words. The station is not among them."""
    colour: str = PLAIN
    symbol: str = ""
    owner: str = ""
    """Given for pieces only."""
    badge: str = ""
    """The owner's initial, where the symbol is the piece's own."""
    carries: tuple["Mark", ...] = ()
    to_play: bool = False
    matters: bool = False
    """Whether it has a marker at the edge of the map while it is out of view."""
    threat: str = ""
    """Czech Variant: the pieces that attack it, in words."""
    reach: tuple[str, ...] = ()
    jumps: tuple[str, ...] = ()
    """Those stations of `reach` to which a Charge Tunnel leads."""


class Trail(Struct, frozen=True):
    kind: TrailKind
    path: tuple[str, ...]
    lines: tuple[str, ...]
    """The line of each hop. Empty where the trail follows no track."""
    colour: str
    label: str


class Entry(Struct, frozen=True):
    """A line of the legend."""

    shape: str
    label: str
    colour: str = PLAIN
    symbol: str = ""

    @property
    def is_trail(self) -> bool:
        return self.shape in get_args(TrailKind)


class Scene(Struct, frozen=True):
    marks: tuple[Mark, ...]
    trails: tuple[Trail, ...]
    legend: tuple[Entry, ...]
    text: tuple[str, ...]
    """All that is drawn, as sentences."""
    focus: tuple[str, ...]
    """The stations that the view must hold: where the turn happened, and what is essential to the game."""
    contest: tuple[str, ...]
    """Those that it should hold too, as far as there is room."""
    closures: tuple[Trail, ...] = ()

    @property
    def drawing(self) -> str:
        """What map.js draws, as JSON."""
        parts = {"marks": self.marks, "trails": self.trails, "focus": self.focus, "contest": self.contest}
        return json.encode(parts | {"closures": self.closures}).decode()


def scene(rules: Game, state: State, events: Iterable[Event] = (), extra: Iterable[Mark] = ()) -> Scene:
    """`state` is the position after `events`."""
    events = tuple(events)
    bare, trails = sketch(rules, state, events)
    marks = (*extra, *_in_contest(rules, state, bare))
    pieces, shut = [mark.station for mark in marks if mark.owner], closures(rules)
    happened = [event.station for event in events if isinstance(event, Placed)]
    happened += [station for trail in trails for station in trail.path] if events else []
    return Scene(
        marks=marks,
        trails=trails,
        closures=shut,
        legend=_legend(rules, state, marks, (*trails, *shut)),
        text=(
            *map(_sentence, sorted(marks, key=lambda mark: not mark.owner)),
            *(trail.label for trail in trails),
            *dict.fromkeys(trail.label for trail in shut),
        ),
        focus=tuple(dict.fromkeys((*happened, *contest.essential(rules, state)) or pieces)),
        contest=tuple(dict.fromkeys((*pieces, *contest.prizes(rules, state)))),
    )


def sketch(rules: Game, state: State, events: Sequence[Event]) -> tuple[tuple[Mark, ...], tuple[Trail, ...]]:
    """The marks and trails alone, without what the pieces could do next."""
    colours, symbols = colours_of(state), symbols_of(state)
    pieces = [mark for player in state.players for mark in _pieces(rules, state, player, colours, symbols)]
    marks = (*_places(rules, state, colours, symbols), *_takings(events), *pieces)
    return marks, (*_travels(events, colours), *_checks(rules, state))


def closures(rules: Game) -> tuple[Trail, ...]:
    """The track of each closed line."""
    graph = rules.graph
    return tuple(
        Trail(
            "closure",
            route.stops,
            (route.line,) * (len(route.stops) - 1),
            PLAIN,
            f"{capitalised(line_title(graph.lines[route.line].name))} is closed.",
        )
        for route in graph.data.routes
        if route.line in graph.closed_lines
    )


def _in_contest(rules: Game, state: State, marks: Iterable[Mark]) -> Iterator[Mark]:
    is_czech = isinstance(rules, Czech)
    attacked = attacks(rules, state) if isinstance(rules, Czech) else {}
    for mark in marks:
        if not mark.owner:
            yield replace(mark, matters=mark.shape in ("flag", "hq", "goal"))
            continue
        player = state.player(mark.owner)
        piece = next(code for code, station in pieces_of(player).items() if station == mark.station)
        reach = contest.reach_of(rules, state, player, piece)
        threat = listed([f"{each.attacker}'s {kind(each.piece)}" for each in attacked.get(mark.station, ())])
        matters = not is_czech or piece == COMMUTER or bool(threat)
        yield replace(mark, matters=matters, threat=threat, reach=reach.stations, jumps=reach.jumps)


def entry_for(state: State, player: Player) -> Entry:
    """The player's piece, as the legend and the strips show it."""
    if _is_ostrich(state, player):
        return Entry("ostrich", "The Ostrich")
    return Entry("player", player.name, colours_of(state)[player.name], symbols_of(state)[player.name])


def colours_of(state: State) -> dict[str, str]:
    """The name of each player's colour: the team's, or else the seat's."""
    return {
        player.name: (player.team or SEAT_COLOURS[seat % len(SEAT_COLOURS)]).lower()
        if not _is_ostrich(state, player)
        else PLAIN
        for seat, player in enumerate(state.players)
    }


def symbols_of(state: State) -> dict[str, str]:
    """Each player's initial, or those of their first and last words. No two players have the same."""
    symbols: dict[str, str] = {}
    for seat, name in enumerate(state.names, 1):
        words = re.findall(r"[^\W_]+", name) or [str(seat)]
        first, last = (word[0].upper()[0] for word in (words[0], words[-1]))
        usual = first + last if len(words) > 1 else first
        tries = (usual, *(first + letter for letter in "".join(words)[1:]), f"{first}{seat}", f"#{seat}")
        symbols[name] = next(symbol for symbol in tries if symbol not in symbols.values())
    return symbols


def _is_ostrich(state: State, player: Player) -> bool:
    """Only in the hunt, since elsewhere a player may have that name."""
    return player.name == OSTRICH and any(STICK in other.luggage for other in state.players)


def _pieces(
    rules: Game, state: State, player: Player, colours: dict[str, str], symbols: dict[str, str]
) -> Iterator[Mark]:
    name, colour, symbol = player.name, colours[player.name], symbols[player.name]
    if isinstance(rules, Czech):
        for code, station in pieces_of(player).items():
            piece = kind(code)
            label = f"{name}'s {piece}"
            yield Mark(piece.lower(), station, label, colour, piece[0], owner=name, badge=symbol)
    elif player.station:
        bird, line = _is_ostrich(state, player), rules.graph.lines[player.line or ""].name
        yield Mark(
            "ostrich" if bird else "player",
            player.station,
            f"{'The Ostrich' if bird else name} ({line}, Line Velocity {player.lv})",
            colour,
            "" if bird else symbol,
            owner=name,
            carries=tuple(_carried(rules, player, player.station)),
            to_play=player is state.me and not state.outcome,
        )


def _carried(rules: Game, player: Player, station: str) -> Iterator[Mark]:
    if STICK in player.luggage:
        yield Mark("stick", station, "the Stick")
    for team in rules.carried(player) if isinstance(rules, CaptureTheFlag) else ():
        yield Mark("flag", station, f"the {team} Flag", team.lower(), team[0])


def _places(rules: Game, state: State, colours: dict[str, str], symbols: dict[str, str]) -> Iterator[Mark]:
    if isinstance(rules, CaptureTheFlag):
        for team, station in rules.hqs(state).items():
            yield Mark("hq", station, f"The {team} team's HQ", team.lower(), team[0])
    else:
        for player in state.players:
            if player.home:
                name = player.name
                yield Mark("home", player.home, f"{name}'s Home", colours[name], symbols[name])
    if rules.graph.goal in contest.prizes(rules, state):
        yield Mark("goal", rules.graph.goal, "The goal")
    if isinstance(rules, Czech):
        yield Mark("meridian", rules.graph.meridian, "The Meridian", symbol="M")
    for station in sorted(rules.graph.closed):
        yield Mark("closed", station, "Closed")
    for station in rules.wild_stations(state):
        yield Mark("wild", station, "A Wild station", symbol="W")
    for station, stack in sorted(state.stacks.items()):
        tokens = ", ".join(COLOURS[code] for code in reversed(stack))
        yield Mark("stack", station, f"A Token Stack (from the top: {tokens})", symbol=str(len(stack)))
    for station, name in sorted(state.blocks.items()):
        yield Mark("block", station, f"{name}'s Block", colours[name])
    for team, station in sorted(state.flags.items()):
        yield Mark("flag", station, f"The {team} Flag", team.lower(), team[0])


def _takings(events: Iterable[Event]) -> Iterator[Mark]:
    for event in events:
        if isinstance(event, Took):
            yield Mark("taken", event.station, f"{event.victim}'s Taken {kind(event.piece)}")


def _travels(events: Iterable[Event], colours: dict[str, str]) -> Iterator[Trail]:
    for event in events:
        match event:
            case Rode():
                yield Trail("ride", event.path, event.lines, colours[event.player], event.describe())
            case Jumped():
                yield Trail("jump", event.path, (), colours[event.player], event.describe())
            case Walked():
                yield Trail("walk", event.path, (), colours[event.player], event.describe())
            case Shunted():
                colour = colours.get(event.target, PLAIN)
                yield Trail("shunt", event.path, event.lines, colour, event.describe())


def _checks(rules: Game, state: State) -> Iterator[Trail]:
    for check in rules.checks(state) if isinstance(rules, Czech) else ():
        yield Trail("check", check.path, () if check.jump else check.lines, "red", check.describe())


def _sentence(mark: Mark) -> str:
    if mark.shape == "closed":
        return f"{mark.station} is closed."
    load = " and ".join(thing.label for thing in mark.carries)
    carrying = f", carrying {load}" if load else ""
    return (
        f"{mark.label} is at {mark.station}{carrying}{f', attacked by {mark.threat}' if mark.threat else ''}."
    )


def _legend(
    rules: Game, state: State, marks: tuple[Mark, ...], trails: tuple[Trail, ...]
) -> tuple[Entry, ...]:
    players = [entry_for(state, player) for player in state.players if not player.out]
    drawn = {each.shape: each for mark in marks for each in (mark, *mark.carries)}
    letters = {shape: mark.symbol for shape, mark in drawn.items() if shape not in ("home", "hq", "flag")}
    shown = drawn.keys() | {trail.kind for trail in trails}
    things = [
        Entry(key, words.format(bonus=rules.house.terminus_bonus), symbol=letters.get(key, ""))
        for key, words in MEANINGS.items()
        if key in shown
    ]
    return (*players, *things)
