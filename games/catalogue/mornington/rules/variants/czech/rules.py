"""The Czech Variant (4.2): chess on the Underground."""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Literal

from msgspec.structs import replace

from games.catalogue.mornington.rules.actions import GIVING, HOME, LOOTING, LV, SHUNTING, STRADDLE, TUNNEL
from games.catalogue.mornington.rules.events import EVENTS
from games.catalogue.mornington.rules.game import Game
from games.catalogue.mornington.rules.house import CURRENT
from games.catalogue.mornington.rules.move import Move
from games.catalogue.mornington.rules.reach import Reach
from games.catalogue.mornington.rules.refereeing import choices, referee
from games.catalogue.mornington.rules.state import Player, State
from games.catalogue.mornington.rules.turn import COMMUTER, Act, Order, Turn
from games.catalogue.mornington.rules.variants.czech import threats
from games.catalogue.mornington.rules.variants.czech.captures import (
    PROMOTING,
    TAKING,
    CzechArgumentReader,
    Promoted,
    Took,
)
from games.catalogue.mornington.rules.variants.czech.pieces import (
    BUSKER_HEIGHT,
    TOURIST,
    Board,
    board,
    kind,
    pieces_of,
    range_of,
)
from games.catalogue.mornington.rules.variants.czech.setup import QuadrantDrawn, set_out
from games.catalogue.mornington.rules.variants.czech.threats import Check, Threats
from games.catalogue.mornington.rules.variants.options import describe
from games.engine.chance import Chance
from games.engine.english import listed
from games.engine.errors import Ambiguous, Illegal
from games.engine.protocol import Position
from network.graph import Graph, Ride

APART = ("No two pieces ever share a station, so that action cannot be played.", "rule 4.2.2")
JUMPS = {"Inspector": TUNNEL, "Busker": STRADDLE}
HOW_IT_MOVES = {
    "Driver": "any distance along one line, without reversing",
    "Inspector": "any distance along one line, without reversing, or by Charge Tunnel",
    "Busker": f"to a station whose shortest way is exactly {BUSKER_HEIGHT} hops",
    TOURIST: "one hop, or on its first Move along its line to the first interchange",
}


