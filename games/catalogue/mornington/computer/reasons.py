"""Why an order is good. Each reason is a fact about the turn, and the first that holds is given."""

import math
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from games.catalogue.mornington.computer import PLAYERS
from games.catalogue.mornington.computer.search import Search
from games.catalogue.mornington.rules import (
    AntiMC,
    CaptureTheFlag,
    Czech,
    Game,
    Mornington,
    Player,
    State,
    Tokens,
)
from games.catalogue.mornington.rules.actions import OPENING, STRADDLE
from games.catalogue.mornington.rules.events import (
    Blocked,
    Collected,
    Earned,
    Gave,
    Looted,
    Placed,
    Shunted,
    Stacked,
    Stayed,
    WentOut,
)
from games.catalogue.mornington.rules.tokens import COLOURS
from games.catalogue.mornington.rules.turn import without
from games.catalogue.mornington.rules.variants.czech.captures import Promoted, Took
from games.catalogue.mornington.rules.variants.czech.pieces import TOURIST, kind, pieces_of
from games.catalogue.mornington.rules.variants.flag.flags import FlagCollected, flag
from games.catalogue.mornington.rules.variants.ostrich.hunt import (
    KNEECAPS,
    OSTRICH,
    STICK,
    Pecked,
    StickClaimed,
)
from games.engine.chance import Chance
from games.engine.english import count, listed
from games.engine.protocol import Event, Rules

E = TypeVar("E", bound=Event)
THREATS = {
    "mornington": "win",
    "anti-mc": "shunt you out of the game",
    "flag": "bring a Flag home",
    "ostrich": "catch the Ostrich",
}
"""What a rival could do by one of the rides that the game's computer counts as a threat."""


class Preview(NamedTuple):
    game: Game
    before: State
    after: State
    events: tuple[Event, ...]

    @property
    def was(self) -> Player:
        return self.before.me

    @property
    def now(self) -> Player:
        return self.after.player(self.was.name)

    def each(self, wanted: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, wanted)]

    def rivals(self) -> list[Player]:
        return [p for p in self.after.players if p.station and not p.allied_with(self.was)]

    def hops(self, target: str) -> int:
        return self.game.graph.hops(target, self.now.station or target)

    def nears(self, target: str) -> bool:
        return self.hops(target) < self.game.graph.hops(target, self.was.station or target)


def reason(rules: Rules[Any], state: State, actor: str, order: str) -> str:
    assert isinstance(rules, Game)
    step = rules.apply(state, rules.parse(state, order))
    turn = Preview(rules, state, step.state, step.events)
    return next(chain(_decisive(turn), _defences(turn), REASONS[rules.info.slug](turn), _ordinary(turn)))


def named(name: str) -> str:
    return "the Ostrich" if name == OSTRICH else name


def _decisive(turn: Preview) -> Iterator[str]:
    if turn.after.outcome and turn.was.name in turn.after.outcome.winners:
        yield "It wins the game."
    if turn.now.out:
        cause = next(event.reason for event in turn.each(WentOut) if event.player == turn.was.name)
        yield f"It is legal, but it puts you out: {cause}."
    if turn.after.outcome and turn.after.outcome.winners:
        yield "It is legal, but it loses the game."
    if gone := [event.player for event in turn.each(WentOut)]:
        yield f"It puts {listed(gone)} out of the game."


def _defences(turn: Preview) -> Iterator[str]:
    for block in turn.each(Blocked):
        search = PLAYERS[turn.game.info.slug].style.rival(turn.game, turn.before, Chance("reason"))
        for ride in search.threats(_unblocked(turn.after, block)) if isinstance(search, Search) else ():
            if block.station in ride.path[1:]:
                names = listed([rival.name for rival in turn.rivals() if rival.station == ride.path[0]], "or")
                threat = f"{names} could {THREATS[turn.game.info.slug]} next turn"
                yield f"{threat} by way of {block.station}, and the Block shuts that way."


def _unblocked(state: State, block: Blocked) -> State:
    return replace(state, blocks=without(state.blocks, block.station))


def _attacks(turn: Preview) -> Iterator[str]:
    for shunt in turn.each(Shunted):
        push = f"It shunts {named(shunt.target)} to {shunt.path[-1]}"
        for loot in turn.each(Looted):
            things = {code: f"a {colour} Token" for code, colour in COLOURS.items()}
            things |= {flag(team): f"the {team} Flag" for team in turn.game.teams}
            thing = things.get(loot.thing, f"the {loot.thing}")
            yield f"{push}, stops them dead, and takes {thing} from them."
        yield f"{push}, and stops them dead." if shunt.target in turn.after.names else f"{push}."
    yield from _preparations(turn)
    for block in turn.each(Blocked):
        yield from _hindrance(turn, block)
        yield f"The Block stops anyone from riding to or through {block.station} until your next turn."


