"""The Mornington games: a base game by the house, and the four of Mornington Nomic's Section 4."""

from games.catalogue.mornington.computer import PLAYERS
from games.catalogue.mornington.computer.moments import moments
from games.catalogue.mornington.computer.reasons import reason
from games.catalogue.mornington.rules import AntiMC, CaptureTheFlag, Czech, Game, HuntTheOstrich, Mornington
from games.catalogue.mornington.tutorials import TUTORIALS
from games.engine.declaration import Declaration


def _declare(rules: type[Game], rank: int) -> Declaration:
    players = PLAYERS[rules.info.slug]
    return Declaration(
        rules,
        players.middle,
        f"{__name__}.board.MorningtonBoard",
        rank,
        easy=players.easy,
        strong=players.strong,
        reason=reason,
        moments=moments,
        tutorial=TUTORIALS[rules.info.slug],
    )


MORNINGTON, ANTI_MC, CZECH, FLAG, OSTRICH = (
    _declare(rules, rank)
    for rank, rules in enumerate((Mornington, AntiMC, Czech, CaptureTheFlag, HuntTheOstrich), 2)
)
