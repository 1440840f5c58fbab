"""Blocking, Shunting and Looting."""

from collections.abc import Iterable

from games.catalogue.mornington.rules.events import Blocked, Looted, Shunted
from games.catalogue.mornington.rules.tokens import COLOURS, ONE
from games.catalogue.mornington.rules.turn import Action, Args, Source, Turn, without
from games.catalogue.mornington.rules.wording import fill
from games.engine.english import count, listed
from network.graph import Ride


class Blocking(Action):
    name = "Blocking"
    forms = ("Blocking {station}", "Block {station}")
    phase = "Post"
    minutes = 20
    summary = (
        "Until your next turn, nobody may ride or walk to the station or through it. "
        "Not Mornington Crescent, a Home or an occupied station."
    )
    aggressive = True

    def candidates(self, turn: Turn) -> Iterable[Args]:
        return [(station,) for station in turn.game.graph.stations]

    def effect(self, turn: Turn, station: str) -> None:
        if station == turn.game.graph.goal:
            raise self.refuse(f"{station} cannot be Blocked, but the stations beside it can.")
        for player in turn.state.players:
            if station == player.home:
                raise self.refuse(f"{station} is {player.name}'s Home, so it cannot be Blocked.")
            if station == player.station or station in player.pieces.values():
                raise self.refuse(f"{station} is occupied by {player.name}, so it cannot be Blocked.")
        turn.set(blocks={**turn.state.blocks, station: turn.me.name})
        turn.tell(Blocked(turn.me.name, station))


class Shunt(Action):
    """What all Shunting shares. The last two arguments are a station and a line, which may be empty."""

    name = "Shunting"
    phase = "Post"
    minutes = 20
    rule = "Shunting"
    source: Source = "archive"
    aggressive = True

    def text(self, *args: str) -> str:
        *target, station, line = args
        return fill(self.forms[0], (*target, f"{station} ({line})" if line else station))

    def targets(self, turn: Turn, station: str) -> Iterable[Args]:
        """The arguments that name each target of this kind at the station."""
        raise NotImplementedError

    def candidates(self, turn: Turn) -> Iterable[Args]:
        if turn.ride is None or not (targets := list(self.targets(turn, turn.ride.end))):
            return []
        ends = dict.fromkeys((way.end, way.line) for way in turn.game.graph.shunts(turn.ride.end, turn.me.lv))
        return [(*target, *end) for target in targets for end in ends]

    def push(self, turn: Turn, target: str, start: str | None, station: str, line: str) -> Ride:
        """Check what every shunt needs, and return the target's way."""
        ride = turn.ride
        if ride is None or not ride.steps or ride.end != start:
            where = f", at {start}" if start else ""
            raise self.refuse(f"To shunt {target} you must end a ride at the same station{where}.")
        ways = turn.game.graph.shunts(ride.end, turn.me.lv)
        fitting = [way for way in ways if way.end == station and line in ("", way.line)]
        if not fitting:
            ends = listed(dict.fromkeys(f"{way.end} ({way.line})" for way in ways), "or") or "no station"
            raise self.refuse(f"At your LV a shunt goes {count(turn.me.lv, 'hop')} from {start}, to {ends}.")
        if station == turn.game.graph.goal and not self.may_reach_goal(turn):
            raise self.refuse(f"You may not shunt {target} on to {station}.")
        way = min(fitting, key=turn.game.graph.preference)
        turn.tell(Shunted(turn.me.name, target, way.path, way.lines))
        turn.set_lv(0)
        return way

    def may_reach_goal(self, turn: Turn) -> bool:
        return False


class ShuntingPlayer(Shunt):
    forms = ("Shunting {player} to {stop}", "Shunt {player} to {stop}")
    summary = (
        "After a ride that ends at a player's station and on their line, sends them as many hops as your LV "
        "along one line. You both drop to LV 0."
    )

    def targets(self, turn: Turn, station: str) -> Iterable[Args]:
        return [(player.name,) for player in turn.state.others() if player.station == station]

    def may_reach_goal(self, turn: Turn) -> bool:
        return turn.game.shunts_to_goal

    def effect(self, turn: Turn, name: str, station: str, line: str) -> None:
        target = turn.state.player(name)
        if name == turn.me.name:
            raise self.refuse("You cannot shunt yourself.")
        if turn.ride and turn.ride.end == target.station and turn.ride.line != target.line:
            raise self.refuse(f"To shunt {name} you must arrive on their line, {target.line}.")
        way = self.push(turn, name, target.station, station, line)
        turn.update(name, station=way.end, line=way.line)
        turn.set_lv(0, name)
        turn.shunted = name


class ShuntingStack(Shunt):
    forms = tuple(
        f"{verb} {stack} to {{stop}}"
        for verb in ("Shunting", "Shunt")
        for stack in ("Stack", "Token Stack", "the Stack", "the Token Stack")
    )
    summary = (
        "After a ride that ends at a Token Stack, sends it as many hops as your LV on one line, "
        "never on to another stack. You drop to LV 0."
    )

    def targets(self, turn: Turn, station: str) -> Iterable[Args]:
        return [()] if station in turn.state.stacks else []

    def effect(self, turn: Turn, station: str, line: str) -> None:
        stacks = turn.state.stacks
        start = turn.ride.end if turn.ride and turn.ride.end in stacks else None
        way = self.push(turn, "the Token Stack", start, station, line)
        if station in stacks and station != start:
            raise self.refuse(f"There is a stack at {station} already.")
        turn.set(stacks={**without(stacks, way.path[0]), station: stacks[way.path[0]]})


class Looting(Action):
    name = "Looting"
    forms = ("Looting {thing}", "Loot {thing}")
    phase = "Post"
    summary = "Takes one token or unworn item from an opponent whom you have just shunted."
    source = "archive"

    def text(self, *args: str) -> str:
        (thing,) = args
        return f"Looting {COLOURS[thing]} Token" if thing in COLOURS else f"Looting {thing}"

    def candidates(self, turn: Turn) -> Iterable[Args]:
        if turn.shunted is None:
            return []
        return [(thing,) for thing in dict.fromkeys((*turn.state.player(turn.shunted).luggage, *COLOURS))]

    def effect(self, turn: Turn, thing: str) -> None:
        if turn.shunted is None:
            raise self.refuse("Looting must follow the Shunting of a player.")
        victim = turn.state.player(turn.shunted)
        if victim.allied_with(turn.me):
            raise self.refuse(f"{victim.name} is your team-mate, so cannot be looted.")
        if thing in victim.luggage:
            turn.hand_over(thing, victim.name, turn.me.name)
        elif thing in ONE and victim.tokens.covers(ONE[thing]):
            turn.lose(ONE[thing], victim.name)
            turn.gain(ONE[thing])
        else:
            has = ", ".join((*dict.fromkeys(victim.luggage), str(victim.tokens)))
            raise self.refuse(f"You can loot only a token or an unworn item that {victim.name} has: {has}.")
        turn.tell(Looted(turn.me.name, victim.name, thing))


BLOCKING = Blocking()
SHUNTING = ShuntingPlayer()
SHUNTING_STACK = ShuntingStack()
LOOTING = Looting()