def _hindrance(turn: Preview, block: Blocked) -> Iterator[str]:
    """Whom the Block costs the largest share of their free Moves."""

    def reach(state: State, name: str) -> int:
        return len(
            {move.station for move in turn.game.moves(turn.game.as_if_to_play(state, name), paid=False)}
        )

    unblocked, names = _unblocked(turn.after, block), [rival.name for rival in turn.rivals()]
    reaches = [(reach(turn.after, name), reach(unblocked, name), name) for name in names]
    for left, had, name in sorted(reaches, key=lambda each: each[0] / (each[1] or 1)):
        if left < had:
            paying = turn.game.graph.gold_termini - set(turn.after.player(name).termini)
            bonus = turn.game.house.terminus_bonus
            if block.station in paying and bonus and isinstance(turn.game, Mornington):
                yield f"The Block keeps {name} from {block.station}, a terminus that would pay them {bonus}."
            free = f"{left} of the {count(had, 'station')} that they could otherwise reach for nothing"
            yield f"The Block on {block.station} leaves {named(name)} {free}."


def _preparations(turn: Preview) -> Iterator[str]:
    for stack in turn.each(Stacked):
        if stack.station == turn.now.station and STRADDLE in turn.game.actions:
            hops, goal = count(stack.height, "hop"), turn.game.graph.goal
            if turn.hops(goal) == stack.height and isinstance(turn.game, Mornington):
                yield f"From this stack a Straddle reaches {goal} at any speed, past any Block."
            yield f"It builds a stack at {stack.station}, from which a Straddle jumps {hops} at any speed."
    if KNEECAPS in turn.now.wearing and KNEECAPS not in turn.was.wearing:
        yield "In Kneecaps you cannot be pecked, so the Ostrich cannot stop a Pounce that way."
    for taken in turn.each(Collected):
        yield f"It picks up a {COLOURS[taken.token]} Token from the stack at {taken.station}."


def _ordinary(turn: Preview) -> Iterator[str]:
    yield from _attacks(turn)
    for placed in turn.each(Placed):
        lines = count(len(turn.game.graph.lines_at(placed.station)), "line")
        yield f"It starts you at {placed.station}, with {lines} to leave by."
    if earned := sum((event.tokens for event in turn.each(Earned)), Tokens()):
        yield f"It earns {earned}, and leaves a Line Velocity of {turn.now.lv} for next turn."
    if turn.each(Stayed) and turn.now.lv != turn.was.lv:
        yield f"It waits at {turn.now.station}, and sets a Line Velocity of {turn.now.lv} for next turn."
    yield f"It leaves you at {turn.now.station} with {count(turn.now.tokens.total, 'token')}."


def _gold(turn: Preview, rides_left: float = math.inf) -> Iterator[str]:
    """`rides_left` is how many later turns will still earn anything."""
    graph, now, bonus = turn.game.graph, turn.now, turn.game.house.terminus_bonus
    if not bonus:
        return
    fresh = sorted(graph.gold_termini - set(now.termini), key=lambda end: (turn.hops(end), end))
    if now.station in fresh and rides_left > 0:
        yield f"{now.station} is a terminus, so riding from it next turn earns you {bonus}."
    for earned in turn.each(Earned):
        if earned.terminus:
            yield f"Setting off from {earned.terminus} earns you {earned.tokens}."
    for end in filter(turn.nears, fresh[:3] if rides_left > 1 else ()):
        yield f"It brings you within {count(turn.hops(end), 'hop')} of {end}, a terminus that pays {bonus}."


def _race(turn: Preview) -> Iterator[str]:
    goal = turn.game.graph.goal
    yield from _attacks(turn)
    if turn.after.mc_open or turn.game.affords(OPENING, turn.now.tokens):
        able = f"{goal} is open" if turn.after.mc_open else f"You can afford to open {goal}"
        away = count(turn.hops(goal), "hop")
        yield f"{able}, and this leaves you {away} from it with a Line Velocity of {turn.now.lv}."
    yield from _gold(turn)


def _survival(turn: Preview) -> Iterator[str]:
    game, goal = turn.game, turn.game.graph.goal
    assert isinstance(game, AntiMC)
    yield from _attacks(turn)
    away, first = count(turn.hops(goal), "hop"), game.first_fare
    if (fare := game.fare(turn.before, turn.now.station or goal)) is not None:
        yield f"At {away} from {goal} the fare is {fare}, which leaves you {turn.now.tokens.total}."
    yield from _gold(turn, first - turn.before.round - 1 if first else math.inf)
    if first and (turn.nears(goal) or not turn.was.station):
        yield f"It puts you {away} from {goal}, and fares from round {first} fall as you near it."


