"""Ordering for the computer players."""

import secrets

from games import computers
from games.actions import clock, filing, tell
from games.actions.locking import Held, lock
from games.actions.resolving import resolve_if_ready
from games.engine.chance import Chance
from games.models import Game, Order


def think(game_id: int, turn_id: int) -> None:
    """Order for each computer that the turn awaits. The thinking is done without the lock."""
    game = Game.objects.filter(pk=game_id, turn=turn_id).first()
    if game is None:
        return
    seen = Held(game)
    chance = Chance(secrets.token_hex(16))  # Never the game's seed, which would foretell the draws.
    orders = {
        seat.name: computers.choose(
            seen.rules, seen.state, seen.turn.actor_of(seat.name) or seat.name, chance
        )
        for seat in tell.awaited(seen)
        if seat.is_computer
    }
    with lock(game_id) as held:
        if held.game.turn_id != turn_id or held.game.position != game.position:
            return
        for seat in tell.awaited(held):
            if seat.is_computer and (text := orders.get(seat.name)):
                filing.file_order(held, seat, held.turn.ref, text, text, True, Order.Source.COMPUTER)
        clock.wind(held)
    resolve_if_ready(held)