class Czech(Game):
    info = describe(
        slug="czech",
        title="The Czech Variant",
        summary="Chess on the Underground: eight pieces each, and a Commuter to keep out of check.",
        sizes=(2, 3, 4),
        usual_size=2,
        rounds=CURRENT.czech_rounds,
        teams="never",
    )
    events = (*EVENTS, QuadrantDrawn, Took, Promoted, Check)
    own_actions = (TAKING, PROMOTING)
    barred = {
        HOME: ("There are no Homes in the Czech Variant.", "rule 4.2.5"),
        **dict.fromkeys((GIVING, SHUNTING, LOOTING), APART),
    }
    # A Commuter's control is worked out for the usual top LV.
    numbers = (*(key for key in Game.numbers if key != "top_lv"), "czech_red", "rush_round")
    blanks = CzechArgumentReader
    setup_keys = ("quadrants",)
    player_keys = ("pieces", "unmoved")
    _seen: tuple[State | None, Board] = (None, {})

    # For the map and the computer players

    def board(self, state: State) -> Board:
        """The owner and code of the piece at each occupied station."""
        # Listing Moves asks this of one state hundreds of times. One assignment keeps threads safe.
        seen = self._seen
        if seen[0] is not state:
            seen = self._seen = (state, board(state))
        return seen[1]

    def controlled(self, state: State, name: str, piece: str | None = None) -> set[str]:
        """The stations that a player's pieces control, or that one of them does."""
        return threats.controlled(self.graph, state, state.player(name), piece)

    def checks(self, state: State, name: str | None = None) -> list[Check]:
        """The checks that stand, on one player or on all, each with its line of attack."""
        players = [player for player in state.players if not player.out and name in (None, player.name)]
        return [check for player in players for check in Threats(self.graph, state, player).standing()]

    def each_move(
        self, state: State, before: Sequence[Act] = (), paid: bool = True, to: str | None = None
    ) -> Iterator[Move]:
        if state.outcome:
            return
        enemies, occupied = Threats(self.graph, state, state.me), self.board(state)
        for move in self._unchecked_moves(state, before, paid, to):
            if enemies.after(move.piece, move.ride):
                continue
            if move.station not in occupied:
                yield move
            elif taking := self._with_taking(state, move, occupied[move.station][1]):
                yield taking

    def _unchecked_moves(
        self, state: State, before: Sequence[Act], paid: bool, to: str | None
    ) -> Iterator[Move]:
        for piece in () if before else state.me.pieces:
            turn = Turn(self, state, state, piece)
            yield from choices.moves_from(self, turn, turn, to)
            if kind(piece) == "Inspector":
                yield from choices.moves_from(self, turn, referee.begin(self, state, piece, [TUNNEL()]), to)
        yield from choices.own_moves(self, referee.begin(self, state, COMMUTER, before), paid, to)

    def _with_taking(self, state: State, move: Move, victim: str) -> Move | None:
        price = self.list_price(TAKING)
        taking = replace(move, price=move.price + price, after=(TAKING(kind(victim)),))
        # A Commuter's income comes before its Taking, and may pay for it.
        legal = self.allows(state, taking.order) if move.piece == COMMUTER else state.me.tokens.covers(price)
        return taking if legal else None

    # The pieces (4.2.1, 4.2.2)

    def tidy(self, state: State, order: Order) -> Order:
        own = pieces_of(state.me)
        if not order.piece and order.to:
            ways = dict.fromkeys(str(move.order) for move in self.each_move(state, paid=False, to=order.to))
            message = f"Say which piece moves, as in (C) {order.to}. Yours are {listed(own)}."
            raise Ambiguous(message, "rule 4.2.1", list(ways))
        if order.piece and order.piece not in own:
            raise Illegal(f"You have no piece {order.piece}. Yours are {listed(own)}.", "rule 4.2.1")
        if order.stay and order.piece == COMMUTER:
            order = replace(order, piece="")
        if order.to and order.piece.startswith("I") and self._can_only_tunnel(state, order):
            order = order.first(TUNNEL())
        if any(act.action is TAKING for act in order.after):
            order = self._taking_first(state, order)
        return order

    def _can_only_tunnel(self, state: State, order: Order) -> bool:
        start = state.me.pieces[order.piece]
        if order.before or kind(order.piece) == TOURIST or order.to not in self.graph.same_current(start):
            return False
        turn = Turn(self, state, state, order.piece)
        return not any(self.reach(turn).fitting(order.to, order.line, order.via, self.obstacles(turn)))

    def _taking_first(self, state: State, order: Order) -> Order:
        """A Taking is part of the Move, and standard notation names what is Taken."""
        _, victim = self.board(state).get(order.to, ("", ""))
        named = (kind(victim),) if victim else ()
        takings = [Act(TAKING, act.args or named) for act in order.after if act.action is TAKING]
        return replace(order, after=(*takings, *(act for act in order.after if act.action is not TAKING)))

    def piece_name(self, piece: str) -> str:
        return kind(piece)

    def origin(self, turn: Turn) -> str:
        return turn.here if turn.is_own_piece else turn.me.pieces[turn.piece]

    def straddle_height(self, turn: Turn) -> int:
        return super().straddle_height(turn) if turn.is_own_piece else BUSKER_HEIGHT

    def reach(self, turn: Turn) -> Reach:
        if turn.is_own_piece or turn.special:
            return super().reach(turn)
        return range_of(self.graph, kind(turn.piece), self.origin(turn), turn.piece in turn.me.unmoved)

    def obstacles(self, turn: Turn) -> Set[str]:
        return self.board(turn.start).keys() | turn.state.blocks.keys()

    def obstruction(self, turn: Turn, station: str) -> tuple[str, str]:
        if station in turn.state.blocks:
            return super().obstruction(turn, station)
        owner, piece = self.board(turn.start)[station]
        return f"The way passes {station}, where {owner}'s {kind(piece)} stands.", "rule 4.2.2"

    def out_of_reach(self, turn: Turn, station: str) -> tuple[str, str]:
        if turn.is_own_piece:
            return super().out_of_reach(turn, station)
        name = kind(turn.piece)
        where = f"Your {name} at {self.origin(turn)} cannot reach {station}"
        return f"{where}: it moves {HOW_IT_MOVES[name]}.", "rule 4.2.1"

    def put(self, turn: Turn, station: str, line: str) -> None:
        if turn.is_own_piece:
            turn.update(station=station)
        else:
            me = turn.me
            turn.update(pieces={**me.pieces, turn.piece: station}, unmoved=me.unmoved - {turn.piece})

    def check_landing(self, turn: Turn, station: str) -> None:
        super().check_landing(turn, station)
        occupant = self.board(turn.state if turn.moved else turn.start).get(station)
        if occupant is None:
            return
        owner, piece = occupant
        if turn.moved or owner == turn.me.name:
            raise Illegal(f"{station} is occupied by {owner}'s {kind(piece)}.", "rule 4.2.2")
        if piece == COMMUTER:
            raise Illegal(f"{owner}'s Commuter is at {station}, and a Commuter is never Taken.", "rule 4.2.3")

    def check_action(self, turn: Turn, act: Act) -> None:
        action = act.action
        if not turn.is_own_piece:
            if action not in (TAKING, PROMOTING, JUMPS.get(kind(turn.piece))):
                raise Illegal(f"{act} goes only with the Commuter's Move or Farkle.", "rule 4.2.1")
        elif (
            not turn.moved
            and (refusal := self._refusal_in_check(turn, act))
            and self.checks(turn.start, turn.me.name)
        ):
            raise refusal

    def is_rush_hour(self, state: State) -> bool:
        """Whether a Commuter in check has only its free rides."""
        return self.house.rush_round is not None and state.round >= self.house.rush_round

    def _refusal_in_check(self, turn: Turn, act: Act) -> Illegal | None:
        """Why the act could not come before the Move of a Commuter in check."""
        if self.is_rush_hour(turn.state) and (act.action is not LV or LV.price(turn, act.args)):
            when = f"From round {self.house.rush_round}"
            return Illegal(f"{when}, a Commuter in check has only its free change of LV.", "Rush hour")
        if not act.action.shapes_move:
            message = "In check, only an LV change or a Special Move may come before the Move."
            return Illegal(message, "rule 4.2.4")
        return None

    # Taking and check (4.2.3, 4.2.4, 4.2.6)

    def check_move(self, turn: Turn, order: Order, ride: Ride) -> None:
        state = turn.start
        if occupant := self.board(state).get(ride.end):
            taking = TAKING(kind(occupant[1]))
            if not any(act.action is TAKING for act in order.after):
                message = f"{occupant[0]}'s {kind(occupant[1])} is at {ride.end}: add {taking}."
                raise Illegal(message, "rule 4.2.2", [str(order.then(taking))])
            if turn.is_own_piece and ride.end not in self.controlled(state, state.me.name, COMMUTER):
                raise Illegal(
                    "A Commuter Takes only where it could ride without spending tokens.", "rule 4.2.3"
                )
        if check := Threats(self.graph, state, state.me).after(turn.piece, ride):
            raise Illegal(f"That would leave your Commuter in check from {check.source}.", "rule 4.2.4")

    def check_stay(self, turn: Turn, order: Order) -> None:
        if not turn.is_own_piece:
            raise Illegal(f"Only the Commuter may {order.stay}: leave out ({turn.piece}).", "rule 4.2.6")
        for check in self.checks(turn.start, turn.me.name):
            message = (
                f"Your Commuter is in check from {check.source}: move it, interpose, or Take the attacker."
            )
            raise Illegal(message, "rule 4.2.4")

    def check_end(self, turn: Turn) -> None:
        # The Move itself has been checked, and after it only a Walk can expose the Commuter.
        moved_to = turn.ride.end if turn.ride and turn.is_own_piece else turn.start.me.station
        for check in self.checks(turn.state, turn.me.name) if turn.me.station != moved_to else ():
            raise Illegal(f"That would leave your Commuter in check from {check.source}.", "rule 4.2.4")

    def begin_turn(self, turn: Turn, chance: Chance | None) -> bool:
        self.prepare(turn)
        checks = self.checks(turn.state)
        if not checks:
            return True
        known = {*self.checks(turn.start), *(event for event in turn.events if isinstance(event, Check))}
        turn.events += tuple(check for check in checks if check not in known)
        if all(check.player != turn.me.name for check in checks) or any(self.each_move(turn.state)):
            return True
        turn.put_out(turn.me.name, "their Commuter cannot get out of check")
        turn.crown_survivor()
        return False

    # Starting, and positions (4.2.5)

    @classmethod
    def offered_on(cls, graph: Graph) -> bool:
        return len(graph.starts) >= max(cls.info.sizes)

    @classmethod
    def withheld_on(cls, graph: Graph) -> str:
        return "" if cls.offered_on(graph) else "It has no start table, which needs room for four armies."

    def admission(self, state: State) -> Literal["closed", "open", "by consent"]:
        return "closed"

    def newcomer(self, name: str) -> Player:
        player = super().newcomer(name)
        return replace(player, tokens=replace(player.tokens, red=self.house.czech_red))

    def load(self, setup: Position, chance: Chance) -> Turn:
        turn = super().load(setup, chance)
        set_out(turn, setup, chance)
        turn.crown_survivor()
        return turn

    def position(self, state: State) -> Position:
        printed = super().position(state)
        for player in state.players:
            entry = printed["players"][player.name]
            del entry["station"], entry["line"], entry["home"]
            entry |= {"pieces": pieces_of(player), "unmoved": sorted(player.unmoved)}
        return printed | {"quadrants": {p.name: p.quadrant for p in state.players if p.quadrant}}

    def pieces(self, state: State) -> Mapping[str, str | None]:
        """A Taken piece keeps its name, with no station, so that a condition on it can still be read."""
        usual = dict.fromkeys(("C", "I", "D", "B", "CT", "IT", "DT", "BT"))
        return {
            f"{player.name} ({piece})": station
            for player in state.players
            for piece, station in (usual | pieces_of(player)).items()
        }

    def sections(self, state: State) -> dict[str, list[str]]:
        armies = {
            f"{player.name}'s pieces": [
                f"{piece:<3}{station}{' (unmoved)' if piece in player.unmoved else ''}"
                for piece, station in pieces_of(player).items()
            ]
            for player in state.players
        }
        notices = {"Check": [check.describe() for check in self.checks(state)]}
        if first := self.house.rush_round:
            notices["Rush hour"] = [f"From round {first}: a Commuter in check has only its free rides"]
        return notices | armies | super().sections(state)
