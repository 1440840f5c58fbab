"""Flags, and the three things that can be done with one (4.1.1, 4.1.3)."""

from collections.abc import Iterable

from games.catalogue.mornington.rules.actions import WALKING
from games.catalogue.mornington.rules.actions.attacks import Shunt
from games.catalogue.mornington.rules.notation.arguments import ArgumentReader
from games.catalogue.mornington.rules.turn import Action, Args, Turn, without
from games.catalogue.mornington.rules.wording import bare
from games.engine.english import listed, quoted
from games.engine.errors import Illegal, Unreadable
from games.engine.protocol import Event


def flag(team: str) -> str:
    """The Flag's name in a player's luggage. No two of the teams' colours share an initial."""
    return f"Flag ({team[0]})"


def find_team(text: str, teams: Iterable[str]) -> str | None:
    """A team by its colour, or by any start of it that is no other's."""
    said = bare(text)
    found = [team for team in teams if said and team.lower().startswith(said)]
    return found[0] if len(found) == 1 else None


class FlagArgumentReader(ArgumentReader):
    def team(self, text: str) -> str:
        if team := find_team(text, self.game.teams):
            return team
        flags = listed(map(flag, self.game.teams))
        raise Unreadable(
            f"No team's colour begins {quoted(text.strip('() '))}. There are {flags}.", "rule 4.1.1"
        )


class FlagCollected(Event, frozen=True):
    player: str
    team: str
    station: str

    def describe(self) -> str:
        return f"{self.player} collected the {self.team} Flag from {self.station}."


class FlagDropped(Event, frozen=True):
    player: str
    team: str
    station: str

    def describe(self) -> str:
        return f"{self.player} put the {self.team} Flag on {self.station}."


class CollectingFlag(Action):
    name = "Collecting Flag"
    essential = True
    forms = ("Collecting Flag {team}", "Collect Flag {team}", "Collecting {team} Flag")
    phase = "Post"
    minutes = 40
    summary = "Picks up a Flag from a station that your Move or a Walk passed or ended at."
    rule = "rule 4.1.3"
    source = "published"

    @property
    def notation(self) -> str:
        return "[Collecting Flag (T)]"

    def text(self, *args: str) -> str:
        return f"Collecting {flag(args[0])}"

    def candidates(self, turn: Turn) -> Iterable[Args]:
        return [(team,) for team in sorted(turn.state.flags)]

    def effect(self, turn: Turn, team: str) -> None:
        if turn.state.round < (first := turn.game.house.flag_round):
            raise Illegal(f"No Flag can be collected before round {first}.", "Flags")
        station = turn.state.flags.get(team)
        if station is None:
            raise self.refuse(f"The {team} Flag is not resting at any station.")
        if station not in turn.passed and not (turn.played(WALKING) and station == turn.here):
            raise self.refuse(
                f"To collect the {team} Flag, your Move or a Walk must pass or end at {station}."
            )
        turn.set(flags=without(turn.state.flags, team))
        turn.pack(flag(team))
        turn.tell(FlagCollected(turn.me.name, team, station))


class DroppingFlag(Action):
    name = "Flag"
    title = "Putting down a Flag"
    essential = True
    forms = ("Flag {team} on {station}", "{team} Flag on {station}")
    phase = "Post"
    minutes = 40
    summary = "Puts a Flag that you carry on a station that your Move started at, passed or ended at."
    rule = "rule 4.1.3"
    source = "published"

    @property
    def notation(self) -> str:
        return "[Flag (T) on station]"

    def text(self, *args: str) -> str:
        return f"{flag(args[0])} on {args[1]}"

    def candidates(self, turn: Turn) -> Iterable[Args]:
        carried = [team for team in turn.game.teams if flag(team) in turn.me.luggage]
        return [(team, station) for team in carried for station in _visited(turn)]

    def effect(self, turn: Turn, team: str, station: str) -> None:
        self.need_item(turn, flag(team))
        if station not in _visited(turn):
            raise self.refuse(
                f"A Flag goes on a station that you visited this turn: {', '.join(_visited(turn))}."
            )
        turn.unpack(flag(team))
        turn.set(flags={**turn.state.flags, team: station})
        turn.tell(FlagDropped(turn.me.name, team, station))


def _visited(turn: Turn) -> tuple[str, ...]:
    return tuple(dict.fromkeys((turn.start.me.station or turn.here, *turn.passed, turn.here)))


class ShuntingFlag(Shunt):
    forms = (
        "Shunting Flag {team} to {stop}",
        "Shunt Flag {team} to {stop}",
        "Shunting {team} Flag to {stop}",
    )
    summary = "After a ride that ends at a resting Flag, sends it as many hops as your LV on one line."
    source = "published"

    @property
    def notation(self) -> str:
        return "[Shunting Flag (T) to station]"

    def text(self, *args: str) -> str:
        return super().text(f"({args[0][0]})", *args[1:])

    def targets(self, turn: Turn, station: str) -> Iterable[Args]:
        return [(team,) for team, at in sorted(turn.state.flags.items()) if at == station]

    def effect(self, turn: Turn, team: str, station: str, line: str) -> None:
        flags = turn.state.flags
        if turn.state.round <= (first := turn.game.house.flag_round):
            raise Illegal(f"No Flag can be shunted before round {first + 1}.", "Flags")
        if team not in flags:
            raise self.refuse(
                f"The {team} Flag is not resting at any station. A carried one goes with its carrier."
            )
        self.push(turn, f"the {team} Flag", flags[team], station, line)
        turn.set(flags={**flags, team: station})


COLLECTING_FLAG = CollectingFlag()
DROPPING_FLAG = DroppingFlag()
SHUNTING_FLAG = ShuntingFlag()
