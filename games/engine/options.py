"""Checks a game's options against what its `Info` offers."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from games.engine.english import listed, quoted
from games.engine.errors import SetupError
from games.engine.info import TEAM_COLOURS, Info, Option
from games.engine.names import find_name


def check_options(info: Info, options: Mapping[str, Any]) -> dict[str, Any]:
    """Every option of the game, with defaults filled in. `teams` and `house` are there only if given.

    `house` depends on the rules version and the network, so it is `registry` that checks it.
    """
    known = [option.key for option in info.options] + (["teams"] if info.teams != "never" else [])
    for key, value in options.items():
        if key not in (*known, "house") and not (key == "teams" and value in (None, {})):
            offer = f"It has {listed(known)}." if known else "It has none."
            raise SetupError(f"{info.title} has no option {quoted(key)}. {offer}")
    checked = {option.key: _value(option, options.get(option.key, option.default)) for option in info.options}
    if options.get("teams") not in (None, {}):
        checked["teams"] = _teams(options["teams"])
    if options.get("house") not in (None, {}):
        checked["house"] = options["house"]
    return checked


def _value(option: Option, value: Any) -> Any:
    if value is None and option.default is None:
        return None
    if option.is_text:
        if isinstance(value, str) and len(value) <= option.most:
            return value
        wanted = f"text of up to {option.most:,} characters"
    elif option.choices:
        values = [choice for choice, _label in option.choices]
        if isinstance(value, str) and (found := find_name(value, values)):
            return found
        wanted = listed(map(quoted, values), "or")
    elif type(value) is int and option.least <= value <= option.most:
        return value
    else:
        wanted = f"a whole number from {option.least} to {option.most}"
    raise SetupError(f"The option {quoted(option.key)} must be {wanted}, not {quoted(value)}.")


def _teams(value: Any) -> dict[str, list[str]]:
    try:
        written = msgspec.convert(value, dict[str, list[str]])
    except msgspec.ValidationError:
        raise SetupError('The option "teams" must give each colour a list of its players.') from None
    teams: dict[str, list[str]] = {}
    for name, members in written.items():
        colour = find_name(name, TEAM_COLOURS)
        if colour is None:
            raise SetupError(f"There is no team {quoted(name)}: teams are {listed(TEAM_COLOURS)}.")
        if colour in teams:
            raise SetupError(f"The {colour} team is listed twice.")
        teams[colour] = members
    return {colour: teams[colour] for colour in TEAM_COLOURS if colour in teams}


def check_teams(info: Info, players: Sequence[str], teams: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """The teams, with each player in exactly one. Where teams are needed, the default is a team each."""
    if not teams:
        if len(players) > len(TEAM_COLOURS):
            raise SetupError(f"{info.title} needs teams when it has more than {len(TEAM_COLOURS)} players.")
        return {colour: [player] for colour, player in zip(TEAM_COLOURS, players, strict=False)}
    if len(teams) < 2:
        raise SetupError("A game with teams needs at least two.")
    unplaced = list(players)
    checked: dict[str, list[str]] = {}
    for colour, members in teams.items():
        if not members:
            raise SetupError(f"The {colour} team has no players.")
        checked[colour] = [_take(member, players, unplaced) for member in members]
    if unplaced:
        raise SetupError(f"No team has {listed(unplaced)}.")
    return checked


def _take(member: str, players: Sequence[str], unplaced: list[str]) -> str:
    player = find_name(member, players)
    if player is None:
        raise SetupError(f"{quoted(member)} is in a team but is not a player.")
    if player not in unplaced:
        raise SetupError(f"{player} is in the teams twice.")
    unplaced.remove(player)
    return player
