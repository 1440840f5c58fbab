"""Ordering for the computer players, and their hints."""

import logging
import secrets

from django.db import InterfaceError, OperationalError

from games import computers
from games.core import notify
from games.core.errors import Busy, Stale
from games.core.locking import TASK_WAIT, LockedGame, lock
from games.deadlines.steps import schedule_turn
from games.engine.chance import Chance
from games.models import Game, Order, Seat, Turn
from games.orders.steps import file_order
from games.practice.tutorials import scripted_turn
from games.turns.actions import resolve_if_ready, set_aside

logger = logging.getLogger(__name__)

CROWD = 4
"""While this many turns await a computer, practice games do without the strong one, which is slow."""


def think(game_id: int, turn_id: int) -> None:
    """Order for each computer that the turn awaits, and give any hint. It thinks without the lock."""
    game = Game.objects.filter(pk=game_id, turn=turn_id).select_related("turn").first()
    if game is None:
        return
    try:
        seen = LockedGame(game)
        awaited, strength = notify.awaited_seats(seen), _strength(game)
        orders = {seat.name: _choose(seen, seat, strength) for seat in awaited if seat.is_computer}
        askers = [seat for seat in awaited if seen.turn.wants_hint and not seat.is_computer]
        hint = _choose(seen, askers[0], "middle")[0] if askers else ""
        with lock(game_id, TASK_WAIT) as locked:
            if locked.game.turn_id != turn_id or locked.game.position != game.position:
                return
            for seat in notify.awaited_seats(locked):
                if seat.is_computer and seat.name in orders:
                    _file(locked, seat, *orders[seat.name])
            if seen.turn.wants_hint:
                locked.turn.wants_hint, locked.turn.hint, locked.changed = False, hint, True
            locked.turn.think_at = None  # So that whatever has been asked meanwhile is queued at once.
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


def _strength(game: Game) -> str:
    if game.is_practice and game.computer_strength == "strong":
        return "middle" if Turn.objects.filter(think_at__isnull=False)[:CROWD].count() == CROWD else "strong"
    return game.computer_strength


def _choose(seen: LockedGame, seat: Seat, strength: str) -> tuple[str, bool]:
    """The order, and whether the computer crashed and left it to chance."""
    actor = seen.turn.actor_of(seat.name) or seat.name
    chance = Chance(secrets.token_hex(16))  # Never the game's seed, which would foretell the draws.
    try:
        if scripted := scripted_turn(seen.game, seen.rules, seen.state):
            return scripted.orders[actor], False
        return computers.choose(seen.rules, seen.state, actor, chance, strength), False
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
