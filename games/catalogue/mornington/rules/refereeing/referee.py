"""Plays one order: Pre actions, the Move, income and Post actions. Then passes the turn on."""

from collections.abc import Iterable

from msgspec.structs import replace

from games.catalogue.mornington.rules.actions import HOME
from games.catalogue.mornington.rules.base import BaseRules
from games.catalogue.mornington.rules.events import Earned, Jumped, Paid, Placed, Rode, Stayed
from games.catalogue.mornington.rules.reach import Reach, termini_near
from games.catalogue.mornington.rules.refereeing.refusals import no_way
from games.catalogue.mornington.rules.refereeing.triggers import fire
from games.catalogue.mornington.rules.state import State
from games.catalogue.mornington.rules.tokens import COLOURS, Tokens
from games.catalogue.mornington.rules.turn import Act, Order, Turn
from games.engine.chance import Chance
from games.engine.english import count
from games.engine.errors import Illegal
from games.engine.house import HOUSE_RULE
from network.graph import Ride


def play(game: BaseRules, state: State, order: Order) -> Turn:
    """The turn after the order's last action, with the order in its standard form. Raises Illegal."""
    order = game.tidy(state, order)
    if state.me.station is None:
        order = _as_first_turn(order)
    turn = begin(game, state, order.piece, order.before)
    if order.stay:
        _stay(game, turn, order)
        _finish(game, turn, order.after)
        turn.order = order
        return turn
    if not order.to:
        raise Illegal("The order needs a Move: a station, or Farkle to stay put.", "Turns")
    return _move(game, turn, order)


def begin(game: BaseRules, state: State, piece: str = "", before: Iterable[Act] = ()) -> Turn:
    """The turn as it stands just before its Move."""
    turn = Turn(game, state, state, piece)
    for act in before:
        perform(game, turn, act)
    return turn


def perform(game: BaseRules, turn: Turn, act: Act) -> None:
    action = act.action
    if action in game.barred:
        message, rule = game.barred[action]
        raise Illegal(game.reword(message, game.graph), rule)
    # A Czech piece's jump is its way of moving, which is neither priced nor barred.
    if action.name in game.house.barred and (turn.is_own_piece or not action.shapes_move):
        raise Illegal(f"A house rule bars {game.reword(action.title, game.graph)}.", HOUSE_RULE)
    if turn.me.station is None:
        raise Illegal("No action but [Home] goes with a first Move.", "The first Move")
    if action.phase == ("Pre" if turn.moved else "Post"):
        raise Illegal(f"{act} is a {action.phase} action.", "Turns")
    game.check_action(turn, act)
    if act in turn.acts or (not action.repeats and turn.played(action)):
        again = " for the same thing" if action.repeats else ""
        raise Illegal(
            f"{game.reword(action.notation, game.graph)} may be played only once a turn{again}.", "Turns"
        )
    turn.minutes += action.minutes
    if turn.minutes > (most := game.house.turn_minutes):
        raise Illegal(f"With {act} the actions take {turn.minutes} minutes of a turn's {most}.", "Turns")
    _pay(turn, act)
    turn.acts += (act,)
    action.effect(turn, *act.args)


def _pay(turn: Turn, act: Act) -> None:
    price, held = act.action.price(turn, act.args), turn.me.tokens
    if not price:
        return
    if not held.covers(price):
        raise Illegal(f"{act} costs {price}, and you have {_of_kind(held, price)}.", act.action.rule)
    turn.lose(price)
    turn.spent += price
    turn.tell(Paid(turn.me.name, price, str(act)))


def _of_kind(held: Tokens, price: Tokens) -> str:
    if price.bronze == price.total:
        return str(Tokens(bronze=held.bronze))
    if price.bronze:
        return str(held)
    return " and ".join(f"{held.coins[code]} {COLOURS[code]}" for code, due in price.coins.items() if due)


def _as_first_turn(order: Order) -> Order:
    if not order.to:
        return order
    if any(act.action is not HOME for act in order.acts):
        raise Illegal(
            "No action but [Home] goes with a first Move.", "The first Move", [f"{order.to} [Home]"]
        )
    return replace(order, before=(), after=(HOME(),))


def _stay(game: BaseRules, turn: Turn, order: Order) -> None:
    if order.stay == "Pass" and order.acts:
        farkle = str(replace(order, stay="Farkle"))
        raise Illegal("A Pass does nothing. To stay put and play actions, Farkle.", "Turns", [farkle])
    if turn.special:
        raise Illegal(f"{turn.special.notation} needs a station to go to.", "Special Moves")
    game.check_stay(turn, order)
    turn.moved = True
    turn.tell(Stayed(turn.me.name, order.stay))


