"""What a player may do with a personal token."""

from typing import Any

from django.http import HttpRequest
from ninja import Query, Router, Status

from games.api import public, schemas
from games.api.access import PersonalToken, own_seat, readable_game
from games.core.errors import Stale
from games.core.page_cache import cached
from games.core.responses import key_of
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.models import Game, Press, Seat, TurnRef
from games.orders import actions as orders
from games.orders.queries import OwnOrder, illegal_orders, order_rows, own_orders, seats_to_play
from nomicweb.ops import arrivals, limits
from nomicweb.players.views import account_of

router = Router(auth=PersonalToken())


@router.get("/me/due", response=schemas.DuePage)
def list_what_is_due(request: HttpRequest, page: Query[schemas.Paging]) -> dict[str, Any]:
    """The games in which you have an order to write, soonest deadline first."""
    seats = seats_to_play(account_of(request))
    shown = list(page.cut(seats))
    faults = illegal_orders(shown)
    return {"count": seats.count(), "items": [_due(seat, str(faults.get(seat.pk, ""))) for seat in shown]}


def _due(seat: Seat, fault: str) -> dict[str, Any]:
    turn = seat.game.turn
    assert turn is not None
    return {
        "game_id": seat.game_id,
        "game": seat.game.title,
        "actor": turn.actor_of(seat.name),
        "turn": turn.number,
        "revision": turn.revision,
        "deadline": turn.deadline,
        "duty": seat.duty,
        "fault": fault,
    }


@router.get("/games/{int:game_id}/legal", response=schemas.Legal)
def list_legal_orders(request: HttpRequest, game_id: int) -> dict[str, Any]:
    """Your legal orders for the open turn, all in one answer."""
    game = readable_game(request, game_id)
    seat, _ = own_seat(request, game)
    if (turn := game.turn) is None:
        raise Stale("The game is over." if game.started_at else "The game has not started.")
    actor = turn.actor_of(seat.name)
    legal, turns_ahead = cached(key_of({"legal": game.cache_key, "for": actor}), lambda: _legal(game, actor))
    return {
        "turn": turn.number,
        "revision": turn.revision,
        "deadline": turn.deadline,
        "actor": actor,
        "orders": legal,
        "turns_ahead": turns_ahead,
    }


def _legal(game: Game, actor: str | None) -> tuple[list[str], int]:
    rules = game.rules()
    state = rules.restore(game.position)
    return list(rules.legal(state, actor)) if actor else [], rules.turns_ahead(state)


@router.get("/games/{int:game_id}/orders", response=schemas.Orders)
def list_your_orders(request: HttpRequest, game_id: int, page: Query[schemas.Paging]) -> dict[str, Any]:
    """Your own orders in a game, newest first, and what became of each."""
    rows = order_rows(account_of(request)).filter(game=readable_game(request, game_id))
    return {"count": rows.count(), "items": own_orders(page.cut(rows))}


@router.post("/games/{int:game_id}/orders", response={201: schemas.Order})
def send_order(request: HttpRequest, game_id: int, order: schemas.NewOrder) -> Status[OwnOrder]:
    """An order that gets a receipt is the order played, unless you send a later one."""
    user, game = account_of(request), readable_game(request, game_id)
    limits.ORDERS.spend(request)
    filed = orders.submit_order(
        game.pk,
        user,
        TurnRef(order.turn, order.revision),
        order.text,
        ready=order.ready,
        insist=order.insist,
        letter=_letter(request, order.press) if order.press else None,
        arrived_at=arrivals.arrived_at(request),
    )
    return Status(201, own_orders(order_rows(user).filter(pk=filed.pk))[0])


# Ninja needs all the methods of a path on one router.
@public.router.post("/games/{int:game_id}/press", response={201: schemas.FiledPress}, auth=PersonalToken())
def send_press(request: HttpRequest, game_id: int, letter: schemas.NewPress) -> Status[Press]:
    """It is held until the next report. After the end it is an end-game statement, published at once."""
    game = readable_game(request, game_id)
    return Status(201, correspondence.write_press(game.pk, account_of(request), _letter(request, letter)))


def _letter(request: HttpRequest, letter: schemas.NewPress) -> PressDraft:
    limits.PRESS.spend(request)
    return PressDraft(letter.text, letter.dateline, letter.anonymous)
