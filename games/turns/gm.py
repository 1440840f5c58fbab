"""The GM command that runs a turn."""

import logging

from games.core.errors import Refused
from games.core.gm.command import TurnCommand
from games.core.gm.game_view import GMGameView
from games.turns import actions

logger = logging.getLogger(__name__)


class Run(TurnCommand):
    slug, title = "run", "Run the turn now"
    about = "Resolves the turn and publishes its report without waiting for the deadline."
    grave = plays_the_turn = True
    details = "admin/desk/_run.html"

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.in_play and not gm_view.paused and not gm_view.game.info.hand_run

    @property
    def button(self) -> str:
        return f"Run turn {self.gm_view.ref.number} now"

    def perform(self) -> str:
        try:
            actions.run_turn_now(*self.who, self.ref)
        except Refused:
            raise
        except Exception as error:
            logger.exception("Game %s could not be resolved for its GM", self.game.pk)
            raise Refused(
                "The turn could not be resolved, and no order is lost. The cause is in the server’s log."
            ) from error
        return f"Turn {self.ref.number} has been run."
