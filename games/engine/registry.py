"""The games that can be played, and the one way to sit down to any of them."""

from collections.abc import Mapping, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec

from games.catalogue.cottaging.rules import Cottaging
from games.catalogue.mornington.rules import AntiMC, CaptureTheFlag, Czech, HuntTheOstrich, Mornington
from games.engine.english import listed, quoted
from games.engine.errors import SetupError
from games.engine.info import Info
from games.engine.names import check_names, find_name, name_key
from games.engine.options import check_options, check_teams
from games.engine.protocol import Event, Rules, Table
from network.graph import Graph, bundled

__all__ = ["GAMES", "check_options", "find_game", "name_key", "open_table", "read_events", "register"]

GAMES: dict[str, type[Rules[Any]]] = {
    Cottaging.info.slug: Cottaging,
    Mornington.info.slug: Mornington,
    AntiMC.info.slug: AntiMC,
    Czech.info.slug: Czech,
    CaptureTheFlag.info.slug: CaptureTheFlag,
    HuntTheOstrich.info.slug: HuntTheOstrich,
}


def register(rules_class: type[Rules[Any]]) -> type[Rules[Any]]:
    """Add a game that lives outside this package."""
    slug = rules_class.info.slug
    if GAMES.setdefault(slug, rules_class) is not rules_class:
        raise SetupError(f"There is already a game called {quoted(slug)}.")
    return rules_class


def find_game(game: str) -> type[Rules[Any]]:
    slug = find_name(game, GAMES)
    if slug is None:
        raise SetupError(f"There is no game {quoted(game)}. The games are {listed(GAMES)}.")
    return GAMES[slug]


def open_table(
    game: str,
    players: Sequence[str],
    options: Mapping[str, Any],
    version: int | None = None,
    graph: Graph | None = None,
) -> Rules[Any]:
    """The rules for these players, by default the current version on the default network."""
    rules_class = find_game(game)
    info = rules_class.info
    _check_size(info, len(players))
    check_names(players, info.reserved_names)
    if version is not None and version not in info.versions:
        raise SetupError(f"{info.title} has no rules version {version}. It has {listed(info.versions)}.")
    checked = check_options(info, _without_idle(info, options))
    if "teams" in checked or info.teams == "always":
        checked["teams"] = check_teams(info, players, checked.get("teams", {}))
    table = Table(
        players=tuple(players),
        options=checked,
        version=info.versions[-1] if version is None else version,
        graph=_network(rules_class, graph),
    )
    return rules_class(table)


def _without_idle(info: Info, options: Mapping[str, Any]) -> dict[str, Any]:
    """A record may spell out the default of an option that only a related game has."""
    family = [game.info for game in GAMES.values() if game.info.family == info.family]
    own = {option.key for option in info.options}
    idle = [
        (option.key, option.default) for game in family for option in game.options if option.key not in own
    ]
    return {key: value for key, value in options.items() if (key, value) not in idle}


def _check_size(info: Info, size: int) -> None:
    if size not in info.sizes:
        raise SetupError(f"{info.title} is for {listed(info.sizes, 'or')} players, not {size}.")


def _network(rules_class: type[Rules[Any]], graph: Graph | None) -> Graph | None:
    if not rules_class.info.on_network:
        return None
    graph = bundled() if graph is None else graph
    if not rules_class.offered_on(graph):
        raise SetupError(f"{rules_class.info.title} cannot be played on this network.")
    return graph


def read_events(rules_class: type[Rules[Any]], stored: Any) -> tuple[Event, ...]:
    """Events back from the JSON that `msgspec.to_builtins` made of them."""
    if not stored:
        return ()
    events: tuple[Event, ...] = msgspec.convert(stored, _events_type(rules_class.events))
    return events


@cache
def _events_type(kinds: tuple[Any, ...]) -> Any:
    return tuple[reduce(or_, kinds), ...]  # type: ignore[misc]
