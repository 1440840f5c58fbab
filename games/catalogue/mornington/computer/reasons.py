"""Why an order is good. Each reason is a fact about the turn, and the first that holds is given."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from games.catalogue.mornington.rules import AntiMC, CaptureTheFlag, Czech, Game, Player, State, Tokens
from games.catalogue.mornington.rules.actions import OPENING
from games.catalogue.mornington.rules.events import (
    Blocked,
    Earned,
    Gave,
    Looted,
    Placed,
    Shunted,
    Stacked,
    WentOut,
)
from games.catalogue.mornington.rules.variants.czech.captures import Promoted, Took
from games.catalogue.mornington.rules.variants.czech.pieces import TOURIST, kind, pieces_of
from games.catalogue.mornington.rules.variants.flag.flags import FlagCollected
from games.catalogue.mornington.rules.variants.ostrich.hunt import (
    KNEECAPS,
    OSTRICH,
    STICK,
    Pecked,
    StickClaimed,
)
from games.engine.english import count, listed
from games.engine.protocol import Event, Rules

E = TypeVar("E", bound=Event)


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
    return next(chain(_decisive(turn), _preparations(turn), REASONS[rules.info.slug](turn), _ordinary(turn)))


def _decisive(turn: Preview) -> Iterator[str]:
    if turn.after.outcome and turn.was.name in turn.after.outcome.winners:
        yield "It wins the game."
    if turn.now.out or (turn.after.outcome and turn.after.outcome.winners):
        yield "It is legal, but it loses the game."
    if gone := [event.player for event in turn.each(WentOut)]:
        yield f"It puts {listed(gone)} out of the game."


def _attacks(turn: Preview) -> Iterator[str]:
    for shunt in turn.each(Shunted):
        stop = ", where they must start again from a standstill" if shunt.target in turn.after.names else ""
        yield f"It shunts {shunt.target} to {shunt.path[-1]}{stop}."
    for block in turn.each(Blocked):
        yield f"The Block stops anyone from riding to or through {block.station} until your next turn."


def _preparations(turn: Preview) -> Iterator[str]:
    for stack in turn.each(Stacked):
        if stack.station == turn.now.station:
            hops = count(stack.height, "hop")
            yield f"It builds a stack at {stack.station}, from which a Straddle jumps {hops} at any speed."
    if KNEECAPS in turn.now.wearing and KNEECAPS not in turn.was.wearing:
        yield "In Kneecaps you cannot be pecked, so the Ostrich cannot stop a Pounce that way."


def _ordinary(turn: Preview) -> Iterator[str]:
    yield from _attacks(turn)
    for placed in turn.each(Placed):
        lines = count(len(turn.game.graph.lines_at(placed.station)), "line")
        yield f"It starts you at {placed.station}, with {lines} to leave by."
    if earned := sum((event.tokens for event in turn.each(Earned)), Tokens()):
        yield f"It earns {earned}, and leaves a Line Velocity of {turn.now.lv} for next turn."
    yield f"It leaves you at {turn.now.station} with {count(turn.now.tokens.total, 'token')}."


def _gold(turn: Preview) -> Iterator[str]:
    graph, now, bonus = turn.game.graph, turn.now, turn.game.house.terminus_bonus
    fresh = sorted(graph.gold_termini - set(now.termini), key=lambda end: (turn.hops(end), end))
    if now.station in fresh:
        yield f"{now.station} is a terminus, so riding from it next turn earns you {bonus}."
    for earned in turn.each(Earned):
        if earned.terminus:
            yield f"Setting off from {earned.terminus} earns you {earned.tokens}."
    for end in filter(turn.nears, fresh[:3]):
        yield f"It brings you within {count(turn.hops(end), 'hop')} of {end}, a terminus that pays {bonus}."


def _race(turn: Preview) -> Iterator[str]:
    goal = turn.game.graph.goal
    price = Tokens() if turn.after.mc_open else turn.game.list_price(OPENING)
    ready = [rival.name for rival in turn.rivals() if rival.tokens.covers(price)]
    for loot in turn.each(Looted):
        if loot.thing == "Go":
            yield f"It shunts {loot.victim} and takes a Gold from them."
    for block in turn.each(Blocked) if ready else ():
        yield f"{listed(ready)} can afford to enter {goal}, and the Block shuts the way by {block.station}."
    yield from _attacks(turn)
    if turn.now.tokens.covers(price):
        able = f"{goal} is open" if turn.after.mc_open else f"You can afford to open {goal}"
        yield f"{able}, and this leaves you {count(turn.hops(goal), 'hop')} from it."
    yield from _gold(turn)


def _survival(turn: Preview) -> Iterator[str]:
    game, goal = turn.game, turn.game.graph.goal
    assert isinstance(game, AntiMC)
    yield from _attacks(turn)
    away, first = count(turn.hops(goal), "hop"), game.table.options["penalty_fares"]
    if (fare := game.fare(turn.before, turn.now.station or goal)) is not None:
        yield f"At {away} from {goal} the fare is {fare}, which leaves you {turn.now.tokens.total}."
    if first and (turn.nears(goal) or not turn.was.station) and turn.now.station not in game.graph.termini:
        yield f"It puts you {away} from {goal}, and fares from round {first} fall as you near it."
    if not first or turn.before.round + 1 < first:
        yield from _gold(turn)


def _flags(turn: Preview) -> Iterator[str]:
    game, now = turn.game, turn.now
    assert isinstance(game, CaptureTheFlag)
    for loot in turn.each(Looted):
        if loot.thing.startswith("Flag"):
            yield f"It shunts {loot.victim} and takes the Flag from them."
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
        away = count(turn.hops(bird), "hop")
        yield f"It leaves you {away} from the Ostrich, with a Line Velocity of {turn.now.lv} for the chase."


def _steering(turn: Preview) -> Iterator[str]:
    for peck in turn.each(Pecked):
        yield f"The Ostrich pecks {peck.player}, who then cannot Pounce next turn."
    hunters = [(turn.hops(p.station), p.name) for p in turn.rivals() if p.station and STICK not in p.luggage]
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
