"""The Game State Document: the Token Table, and the rest of the position in plain text."""

from collections import Counter
from collections.abc import Iterable, Mapping

from games.catalogue.mornington.rules.base import BaseRules
from games.catalogue.mornington.rules.state import Player, State
from games.catalogue.mornington.rules.tokens import COLOURS
from games.engine.protocol import Standing, Standings


def token_table(game: BaseRules, state: State) -> Standings:
    columns = (*(["Team"] if game.teams else []), "Station", "LV", *COLOURS)
    return Standings(columns, tuple(_row(player, bool(game.teams)) for player in state.players))


def _row(player: Player, teams: bool) -> Standing:
    place = player.station or ("Out" if player.out else "Not yet placed")
    place += f" ({player.line})" if player.line else ""
    team = [player.team or ""] if teams else []
    counts = map(str, (player.lv, *player.tokens.coins.values()))
    return Standing(player.name, (*team, place, *counts), player.out)


def sections(game: BaseRules, state: State) -> dict[str, list[str]]:
    players = state.players
    termini = "Termini used up" if game.house.terminus_spacing else "Terminus Gold already earned"
    return {
        "Homes": [f"{player.name}: {player.home}" for player in players if player.home],
        "Luggage": [f"{player.name}: {_counted(player.luggage)}" for player in players if player.luggage],
        "Wearing": [f"{player.name}: {_counted(player.wearing)}" for player in players if player.wearing],
        termini: [f"{p.name}: {'; '.join(p.termini)}" for p in players if p.termini],
        "Token Stacks, bottom first": [
            f"{at}: {' '.join(stack)}" for at, stack in sorted(state.stacks.items())
        ],
        "Blocks": [f"{at}, by {name}" for at, name in sorted(state.blocks.items())],
        "Wild stations": list(game.wild_stations(state)),
    }


def document(game: BaseRules, state: State, headed: Mapping[str, list[str]]) -> str:
    who = "Everyone" if game.info.at_table(game.table.options).whole_rounds else state.me.name
    standing = state.outcome.reason if state.outcome else f"{who} to play."
    lines = [
        f"Round {state.round} of {game.last_round}. {standing}",
        f"{game.graph.goal} is {'open' if state.mc_open else 'closed'}.",
    ]
    for heading, entries in headed.items():
        if entries:
            lines += ["", f"{heading}:", *(f"  {entry}" for entry in entries)]
    return "\n".join(lines)


def _counted(items: Iterable[str]) -> str:
    return ", ".join(item if number == 1 else f"{item} x{number}" for item, number in Counter(items).items())
