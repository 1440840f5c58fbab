"""Computer players for the five Mornington games."""

from games.catalogue.mornington.computer import czech, ostrich
from games.catalogue.mornington.computer.anti_mc import Survival
from games.catalogue.mornington.computer.flag import Raid
from games.catalogue.mornington.computer.plain import Race

STRATEGIES = {
    "mornington": Race.choose,
    "anti-mc": Survival.choose,
    "czech": czech.choose,
    "flag": Raid.choose,
    "ostrich": ostrich.choose,
}
