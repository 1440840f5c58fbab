"""Ordering for the computer players."""

import logging
import secrets

from django.db import InterfaceError, OperationalError

from games import computers
from games.actions import clock, filing, tell
from games.actions.locking import TASK_WAIT, Held, lock
from games.actions.refusals import Busy, Stale
from games.actions.resolving import resolve_if_ready, set_aside
from games.engine.chance import Chance
from games.models import Game, Order, Seat

logger = logging.getLogger(__name__)


def think(game_id: int, turn_id: int) -> None:
    """Order for each computer that the turn awaits. The thinking is done without the lock."""
    game = Game.objects.filter(pk=game_id, turn=turn_id).first()
    if game is None:
        return
    try:
        seen = Held(game)
        orders = {seat.name: _choose(seen, seat) for seat in tell.awaited(seen) if seat.is_computer}
        with lock(game_id, TASK_WAIT) as held:
            if held.game.turn_id != turn_id or held.game.position != game.position:
                return
            for seat in tell.awaited(held):
                if seat.is_computer and seat.name in orders:
                    _file(held, seat, *orders[seat.name])
            clock.wind(held)
    except (Stale, Busy):
        return
    except (OperationalError, InterfaceError):
        raise  # The database's trouble, not this game's. The sweep will queue the turn again.
    except Exception:
        logger.exception("Game %s is set aside", game_id)
        set_aside(game_id, turn_id, "think_at")
        return
    resolve_if_ready(held)


def _choose(seen: Held, seat: Seat) -> tuple[str, bool]:
    """The order, and whether the computer crashed and left it to chance."""
    actor = seen.turn.actor_of(seat.name) or seat.name
    chance = Chance(secrets.token_hex(16))  # Never the game's seed, which would foretell the draws.
    try:
        return computers.choose(seen.rules, seen.state, actor, chance), False
    except Exception:
        logger.exception("A computer player crashed in game %s", seen.game.pk)
        return chance.choice("order", seen.rules.legal(seen.state, actor)), True


def _file(held: Held, seat: Seat, text: str, crashed: bool) -> None:
    filing.file_order(held, seat, held.turn.ref, text, text, True, Order.Source.COMPUTER)
    news = (
        f"{seat.name}, a computer, failed to choose an order. Whenever it does, a legal one is drawn for it."
    )
    if crashed and not held.game.log.filter(text=news).exists():
        held.log(news)
        tell.owner_and_gms(held, "a computer player crashed", f"{news} The cause is in the server's log.")