def _flags(turn: Preview) -> Iterator[str]:
    game, now = turn.game, turn.now
    assert isinstance(game, CaptureTheFlag)
    for taken in turn.each(FlagCollected):
        why = (
            "so that no rival can collect it"
            if taken.team == now.team
            else f"which you must carry to {now.home}"
        )
        yield f"It picks up the {taken.team} Flag, {why}."
    yield from _attacks(turn)
    for team in game.carried(now):
        if team != now.team and now.home:
            yield f"It leaves the {team} Flag {count(turn.hops(now.home), 'hop')} from your HQ at {now.home}."
    for team, at in sorted(turn.after.flags.items(), key=lambda entry: (turn.hops(entry[1]), entry[0])):
        if team != now.team and (turn.nears(at) or not turn.was.station):
            yield f"It puts you {count(turn.hops(at), 'hop')} from the {team} Flag at {at}."
    for rival in turn.rivals():
        if game.carried(rival) and turn.nears(rival.station or ""):
            yield f"It closes on {rival.name}, who carries a Flag."


def _hunt(turn: Preview) -> Iterator[str]:
    if turn.was.name == OSTRICH:
        yield from _steering(turn)
    for gift in turn.each(Gave):
        if gift.item == STICK:
            yield f"It hands the Stick to {gift.to}, since you cannot Pounce while you carry it."
    for claim in turn.each(StickClaimed):
        yield f"It takes the Stick from {claim.previous}, so that you steer the Ostrich."
    yield from _attacks(turn)
    if bird := turn.after.player(OSTRICH).station:
        away = f"{count(turn.hops(bird), 'hop')} from" if turn.hops(bird) else "at the same station as"
        yield f"It leaves you {away} the Ostrich, with a Line Velocity of {turn.now.lv} for the chase."


def _steering(turn: Preview) -> Iterator[str]:
    for peck in turn.each(Pecked):
        yield f"The Ostrich pecks {peck.player}, who then cannot Pounce next turn."
    hunters = [(turn.hops(p.station), p.name) for p in turn.rivals() if p.station and STICK not in p.luggage]
    yield from _attacks(turn)
    for hops, name in sorted(hunters):
        yield f"It leaves the Ostrich {count(hops, 'hop')} from the nearest hunter, {name}."


def _chess(turn: Preview) -> Iterator[str]:
    game, name = turn.game, turn.was.name
    assert isinstance(game, Czech)
    for took in turn.each(Took):
        yield f"It takes {took.victim}'s {kind(took.piece)}."
    for promoted in turn.each(Promoted):
        yield f"It promotes your Tourist to {kind(promoted.piece)}."
    if game.checks(turn.before, name):
        yield "It gets your Commuter out of check."
    for check in game.checks(turn.after):
        if check.attacker == name:
            yield f"It puts {check.player}'s Commuter in check."
    for piece, start in pieces_of(turn.was).items():
        if pieces_of(turn.now).get(piece, start) != start:
            yield from _piece_move(turn, game, piece)


def _piece_move(turn: Preview, game: Czech, piece: str) -> Iterator[str]:
    start, end, name = pieces_of(turn.was)[piece], pieces_of(turn.now)[piece], kind(piece)
    for rival in turn.rivals():
        attacked = game.controlled(turn.before, rival.name), game.controlled(turn.after, rival.name)
        if start in attacked[0] and end not in attacked[1]:
            yield f"It moves your {name} out of {rival.name}'s reach."
    reach = game.controlled(turn.after, turn.was.name, piece)
    for rival in turn.rivals():
        if targets := [kind(code) for code, at in rival.pieces.items() if at in reach]:
            yield f"From {end} your {name} attacks {rival.name}'s {listed(dict.fromkeys(targets))}."
    meridian = game.graph.meridian
    away = game.graph.hops_from(meridian)
    if name == TOURIST and 0 < away[end] < away[start]:
        yield f"It brings your Tourist within {count(away[end], 'hop')} of promotion at {meridian}."
    if not turn.each(Earned):
        yield f"From {end} your {name} controls {count(len(reach), 'station')}."


REASONS: dict[str, Callable[[Preview], Iterator[str]]] = {
    "mornington": _race,
    "anti-mc": _survival,
    "czech": _chess,
    "flag": _flags,
    "ostrich": _hunt,
}
