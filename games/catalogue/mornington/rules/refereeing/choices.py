"""What a player could do: Moves, other routes, and further actions. The referee checks each."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from games.catalogue.mornington.rules.actions import HOME, LV
from games.catalogue.mornington.rules.base import BaseRules
from games.catalogue.mornington.rules.move import Move
from games.catalogue.mornington.rules.refereeing.referee import begin, perform, play
from games.catalogue.mornington.rules.state import State
from games.catalogue.mornington.rules.tokens import Tokens
from games.catalogue.mornington.rules.turn import Act, Action, Order, SpecialMove, Turn
from games.engine.errors import Illegal


class Choice(Struct, frozen=True):
    act: Act
    price: Tokens
    order: Order
    """The draft with this act added."""


class Offer(Struct, frozen=True):
    """An action that may be added to a draft, with every legal choice of arguments."""

    action: Action
    when: Literal["before", "after"]
    choices: tuple[Choice, ...]


def own_moves(game: BaseRules, turn: Turn, paid: bool, to: str | None) -> Iterator[Move]:
    """Every Move of the piece that has the LV: rides from the cheapest, then Special Moves."""
    if turn.me.station is None:
        yield from (replace(move, after=(HOME(),)) for move in moves_from(game, turn, turn, to))
        return
    yield from moves_from(game, turn, turn, to)
    for action in game.actions:
        if not action.shapes_move:
            continue
        for args in action.candidates(turn):
            price = action.price(turn, args)
            if (price and not paid) or not turn.me.tokens.covers(price):
                break
            if shaped := attempt(game, turn, Act(action, args)):
                yield from moves_from(game, turn, shaped, to)


def moves_from(game: BaseRules, draft: Turn, turn: Turn, to: str | None) -> Iterator[Move]:
    """The preferred way to each station and line, for a turn that has only its Move left to choose."""
    reach, obstacles = game.reach(turn), game.obstacles(turn)
    price = turn.spent - draft.spent
    change = sum(int(act.args[0]) for act in turn.acts if act.action is LV)
    special = turn.special.name if turn.special else ""
    for station in reach.ends if to is None else reach.ends.keys() & {to}:
        try:
            game.check_landing(turn, station)
        except Illegal:
            continue
        for line in reach.ends[station]:
            if ride := reach.best(station, line, obstacles):
                yield Move(ride, turn.piece, turn.acts, price, change, special)


def distinct(moves: Iterable[Move]) -> list[Move]:
    """The first Move for each piece, station and line."""
    first: dict[tuple[str, str, str], Move] = {}
    for move in moves:
        first.setdefault((move.piece, move.ride.path[-1], move.ride.lines[-1]), move)
    return list(first.values())


def routes(game: BaseRules, state: State, move: Move) -> list[Move]:
    """Each way that the same piece and actions can reach the Move's station, the preferred one first."""
    turn = begin(game, state, move.piece, move.before)
    reach, obstacles = game.reach(turn), game.obstacles(turn)
    found = []
    for ride in reach.fitting(move.station, "", (), obstacles):
        changes, between = ride.changes, ride.path[1:-1]
        pins = [(*changes, station) for station in between if station not in changes]
        # A ride that no `via` can tell from a preferred one cannot be ordered, so it is left out.
        for pin in (changes, *pins, between):
            via = tuple(station for station in between if station in pin)
            if next(reach.fitting(ride.end, ride.line, via, obstacles)) == ride:
                found.append(replace(move, ride=ride, via=via))
                break
    return found


def offers(game: BaseRules, state: State, draft: Order) -> list[Offer]:
    actions = [action for action in game.actions if not (action is LV or isinstance(action, SpecialMove))]
    if state.me.station is None:
        return []
    early = begin(game, state, draft.piece, draft.before)
    late = play(game, state, draft) if draft.to or draft.stay else None
    if late and late.order:
        draft = late.order
    found = [_offer_before(game, early, action, draft) for action in actions if action.phase != "Post"]
    if draft.stay == "Farkle":
        found.append(_offer_before(game, early, LV, draft))
    if late and draft.stay != "Pass":
        found += [_offer_after(game, late, action, draft) for action in actions if action.phase != "Pre"]
    return [offer for offer in found if offer.choices]


def _offer_before(game: BaseRules, turn: Turn, action: Action, draft: Order) -> Offer:
    choices = []
    for args in action.candidates(turn):
        act = Act(action, args)
        order = draft.first(act)
        if attempt(game, turn, act) and (not (draft.to or draft.stay) or game.allows(turn.start, order)):
            choices.append(Choice(act, action.price(turn, args), order))
    return Offer(action, "before", tuple(choices))


def _offer_after(game: BaseRules, turn: Turn, action: Action, draft: Order) -> Offer:
    choices = []
    for args in action.candidates(turn):
        act = Act(action, args)
        if attempt(game, turn, act):
            choices.append(Choice(act, action.price(turn, args), draft.then(act)))
    return Offer(action, "after", tuple(choices))


def attempt(game: BaseRules, turn: Turn, act: Act) -> Turn | None:
    """The turn after one more act, or None if that would be illegal."""
    trial = turn.fork()
    try:
        perform(game, trial, act)
        if trial.moved:
            game.check_end(trial)
    except Illegal:
        return None
    return trial
