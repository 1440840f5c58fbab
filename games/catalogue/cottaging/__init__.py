"""Postal Cottaging."""

from games.catalogue.cottaging import commentary, computer, spreadsheet
from games.catalogue.cottaging.rules import Cottaging
from games.catalogue.cottaging.tutorial import TUTORIAL
from games.engine.declaration import Declaration

COTTAGING = Declaration(
    Cottaging,
    computer.choose,
    f"{__name__}.board.CottagingBoard",
    rank=1,
    easy=computer.choose_easy,
    strong=computer.choose_strong,
    reason=commentary.reason,
    moments=commentary.moments,
    tutorial=TUTORIAL,
    spreadsheet=spreadsheet.read,
)
