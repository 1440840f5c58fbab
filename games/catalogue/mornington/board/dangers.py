"""What could go wrong next turn: a rival's win, a knockout, or a Czech piece left to be Taken."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from games.catalogue.mornington.board.ways import Ways, station_of
from games.catalogue.mornington.rules import (
    FARKLE,
    Act,
    AntiMC,
    CaptureTheFlag,
    Czech,
    Game,
    HuntTheOstrich,
    Order,
    Player,
    State,
)
from games.catalogue.mornington.rules.actions import EATING, OPENING, PURCHASING, SHUNTING, WALKING
from games.catalogue.mornington.rules.house import FOOD
from games.catalogue.mornington.rules.refereeing import referee
from games.catalogue.mornington.rules.turn import COMMUTER, without
from games.catalogue.mornington.rules.variants.czech.captures import TAKING
from games.catalogue.mornington.rules.variants.czech.pieces import kind
from games.catalogue.mornington.rules.variants.czech.threats import Threats
from games.catalogue.mornington.rules.variants.flag.flags import DROPPING_FLAG, SHUNTING_FLAG
from games.catalogue.mornington.rules.variants.ostrich.hunt import OSTRICH, POUNCING
from games.engine.errors import Illegal

WORTH = {"Commuter": 0, "Inspector": 9, "Driver": 7, "Busker": 3, "Tourist": 1}
DECISIVE = (POUNCING, DROPPING_FLAG, SHUNTING_FLAG, SHUNTING)


class Danger(NamedTuple):
    """What `player` could do if it were their turn: win, or else put `victim` out."""

    player: str
    victim: str = ""

    def deed(self, reader: str = "") -> str:
        """To follow "can"."""
        return f"put {'you' if self.victim == reader else self.victim} out" if self.victim else "win"


def dangers(rules: Game, state: State, to: str | None = None) -> list[Danger]:
    """Each player's deciding turn, as things stand. With `to`, only those that would hurt that player."""
    if state.outcome:
        return []
    players = [player for player in state.players if player.station and player.name not in rules.seatless]
    rivals = [player for player in players if not (to and player.allied_with(state.player(to)))]
    found = (_worst(rules, rules.as_if_to_play(state, rival.name), to) for rival in rivals)
    return [danger for danger in found if danger]


def _worst(rules: Game, state: State, to: str | None) -> Danger | None:
    me, knockout = state.me, None
    for order in _tries(rules, state):
        try:
            after = rules.apply(state, order).state
        except Illegal:
            continue
        if after.outcome and me.name in after.outcome.winners:
            return Danger(me.name)
        for other in state.others():
            if after.player(other.name).out and not other.allied_with(me) and to in (None, other.name):
                knockout = Danger(me.name, other.name)
    return knockout


def _tries(rules: Game, state: State) -> Iterator[Order]:
    """Orders that might decide something. Not all are legal."""
    if isinstance(rules, Czech):
        yield from _checks(rules, state)
        return
    sights = _sights(rules, state)
    if not sights:
        return
    for order in (FARKLE, *_arrivals(rules, state, sights)):
        walks = [order.then(WALKING(end, "")) for end in rules.graph.walkways(order.to or _at(state.me))]
        for each in (order, *walks):
            yield from _finishes(rules, state, each)


def _arrivals(rules: Game, state: State, sights: set[str | None]) -> list[Order]:
    """The Moves that come by a sight. Of those that end alike, the first takes the least time and food."""
    ways, found = Ways(rules, state), dict[object, Order]()
    for meal in _meals(state.me):
        for move in chain.from_iterable(ways.by_piece(meal).get("", {}).values()):
            path, lines = move.ride.path, move.ride.lines
            if seen := sights.intersection((state.me.station, *path, *rules.graph.walkways(move.station))):
                found.setdefault((move.station, lines[-1], move.special, frozenset(seen)), move.order)
    return list(found.values())


def _at(player: Player) -> str:
    return player.station or ""


def _sights(rules: Game, state: State) -> set[str | None]:
    """The stations at which the player to play could decide something."""
    me = state.me
    match rules:
        case AntiMC():
            return {other.station for other in state.others() if other.station}
        case HuntTheOstrich():
            return {state.player(OSTRICH).station} - {None}
        case CaptureTheFlag():
            resting = {station for team, station in state.flags.items() if team != me.team}
            return {*resting, *([me.home] if rules.carried(me) else [])}
    can_enter = state.mc_open or rules.affords(OPENING, me.tokens)
    return {rules.graph.goal} if can_enter else set()


def _meals(player: Player) -> list[tuple[Act, ...]]:
    """What could be done first to lengthen the ride."""
    carried = [(EATING(food),) for food in FOOD if food in player.luggage]
    return [(), *carried, *((PURCHASING(food), EATING(food)) for food in FOOD if food not in player.luggage)]


def _finishes(rules: Game, state: State, order: Order) -> Iterator[Order]:
    try:
        turn = referee.play(rules, state, order)
    except Illegal:
        return
    yield order
    ends = ("", rules.graph.goal, state.me.home)
    for action in DECISIVE:
        acts = (action(*args) for args in action.candidates(turn)) if action in rules.actions else ()
        yield from (order.then(act) for act in acts if station_of(act) in ends)


def _checks(rules: Czech, state: State) -> Iterator[Order]:
    """The Moves that give check, but for the Commuter's, which seldom mate and take far longer to try."""
    me, seen = state.me, set()
    for move in rules.each_move(state, paid=False):
        if move.piece == COMMUTER or (move.piece, move.station) in seen:
            continue
        seen.add((move.piece, move.station))
        moved = _with(state, replace(me, pieces={**me.pieces, move.piece: move.station}))
        if any(Threats(rules.graph, moved, other).standing() for other in state.others()):
            yield move.order


def _with(state: State, player: Player) -> State:
    return replace(
        state, players=tuple(player if each.name == player.name else each for each in state.players)
    )


def material(player: Player) -> int:
    return sum(WORTH[kind(piece)] for piece in player.pieces)


class Attack(NamedTuple):
    attacker: str
    piece: str
    station: str
    """That of the attacking piece."""


def attacks(rules: Czech, state: State) -> dict[str, list[Attack]]:
    """By station, who could Take the piece there or has it in check."""
    board = rules.board(state)
    found: dict[str, list[Attack]] = {}
    for start, (name, piece) in board.items():
        for station in rules.controlled(state, name, piece) & board.keys():
            found.setdefault(station, []).append(Attack(name, piece, start))
    return found


def hanging(rules: Czech, state: State, name: str) -> dict[str, Attack]:
    """The player's pieces that a rival could Take for nothing, or for a lesser piece, dearest first."""
    me, attacked, price = state.player(name), attacks(rules, state), rules.list_price(TAKING)
    found = {}
    for piece in sorted(me.pieces, key=lambda code: -WORTH[kind(code)]):
        station = me.pieces[piece]
        able = [
            each for each in attacked.get(station, ()) if state.player(each.attacker).tokens.covers(price)
        ]
        if not able:
            continue
        gone = _with(state, replace(me, pieces=without(me.pieces, piece)))
        if me.tokens.covers(price) and station in rules.controlled(gone, name):
            able = [each for each in able if 0 < WORTH[kind(each.piece)] < WORTH[kind(piece)]]
        if able:
            found[piece] = able[0]
    return found
