"""The Mornington games: a base game by the house, and the four of Mornington Nomic's Section 4."""

from games.catalogue.mornington.computer import STRATEGIES
from games.catalogue.mornington.computer.moments import moments
from games.catalogue.mornington.computer.reasons import reason
from games.catalogue.mornington.rules import AntiMC, CaptureTheFlag, Czech, HuntTheOstrich, Mornington
from games.engine.declaration import Declaration

MORNINGTON, ANTI_MC, CZECH, FLAG, OSTRICH = (
    Declaration(
        rules,
        STRATEGIES[rules.info.slug],
        f"{__name__}.board.MorningtonBoard",
        rank,
        reason=reason,
        moments=moments,
    )
    for rank, rules in enumerate((Mornington, AntiMC, Czech, CaptureTheFlag, HuntTheOstrich), 2)
)
