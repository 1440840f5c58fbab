"""Capture the Flag (4.1): bring another team's Flag to rest at your HQ."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from games.catalogue.mornington.rules.actions import DISCARDING, GIVING, LV, WALKING
from games.catalogue.mornington.rules.events import EVENTS, LeftToChance
from games.catalogue.mornington.rules.game import Game
from games.catalogue.mornington.rules.notation import position
from games.catalogue.mornington.rules.state import Player, State
from games.catalogue.mornington.rules.turn import Act, Order, SpecialMove, Turn, without
from games.catalogue.mornington.rules.variants.flag.flags import (
    COLLECTING_FLAG,
    DROPPING_FLAG,
    SHUNTING_FLAG,
    FlagArgumentReader,
    FlagCollected,
    FlagDropped,
    find_team,
    flag,
)
from games.catalogue.mornington.rules.variants.options import describe
from games.catalogue.mornington.rules.wording import bare
from games.engine.chance import Chance
from games.engine.english import listed, quoted
from games.engine.errors import Illegal, SetupError
from games.engine.info import TEAM_COLOURS, Option
from games.engine.protocol import Event, Position
from network.graph import Graph

OUTER_ZONE = 5

VICTORY = Option(
    key="victory",
    label="Victory",
    help="The Easy Way ends at the first capture. In the Hard Way a capture puts that team out.",
    default="easy",
    choices=(("easy", "The Easy Way"), ("hard", "The Hard Way")),
)


class HQDeclared(Event, frozen=True):
    team: str
    station: str
    drawn: bool = False

    def describe(self) -> str:
        return f"The {self.team} team's HQ is {self.station}{', drawn at random' if self.drawn else ''}."


class FlagCaptured(Event, frozen=True):
    team: str
    by: str
    station: str

    def describe(self) -> str:
        return f"The {self.team} Flag rests at {self.station}, the {self.by} team's HQ."


class FlagReturned(Event, frozen=True):
    team: str
    station: str

    def describe(self) -> str:
        return f"The {self.team} Flag went back to its HQ at {self.station}."


def hq_sites(graph: Graph) -> list[str]:
    return [name for name, at in graph.stations.items() if max(at.zones) < OUTER_ZONE and name != graph.goal]


class CaptureTheFlag(Game):
    info = describe(
        slug="flag",
        title="Capture the Flag",
        summary="Fetch another team's Flag from its HQ and bring it back to yours, while guarding your own.",
        extra=(VICTORY,),
        teams="always",
    )
    events = (*EVENTS, HQDeclared, FlagCollected, FlagDropped, FlagCaptured, FlagReturned)
    own_actions = (COLLECTING_FLAG, DROPPING_FLAG, SHUNTING_FLAG)
    numbers = (*Game.numbers, "hq_round", "flag_round", "heavy_lv")
    blanks = FlagArgumentReader

    @classmethod
    def offered_on(cls, graph: Graph) -> bool:
        return len(hq_sites(graph)) >= len(TEAM_COLOURS)

    def hqs(self, state: State) -> dict[str, str]:
        """The HQ of each team that has one."""
        return {player.team: player.home for player in state.players if player.team and player.home}

    def carried(self, player: Player) -> list[str]:
        """The teams whose Flags the player carries."""
        return [team for team in self.teams if flag(team) in player.luggage] if player.luggage else []

    @cached_property
    def items(self) -> tuple[str, ...]:
        return (*self.shop, *map(flag, self.teams))

    def find_item(self, text: str) -> str | None:
        said = bare(text).removeprefix("the")
        if "flag" not in said:
            return super().find_item(text)
        team = find_team(said.replace("flag", "", 1), self.teams)
        return team and flag(team)

    # HQs (4.1.2)

    def check_home(self, turn: Turn, station: str) -> None:
        rule, me = "rule 4.1.2", turn.me
        if me.home and station != me.home:
            raise Illegal(f"Your team's HQ is {me.home}, so that is your Home.", rule, [f"{me.home} [Home]"])
        if not me.home and max(self.graph.stations[station].zones) >= OUTER_ZONE:
            raise Illegal(f"{station} is too far out: an HQ must be in zones 1 to {OUTER_ZONE - 1}.", rule)
        super().check_home(turn, station)

    def settle(self, turn: Turn, home: str) -> None:
        if turn.me.team and not turn.me.home:
            self._declare_hq(turn, turn.me.team, home)
            turn.tell(HQDeclared(turn.me.team, home))

    def _declare_hq(self, turn: Turn, team: str, hq: str) -> None:
        for name in self.teams[team]:
            if not turn.state.player(name).out:
                turn.update(name, home=hq)
        if not any(flag(team) in player.luggage for player in turn.state.players):
            turn.set(flags={team: hq, **turn.state.flags})

    def check_stay(self, turn: Turn, order: Order) -> None:
        if order.stay != "Pass":
            super().check_stay(turn, order)

    def passes_when_missed(self, state: State) -> bool:
        return state.me.station is None or super().passes_when_missed(state)

    def end_round(self, turn: Turn, chance: Chance | None) -> None:
        if turn.state.round < self.house.hq_round:
            return
        for team in self._teams_in(turn.state):
            hqs = self.hqs(turn.state)
            if team in hqs:
                continue
            if chance is None:
                turn.tell(LeftToChance(f"The {team} team's HQ"))
                continue
            vacant = [site for site in hq_sites(self.graph) if site not in hqs.values()]
            vacant = [site for site in vacant if self.graph.open_lines_at(site)] or vacant
            hq = chance.choice(
                f"hq/{team}", [site for site in vacant if site not in turn.state.blocks] or vacant
            )
            self._declare_hq(turn, team, hq)
            turn.tell(HQDeclared(team, hq, drawn=True))

    # Carrying (4.1.1, 4.1.3)

    def _is_heavy(self, player: Player) -> bool:
        return player.team is not None and flag(player.team) in player.luggage

    def top_lv(self, turn: Turn) -> int:
        top = super().top_lv(turn)
        return min(self.house.heavy_lv, top) if self._is_heavy(turn.start.me) else top

    def prepare(self, turn: Turn) -> None:
        super().prepare(turn)
        if self._is_heavy(turn.me):
            turn.set_lv(min(turn.me.lv, self.house.heavy_lv))

    def check_action(self, turn: Turn, act: Act) -> None:
        action, me = act.action, turn.me
        if (action is WALKING or isinstance(action, SpecialMove)) and self.carried(turn.start.me):
            raise Illegal(f"You began the turn carrying a Flag, so you cannot play {act}.", "rule 4.1.3")
        if action is LV and self._is_heavy(turn.start.me) and me.lv + int(act.args[0]) > self.top_lv(turn):
            raise Illegal(f"Your own Flag is heavy: it holds your LV to {self.top_lv(turn)}.", "rule 4.1.3")
        if action is DISCARDING and act.args[0] not in self.shop:
            raise Illegal("A Flag is Cursed. You can put it on a station, but not discard it.", "rule 4.1.1")
        if (
            action is GIVING
            and act.args[0] not in self.shop
            and turn.state.player(act.args[1]).allied_with(me)
        ):
            raise Illegal(
                "A Flag cannot be given to a team-mate. Put it on a station for them.", "rule 4.1.1"
            )

    # Victory (4.1.4, 4.1.5)

    def _teams_in(self, state: State) -> list[str]:
        """The team of the player to play comes first, then the rest as their turns fall."""
        players = state.players[state.mover :] + state.players[: state.mover]
        return list(dict.fromkeys(player.team for player in players if player.team and not player.out))

    def _captures(self, state: State) -> Iterator[FlagCaptured]:
        hqs, teams = self.hqs(state), self._teams_in(state)
        for captor in teams:
            for team in teams:
                station = state.flags.get(team)
                if station and station == hqs.get(captor) and station != hqs.get(team):
                    yield FlagCaptured(team, captor, station)

    def end_turn(self, turn: Turn) -> None:
        while not turn.state.outcome and (capture := next(self._captures(turn.state), None)):
            turn.tell(capture)
            if self.table.options["victory"] == "easy":
                turn.win(
                    turn.state.player(self.teams[capture.by][0]), f"by capturing the {capture.team} Flag"
                )
            else:
                self._knock_out(turn, capture.team)
                turn.crown_survivor()

    def _knock_out(self, turn: Turn, team: str) -> None:
        turn.set(flags=without(turn.state.flags, team))
        hqs = self.hqs(turn.state)
        for player in [player for player in turn.state.players if player.team == team and not player.out]:
            turn.put_out(player.name, f"the {team} Flag was captured")
            for owner in self.carried(player):
                if owner in hqs:
                    turn.set(flags={**turn.state.flags, owner: hqs[owner]})
                    turn.tell(FlagReturned(owner, hqs[owner]))

    # Positions

    def read_flags(self, written: Mapping[str, str]) -> Mapping[str, str]:
        flags = {}
        for text, station in written.items():
            team = find_team(text, self.teams)
            if team is None or team in flags:
                raise SetupError(f"The Flags are {listed(self.teams)}, each once: not {quoted(text)}.")
            flags[team] = position.station(self.graph, station, "flags")
        return flags

    def load(self, setup: Position, chance: Chance) -> Turn:
        turn = super().load(setup, chance)
        entries = position.by_player(setup.get("players", {}), turn.state.names)
        declared = {name for name, entry in entries.items() if entry.get("home")}
        for team in self.teams:
            self._check_flag(turn.state, team)
            if hq := self._given_hq(turn.state, team, declared):
                self._declare_hq(turn, team, hq)
        if self.table.options["victory"] == "hard":
            turn.crown_survivor()
        return turn

    def _check_flag(self, state: State, team: str) -> None:
        places = (team in state.flags) + sum(player.luggage.count(flag(team)) for player in state.players)
        if places > 1:
            raise SetupError(f"The {team} Flag is in more than one place.")
        if places and team not in self._teams_in(state):
            raise SetupError(f"The {team} team is out, so it has no Flag.")
        if any(player.out and flag(team) in player.luggage for player in state.players):
            raise SetupError(f"A player who is out cannot carry the {team} Flag.")

    def _given_hq(self, state: State, team: str, declared: set[str]) -> str | None:
        """The Home that the team's members were given or, failing that, the first one's station."""
        members = [player for player in state.players if player.team == team and player.home]
        homes = {player.home for player in members if player.name in declared}
        if len(homes) > 1:
            raise SetupError(f"The {team} team has one HQ, but its members have different Homes.")
        return homes.pop() if homes else next((player.home for player in members), None)

    def _flag_delays(self, state: State) -> list[str]:
        firsts = {"collected": self.house.flag_round, "shunted": self.house.flag_round + 1}
        return [
            f"None can be {how} before round {first}" for how, first in firsts.items() if state.round < first
        ]

    def sections(self, state: State) -> dict[str, list[str]]:
        places = {team: f"at {station}" for team, station in state.flags.items()}
        places |= {
            team: f"carried by {player.name}" for player in state.players for team in self.carried(player)
        }
        return {
            "Victory": [dict(VICTORY.choices)[self.table.options["victory"]]],
            "HQs": [f"{team}: {hq}" for team, hq in self.hqs(state).items()],
            "Flags": [f"{flag(team)}: {places[team]}" for team in self.teams if team in places],
            "Flags held fast": self._flag_delays(state),
        } | without(super().sections(state), "Homes")
