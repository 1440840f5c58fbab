"""Computer players for the five Mornington games."""

from dataclasses import dataclass
from typing import Any

from games.catalogue.mornington.computer import easy, ostrich, ostrich_strong
from games.catalogue.mornington.computer.anti_mc import AntiMCSearch
from games.catalogue.mornington.computer.czech import CzechSearch
from games.catalogue.mornington.computer.flag import FlagSearch
from games.catalogue.mornington.computer.lookahead import Lookahead, Style
from games.catalogue.mornington.computer.plain import MorningtonSearch, StrongMorningtonSearch
from games.catalogue.mornington.rules import Game, State
from games.engine.chance import Chance
from games.engine.protocol import Rules


@dataclass(frozen=True)
class Players:
    """One game's computer at each strength."""

    style: Style

    def easy(self, rules: Rules[Any], state: State, actor: str, chance: Chance) -> str:
        assert isinstance(rules, Game)
        return str(easy.choose(rules, state, chance, self.style.rival))

    def middle(self, rules: Rules[Any], state: State, actor: str, chance: Chance) -> str:
        assert isinstance(rules, Game)
        return str(self.style.rival(rules, state, chance).ranked()[0].order)

    def strong(self, rules: Rules[Any], state: State, actor: str, chance: Chance) -> str:
        assert isinstance(rules, Game)
        return str(Lookahead(rules, state, chance, self.style).best())


PLAYERS = {
    "mornington": Players(Style(StrongMorningtonSearch, MorningtonSearch)),
    "anti-mc": Players(Style(AntiMCSearch, AntiMCSearch)),
    "czech": Players(Style(CzechSearch, CzechSearch)),
    "flag": Players(Style(FlagSearch, FlagSearch)),
    "ostrich": Players(Style(ostrich_strong.search, ostrich.search)),
}
