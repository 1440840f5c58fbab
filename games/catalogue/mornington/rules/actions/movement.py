"""Actions that shape the Move or go on from it."""

from collections.abc import Iterable

from games.catalogue.mornington.rules.events import Opened, Walked
from games.catalogue.mornington.rules.house import TOP_LV
from games.catalogue.mornington.rules.reach import at_hops
from games.catalogue.mornington.rules.tokens import Tokens
from games.catalogue.mornington.rules.turn import Action, ActionRules, Args, SpecialMove, Turn
from games.engine.english import listed
from games.engine.errors import Illegal
from games.engine.house import HOUSE_RULE


def change_lv(turn: Turn, change: int) -> None:
    lv, top = turn.me.lv, turn.game.house.top_lv
    if turn.special:
        raise Illegal("LV cannot be changed in the turn of a Special Move.", "Special Moves")
    if not 0 <= lv + change <= top:
        raise Illegal(f"LV runs from 0 to {top}, and yours is {lv}.", "Riding")
    turn.set_lv(lv + change)


class ChangingLV(Action):
    name = "LV"
    forms = ("LV{change}",)
    phase = "Pre"
    summary = "Changes your Line Velocity before the Move. The new LV carries over to later turns."
    rule = "Riding"
    source = "archive"
    shapes_move = essential = True
    title = "an LV change"

    @property
    def notation(self) -> str:
        return "[LV+n], [LV-n]"

    def describe_cost(self, game: ActionRules) -> str:
        return f"the first point is free, then {game.house.lv_point} each"

    def price(self, turn: Turn, args: Args) -> Tokens:
        return turn.game.house.lv_point * max(abs(int(args[0])) - 1, 0)

    def candidates(self, turn: Turn) -> Iterable[Args]:
        """The cheapest first."""
        lv = turn.me.lv
        changes = (change for size in range(1, TOP_LV + 1) for change in (size, -size))
        return ((f"{change:+}",) for change in changes if 0 < lv + change <= turn.game.house.top_lv)

    def effect(self, turn: Turn, change: str) -> None:
        change_lv(turn, int(change))


class GoingHome(SpecialMove):
    name = "Home"
    title = "Going Home"
    forms = ("Home", "Going Home")
    summary = "Jumps to your Home from anywhere else. As a first Move it declares your Home."
    source = "archive"

    def destinations(self, turn: Turn) -> tuple[str, ...]:
        home = turn.me.home
        if home is None or home == turn.here:
            raise self.refuse("You are at Home already." if home else "You have no Home.")
        return (home,)


class GoingWild(SpecialMove):
    name = "Wild"
    title = "Going Wild"
    forms = ("Wild", "Going Wild")
    summary = "Jumps to one of the three Wild stations."
    source = "archive"

    def destinations(self, turn: Turn) -> tuple[str, ...]:
        return tuple(station for station in turn.state.wild if station != turn.here)


class ChargeTunnel(SpecialMove):
    name = "Charge Tunnel"
    forms = ("Charge Tunnel", "Charge Tunnelling", "Charge Tunneling")
    summary = "Jumps to any other station with the same Current as yours."

    def destinations(self, turn: Turn) -> tuple[str, ...]:
        return turn.game.graph.same_current(turn.game.origin(turn))


class Straddle(SpecialMove):
    name = "Straddle"
    forms = ("Straddle", "Straddling")
    summary = (
        "From a Token Stack, jumps to a station whose shortest way is as many hops as the stack is high."
    )

    def destinations(self, turn: Turn) -> tuple[str, ...]:
        start, height = turn.game.origin(turn), turn.game.straddle_height(turn)
        if not height:
            raise self.refuse(f"A Straddle starts from a Token Stack, and there is none at {start}.")
        return at_hops(turn.game.graph, start, height)


class OpeningMC(Action):
    name = "Opening MC"
    forms = ("Opening MC", "Opening Mornington Crescent", "Open MC", "Opening {goal}")
    phase = "Pre"
    minutes = 20
    summary = "Opens Mornington Crescent, to everyone and for good."
    source = "archive"

    def text(self, *args: str) -> str:
        return f"Opening {args[0]}" if args else self.name

    def candidates(self, turn: Turn) -> Iterable[Args]:
        return [turn.game.opening.args]

    def effect(self, turn: Turn, *_: str) -> None:
        goal = turn.game.graph.goal
        if turn.state.mc_open:
            raise self.refuse(f"{goal} is open already.")
        turn.set(mc_open=True)
        turn.tell(Opened(turn.me.name, goal))


class Walking(Action):
    name = "Walking"
    forms = ("Walking to {stop}", "Walk to {stop}")
    phase = "Post"
    minutes = 10
    summary = "Follows a walkway to its other station, and on to any line there."

    def text(self, *args: str) -> str:
        station, line = args
        return f"Walking to {station} ({line})" if line else f"Walking to {station}"

    def candidates(self, turn: Turn) -> Iterable[Args]:
        graph = turn.game.graph
        return [(end, line) for end in graph.walkways(turn.here) for line in graph.open_lines_at(end)]

    def effect(self, turn: Turn, station: str, line: str) -> None:
        graph, start = turn.game.graph, turn.here
        ends, lines = graph.walkways(start), graph.lines_at(station)
        if station not in ends:
            leads = f"leads only to {listed(ends)}" if ends else "leads anywhere"
            raise self.refuse(f"{'The' if ends else 'No'} walkway from {start} {leads}.")
        if line and line not in lines:
            raise self.refuse(f"{station} is on {listed(lines)}, not {line}.")
        turn.game.check_landing(turn, station)
        if line in graph.closed_lines:
            raise Illegal(f"A house rule has closed {line}, so walk on to another line.", HOUSE_RULE)
        line = line or graph.open_lines_at(station)[0]
        turn.game.put(turn, station, line)
        turn.tell(Walked(turn.me.name, (start, station), line))


LV = ChangingLV()
HOME = GoingHome()
WILD = GoingWild()
TUNNEL = ChargeTunnel()
STRADDLE = Straddle()
OPENING = OpeningMC()
WALKING = Walking()
