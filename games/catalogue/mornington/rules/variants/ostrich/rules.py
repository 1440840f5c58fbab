"""Hunt the Ostrich (4.3): catch a bird that one of your rivals is steering."""

from functools import cached_property

from msgspec import Struct

from games.catalogue.mornington.rules.actions import DISCARDING, GIVING, LOOTING, WEARING
from games.catalogue.mornington.rules.events import EVENTS, LeftToChance
from games.catalogue.mornington.rules.game import Game
from games.catalogue.mornington.rules.house import HAT, WILD_STATIONS
from games.catalogue.mornington.rules.notation import position
from games.catalogue.mornington.rules.state import State
from games.catalogue.mornington.rules.turn import Act, Turn
from games.catalogue.mornington.rules.variants.options import describe
from games.catalogue.mornington.rules.variants.ostrich.hunt import (
    CLAIMING,
    GIVING_STICK,
    KNEECAPS,
    OSTRICH,
    PECKING,
    POUNCING,
    RUNNING,
    STICK,
    Pecked,
    Pounced,
    StickClaimed,
    holder,
)
from games.engine.chance import Chance
from games.engine.errors import Illegal, SetupError
from games.engine.protocol import Event, Position
from network.graph import Graph


class StickDealt(Event, frozen=True):
    player: str

    def describe(self) -> str:
        return f"{self.player} was dealt the Ostrich Stick."


class OstrichReleased(Event, frozen=True):
    station: str
    line: str

    def describe(self) -> str:
        return f"The Ostrich was let loose at {self.station}."


class _Hunt(Struct):
    pecked: position.Names = []
    stick_settled: bool = True
    stick_claimable: bool | None = None


