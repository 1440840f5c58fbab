"""Building Token Stacks and taking from them."""

from collections.abc import Iterable

from games.catalogue.mornington.rules.events import Collected, Stacked
from games.catalogue.mornington.rules.tokens import COLOURS, ONE, Tokens
from games.catalogue.mornington.rules.turn import Action, Args, Turn, without


class Stacking(Action):
    name = "Token"
    title = "Stacking"
    forms = ("{colour} Token on {station}", "{colour} on {station}")
    phase = "Post"
    minutes = 10
    summary = "Starts or tops a stack at a station that your Move passed or ended at, if there is room."
    source = "archive"
    cost_note = "the token"

    def text(self, *args: str) -> str:
        token, station = args
        return f"{COLOURS[token]} Token on {station}"

    def price(self, turn: Turn, args: Args) -> Tokens:
        return ONE[args[0]]

    def candidates(self, turn: Turn) -> Iterable[Args]:
        return [(token, station) for station in turn.passed for token in COLOURS]

    def effect(self, turn: Turn, token: str, station: str) -> None:
        self.need_passed(turn, station)
        stacks, house = turn.state.stacks, turn.game.house
        stack = (*stacks.get(station, ()), token)
        if len(stack) > house.stack_height:
            raise self.refuse(f"The stack at {station} is {len(stack) - 1} high, which is the limit.")
        if station not in stacks and len(stacks) >= house.most_stacks:
            raise self.refuse(f"The map holds its limit of {len(stacks)} stacks, so you can only add to one.")
        turn.set(stacks={**stacks, station: stack})
        turn.tell(Stacked(turn.me.name, token, station, len(stack)))


class CollectingToken(Action):
    name = "Collecting Token"
    forms = ("Collecting Token from {station}", "Collect Token from {station}", "Collecting from {station}")
    phase = "Post"
    minutes = 10
    summary = "Takes the top token of a stack that your Move passed or ended at."

    def candidates(self, turn: Turn) -> Iterable[Args]:
        return [(station,) for station in turn.passed if station in turn.state.stacks]

    def effect(self, turn: Turn, station: str) -> None:
        stacks = turn.state.stacks
        if station not in stacks:
            raise self.refuse(f"There is no Token Stack at {station}.")
        self.need_passed(turn, station)
        *rest, token = stacks[station]
        turn.set(stacks={**stacks, station: tuple(rest)} if rest else without(stacks, station))
        turn.gain(ONE[token])
        turn.tell(Collected(turn.me.name, token, station))


STACKING = Stacking()
COLLECTING = CollectingToken()
