"""Ordering for the computer players."""

import logging
import secrets

from django.db import InterfaceError, OperationalError

from games import computers
from games.core import notify
from games.core.errors import Busy, Stale
from games.core.locking import TASK_WAIT, LockedGame, lock
from games.deadlines.steps import schedule_turn
from games.engine.chance import Chance
from games.models import Game, Order, Seat
from games.orders.steps import file_order
from games.practice.tutorials import scripted_turn
from games.turns.actions import resolve_if_ready, set_aside

logger = logging.getLogger(__name__)


def think(game_id: int, turn_id: int) -> None:
    """Order for each computer that the turn awaits. The thinking is done without the lock."""
    game = Game.objects.filter(pk=game_id, turn=turn_id).first()
    if game is None:
        return
    try:
        seen = LockedGame(game)
        orders = {seat.name: _choose(seen, seat) for seat in notify.awaited_seats(seen) if seat.is_computer}
        with lock(game_id, TASK_WAIT) as locked:
            if locked.game.turn_id != turn_id or locked.game.position != game.position:
                return
            for seat in notify.awaited_seats(locked):
                if seat.is_computer and seat.name in orders:
                    _file(locked, seat, *orders[seat.name])
            schedule_turn(locked)
    except (Stale, Busy):
        return
    except (OperationalError, InterfaceError):
        raise  # The database's trouble, not this game's. The sweep will queue the turn again.
    except Exception:
        logger.exception("Game %s is set aside", game_id)
        set_aside(game_id, turn_id, "think_at")
        return
    resolve_if_ready(locked)


def _choose(seen: LockedGame, seat: Seat) -> tuple[str, bool]:
    """The order, and whether the computer crashed and left it to chance."""
    actor = seen.turn.actor_of(seat.name) or seat.name
    chance = Chance(secrets.token_hex(16))  # Never the game's seed, which would foretell the draws.
    try:
        if scripted := scripted_turn(seen.game, seen.rules, seen.state):
            return scripted.orders[actor], False
        return computers.choose(seen.rules, seen.state, actor, chance, seen.game.computer_strength), False
    except Exception:
        logger.exception("A computer player crashed in game %s", seen.game.pk)
        return chance.choice("order", seen.rules.legal(seen.state, actor)), True


def _file(locked: LockedGame, seat: Seat, text: str, crashed: bool) -> None:
    file_order(locked, seat, locked.turn.ref, text, text, True, Order.Source.COMPUTER)
    news = (
        f"{seat.name}, a computer, failed to choose an order. Whenever it does, a legal one is drawn for it."
    )
    if crashed and not locked.game.log.filter(text=news).exists():
        locked.log(news)
        notify.owner_and_gms(locked, "a computer player crashed", f"{news} The cause is in the server's log.")
