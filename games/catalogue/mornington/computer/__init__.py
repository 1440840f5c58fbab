"""Computer players for the five Mornington games."""

from games.catalogue.mornington.computer import czech, ostrich
from games.catalogue.mornington.computer.anti_mc import AntiMCSearch
from games.catalogue.mornington.computer.flag import FlagSearch
from games.catalogue.mornington.computer.plain import MorningtonSearch

STRATEGIES = {
    "mornington": MorningtonSearch.choose,
    "anti-mc": AntiMCSearch.choose,
    "czech": czech.choose,
    "flag": FlagSearch.choose,
    "ostrich": ostrich.choose,
}