class HuntTheOstrich(Game):
    info = describe(
        slug="ostrich",
        title="Hunt the Ostrich",
        summary="Be the first to Pounce on the Ostrich, which is steered by whoever is stuck with the Stick.",
        usual_size=3,
        reserved_names=(OSTRICH, "Stack", "Token Stack"),
    )
    events = (*EVENTS, StickDealt, OstrichReleased, Pecked, Pounced, StickClaimed)
    own_actions = (POUNCING, GIVING_STICK, CLAIMING, RUNNING, PECKING)
    numbers = (*Game.numbers, "ostrich_lead")
    wares = {KNEECAPS: 4}  # 4.3.4
    garments = (HAT, KNEECAPS)
    seatless = (OSTRICH,)
    setup_keys = _Hunt.__struct_fields__

    @classmethod
    def offered_on(cls, graph: Graph) -> bool:
        """The Ostrich needs a station that is neither the goal nor Wild."""
        return len(graph.stations) > WILD_STATIONS + 1

    @cached_property
    def items(self) -> tuple[str, ...]:
        return (*self.shop, STICK)

    def writer(self, state: State) -> str:
        return holder(state).name if state.me.name == OSTRICH else state.me.name

    def changed_hands(self, turn: Turn, item: str) -> None:
        if item == STICK:
            turn.set(stick_settled=False, stick_claimable=False)

    def check_action(self, turn: Turn, act: Act) -> None:
        action, args = act.action, act.args
        if action is DISCARDING and args == (STICK,):
            raise Illegal("The Stick is Cursed. You can give it away, but not discard it.", "rule 4.3.1")
        if action is GIVING and args[0] == STICK:
            raise Illegal("The Stick is handed on by [Giving Stick to player].", "rule 4.3.2")
        if turn.me.name != OSTRICH:
            return
        if action is WEARING and args == (KNEECAPS,):
            raise Illegal("The Ostrich may wear no Garment but a Hat.", "rule 4.3.4")
        if action is LOOTING and args == (STICK,):
            raise Illegal("The Ostrich cannot carry the Stick.", "rule 4.3.2")
        if action is GIVING and args[1] == holder(turn.state).name:
            raise Illegal("The Ostrich gives nothing to the player who carries the Stick.", "The Ostrich")

    def end_turn(self, turn: Turn) -> None:
        me = turn.me
        if me.pecked:
            turn.update(pecked=False)
        if STICK in me.luggage:
            turn.set(stick_settled=True)
        if me.name == OSTRICH:
            turn.set(stick_claimable=True)
        if turn.played(POUNCING):
            turn.win(me, "by Pouncing on the Ostrich")

    def begin_turn(self, turn: Turn, chance: Chance | None) -> bool:
        if turn.me.name != OSTRICH or turn.me.station:
            return super().begin_turn(turn, chance)
        if chance is None:
            turn.tell(LeftToChance("The Ostrich's first station"))
            return False
        station = chance.choice("ostrich/station", self._release_stations(turn.state))
        line = self.graph.lines_at(station)[0]
        turn.update(station=station, line=line)
        turn.tell(OstrichReleased(station, line))
        return False

    def _release_stations(self, state: State) -> list[str]:
        """The stations far enough from every player or, failing that, the farthest."""
        lead = self.house.ostrich_lead
        hunters = [self.graph.hops_from(player.station) for player in state.players if player.station]
        away = {
            station: min([lead, *(hops[station] for hops in hunters)])
            for station in self.graph.stations
            if station != self.graph.goal and station not in state.wild
        }
        away = {station: hops for station, hops in away.items() if self.graph.open_lines_at(station)} or away
        farthest = max(away.values())
        return [station for station, hops in away.items() if hops == farthest]

    def as_if_to_play(self, state: State, actor: str) -> State:
        unplaced = actor == OSTRICH and state.player(OSTRICH).station is None
        return state if unplaced else super().as_if_to_play(state, actor)

    def load(self, setup: Position, chance: Chance) -> Turn:
        turn = super().load(setup, chance)
        hunt, state = position.convert(setup, _Hunt, "The setup"), turn.state
        self._check_setup(state, position.by_player(setup.get("players", {}), state.names).get(OSTRICH, {}))
        turn.update(OSTRICH, home=None)
        for name in hunt.pecked:
            turn.update(position.player_name(name, state.names), pecked=True)
        loose = state.player(OSTRICH).station is not None
        claimable = loose if hunt.stick_claimable is None else hunt.stick_claimable
        turn.set(stick_settled=hunt.stick_settled, stick_claimable=claimable)
        if not any(STICK in player.luggage for player in state.players):
            name = chance.choice(
                "ostrich/stick", [player.name for player in state.players[:-1] if not player.out]
            )
            turn.pack(STICK, name)
            turn.tell(StickDealt(name))
        return turn

    def _check_setup(self, state: State, entry: Position) -> None:
        *hunters, bird = state.players
        if bird.out or all(player.out for player in hunters):
            raise SetupError("The Ostrich and at least one player must be in the game.")
        if entry.get("home") or STICK in bird.luggage or KNEECAPS in bird.wearing:
            raise SetupError(
                "The Ostrich has no Home, cannot carry the Stick, and wears no Garment but a Hat."
            )
        if sum(player.luggage.count(STICK) for player in hunters) > 1:
            raise SetupError("There is only one Ostrich Stick.")
        if any(player.out and STICK in player.luggage for player in hunters):
            raise SetupError("A player who is out cannot carry the Ostrich Stick.")

    def position(self, state: State) -> Position:
        return super().position(state) | {
            "pecked": [player.name for player in state.players if player.pecked],
            "stick_settled": state.stick_settled,
            "stick_claimable": state.stick_claimable,
        }

    def sections(self, state: State) -> dict[str, list[str]]:
        claim = (
            "can be claimed"
            if state.stick_claimable
            else "cannot be claimed until the Ostrich has had a turn"
        )
        return {
            "Ostrich Stick": [f"Carried by {holder(state).name}; {claim}"],
            "Pecked, and unable to Pounce next turn": [
                player.name for player in state.players if player.pecked
            ],
        } | super().sections(state)
