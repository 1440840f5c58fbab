"""The games that can be played, and the one way to sit down to any of them."""

import logging
import sys
import tomllib
from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from functools import cache, reduce
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from operator import or_
from pathlib import Path
from threading import RLock
from typing import Any

import msgspec
from msgspec.structs import replace

from games.engine.declaration import Declaration
from games.engine.english import listed, quoted
from games.engine.errors import SetupError
from games.engine.house import Amendable
from games.engine.info import Info
from games.engine.names import check_names, find_name, name_key
from games.engine.options import check_options, check_teams
from games.engine.protocol import Event, Rules, Table
from games.engine.whole_rounds import NoChoiceLeft, WholeRounds
from network.graph import Graph, bundled

__all__ = [
    "GAMES",
    "amendable",
    "amended",
    "check_options",
    "find_game",
    "info_at",
    "info_for",
    "name_key",
    "open_table",
    "read_events",
    "register",
]

logger = logging.getLogger(__name__)

GROUP = "nomicweb.games"
CHECKOUT = Path(__file__).parents[2] / "pyproject.toml"


class Registry(MutableMapping[str, type[Rules[Any]]]):
    """Each game's rules, by slug. Entry points load on first use, since a game may import this module."""

    def __init__(self) -> None:
        self._declarations: dict[str, Declaration] = {}
        self._packages: list[str] = []
        self._loaded = False
        self._loading = RLock()

    @property
    def declarations(self) -> Mapping[str, Declaration]:
        self._load()
        return self._declarations

    @property
    def packages(self) -> Sequence[str]:
        """The games' packages that have templates, which the site installs as Django apps."""
        self._load()
        return self._packages

    @property
    def automatic(self) -> Mapping[str, type[Rules[Any]]]:
        """The games that need no GM's rulings: the only ones for practice, computers and players' tables."""
        return {slug: rules for slug, rules in self.items() if not rules.info.hand_run}

    def add(self, declaration: Declaration) -> None:
        slug = declaration.rules.info.slug
        if self._declarations.get(slug, declaration).rules is not declaration.rules:
            raise SetupError(f"There is already a game called {quoted(slug)}.")
        self._declarations[slug] = declaration

    def __getitem__(self, slug: str) -> type[Rules[Any]]:
        return self.declarations[slug].rules

    def __setitem__(self, slug: str, rules: type[Rules[Any]]) -> None:
        self._load()
        self._declarations[slug] = Declaration(rules)

    def __delitem__(self, slug: str) -> None:
        self._load()
        del self._declarations[slug]

    def __iter__(self) -> Iterator[str]:
        games = self.declarations
        return iter(sorted(games, key=lambda slug: (games[slug].rank, games[slug].rules.info.title)))

    def __len__(self) -> int:
        return len(self.declarations)

    def _load(self) -> None:
        with self._loading:
            if self._loaded:
                return
            self._loaded = True
            for entry in _entry_points():
                try:
                    found = entry.load()
                    self.add(found if isinstance(found, Declaration) else Declaration(found))
                except Exception:  # One broken package must not take the other games down.
                    logger.exception("The game at %s could not be loaded", entry.value)
                    continue
                package = sys.modules[entry.module].__package__
                if package and package not in self._packages and (files(package) / "templates").is_dir():
                    self._packages.append(package)


def _entry_points() -> list[EntryPoint]:
    """Ours come first, so that no other package can take their slugs.

    In a checkout they are read from pyproject.toml, which may be newer than what pip last saw of it.
    """
    found = {entry.value: entry for entry in entry_points(group=GROUP)}
    project = tomllib.loads(CHECKOUT.read_text()).get("project", {}) if CHECKOUT.exists() else {}
    for name, value in project.get("entry-points", {}).get(GROUP, {}).items():
        found[value] = EntryPoint(name, value, GROUP)
    return sorted(found.values(), key=lambda entry: not entry.module.startswith("games.catalogue."))


GAMES = Registry()


def register(rules_class: type[Rules[Any]]) -> type[Rules[Any]]:
    """Add a game that has no entry point."""
    GAMES.add(Declaration(rules_class))
    return rules_class


def info_for(slug: str) -> Info:
    """What a game says about itself or, if its package has gone, enough to list its stored games."""
    if slug in GAMES:
        return GAMES[slug].info
    return Info(
        slug=slug,
        title=slug,
        summary="This game’s rules are not installed on the site.",
        credit="",
        family="default",
        sizes=(),
        usual_size=0,
        simultaneous=False,
        turn_hours=0,
    )


def info_at(slug: str, options: Mapping[str, Any], graph: Graph | None) -> Info:
    """As one table plays the game, and in its network's names."""
    info = info_for(slug).at_table(options)
    if graph is None or slug not in GAMES:
        return info
    title, summary = (GAMES[slug].reword(text, graph) for text in (info.title, info.summary))
    return (
        info
        if (title, summary) == (info.title, info.summary)
        else replace(info, title=title, summary=summary)
    )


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
    return _at(rules_class, _with_house(rules_class, table, checked.get("house", {})))


def amendable(
    game: str,
    version: int | None = None,
    graph: Graph | None = None,
    options: Mapping[str, Any] | None = None,
) -> Amendable:
    """What house rules may change in a game, by default as a new one is offered on the default network."""
    rules_class = find_game(game)
    info = rules_class.info
    checked = check_options(info, _without_idle(info, info.usual_options if options is None else options))
    return rules_class.amendable(version or info.versions[-1], _network(rules_class, graph), checked)


def amended(rules: Rules[Any], house: Any) -> Rules[Any]:
    """The same table with this `house` in place of its own. `carry_over` brings a state to it."""
    rules_class = type(rules.in_turn)
    return _at(rules_class, _with_house(rules_class, rules.table, house))


def _at(rules_class: type[Rules[Any]], table: Table) -> Rules[Any]:
    rules = rules_class(table)
    return WholeRounds(rules) if rules.info.at_table(table.options).whole_rounds else rules


def _with_house(rules_class: type[Rules[Any]], table: Table, house: Any) -> Table:
    options = {key: value for key, value in table.options.items() if key != "house"}
    if house != {}:
        house = rules_class.amendable(table.version, table.graph, options).check_house(house)
    return replace(table, options=options | {"house": house} if house else options)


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
        raise SetupError(f"{info.title} is for {info.sizes_in_words} players, not {size}.")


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
    events: tuple[Event, ...] = msgspec.convert(stored, _events_type((*rules_class.events, NoChoiceLeft)))
    return events


@cache
def _events_type(kinds: tuple[Any, ...]) -> Any:
    return tuple[reduce(or_, kinds), ...]  # type: ignore[misc]