def _move(game: BaseRules, turn: Turn, order: Order) -> Turn:
    """Take the first route that fits the whole order, or raise the error of the one that got furthest."""
    game.check_landing(turn, order.to)
    reach, obstacles = game.reach(turn), game.obstacles(turn)
    failures = []
    for ride in reach.fitting(order.to, order.line, order.via, obstacles):
        trial = turn.fork()
        try:
            game.check_move(trial, order, ride)
            _travel(game, trial, ride)
            _finish(game, trial, order.after if turn.me.station else ())
        except Illegal as error:
            failures.append((len(trial.acts), error))
        else:
            trial.order = replace(order, line=ride.line, via=_via(game, turn, reach, ride, order.via))
            return trial
    if failures:
        raise max(failures, key=lambda failure: failure[0])[1]
    raise no_way(game, turn, order)


def _via(game: BaseRules, turn: Turn, reach: Reach, ride: Ride, written: tuple[str, ...]) -> tuple[str, ...]:
    """The changes, and whichever other stations were written if the changes alone would mean another way."""
    changes = ride.changes
    if set(written) <= set(changes):
        return changes
    if next(reach.fitting(ride.end, ride.line, changes, game.obstacles(turn))) == ride:
        return changes
    return tuple(station for station in ride.path if station in changes or station in written)


def _travel(game: BaseRules, turn: Turn, ride: Ride) -> None:
    name = turn.me.name
    if turn.me.station is None:
        turn.tell(Placed(name, ride.end, ride.line))
        game.settle(turn, ride.end)
    elif ride.steps:
        ends = (*ride.changes, ride.end)
        legs = tuple((game.graph.lines[ride.lines[ride.path.index(end) - 1]].name, end) for end in ends)
        turn.tell(Rode(name, game.piece_name(turn.piece), ride.path, ride.lines, legs))
    else:
        special = turn.special.name if turn.special else "Straddle"
        turn.tell(Jumped(name, game.piece_name(turn.piece), ride.path, ride.line, special))
    game.put(turn, ride.end, ride.line)
    turn.moved, turn.ride, turn.acts_before = True, ride, len(turn.acts)
    if turn.is_own_piece and turn.special:
        turn.set_lv(0)
    elif turn.is_own_piece and ride.steps and game.pays_income(turn.state):
        _earn(game, turn, ride)


def _earn(game: BaseRules, turn: Turn, ride: Ride) -> None:
    me, start = turn.me, ride.path[0]
    by_zone = game.house.zone_income
    if income := game.house.income + by_zone.get(str(game.graph.stations[ride.end].zone), by_zone["outer"]):
        turn.gain(income)
        turn.tell(Earned(me.name, income))
    if game.house.terminus_bonus and start in game.graph.gold_termini and start not in me.termini:
        turn.gain(game.house.terminus_bonus)
        spent = termini_near(game.graph, start, game.house.terminus_spacing)
        turn.update(termini=tuple(sorted({*me.termini, *spent})))
        turn.tell(Earned(me.name, game.house.terminus_bonus, start))


def _finish(game: BaseRules, turn: Turn, after: Iterable[Act]) -> None:
    for act in after:
        perform(game, turn, act)
    game.check_end(turn)


def close(game: BaseRules, turn: Turn, chance: Chance | None) -> None:
    """Judge the turn that was played, and begin the next."""
    if game.triggers:
        fire(game, turn)
    game.end_turn(turn)
    if not turn.state.outcome:
        _advance(game, turn, chance)
        open_next(game, turn, chance)


def open_next(game: BaseRules, turn: Turn, chance: Chance | None) -> None:
    """Begin the turn of the player to play, passing over any who turn out to have none."""
    while not game.begin_turn(turn, chance) and not turn.state.outcome:
        _advance(game, turn, chance)
    # After the above, so that a mate on the very last turn still wins.
    limit = game.last_round
    if not turn.state.outcome and turn.state.round > limit:
        turn.end((), f"The game is drawn after {count(limit, 'round')}.")


def _advance(game: BaseRules, turn: Turn, chance: Chance | None) -> None:
    while True:
        mover = turn.state.mover + 1
        if mover < len(turn.state.players):
            turn.set(mover=mover)
        else:
            game.end_round(turn, chance)
            turn.set(mover=0, round=turn.state.round + 1)
        if not turn.me.out:
            return
