"""Hand-run games: any game that the engine does not know, with a GM who rules on each turn."""

from games.catalogue.hand_run.rules import HandRun
from games.engine.declaration import Declaration

HAND_RUN = Declaration(HandRun, board=f"{__name__}.board.HandRunBoard", rank=50)
