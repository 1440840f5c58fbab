"""Computer players for the five Mornington games."""

from games.computers.mornington import czech, ostrich
from games.computers.mornington.anti_mc import Survival
from games.computers.mornington.flag import Raid
from games.computers.mornington.plain import Race

STRATEGIES = {
    "mornington": Race.choose,
    "anti-mc": Survival.choose,
    "czech": czech.choose,
    "flag": Raid.choose,
    "ostrich": ostrich.choose,
}
