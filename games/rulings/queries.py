"""What a GM reads in order to rule. This is the one place where a GM is shown an order."""

from msgspec import Struct

from games.core import permissions
from games.models import Game, Turn
from nomicweb.players.models import User


class Entry(Struct, frozen=True, kw_only=True):
    seat_id: int
    player: str
    text: str | None
    """None for an NMR."""
    is_entered_by_gm: bool
    has_player: bool
    can_be_told: bool
    """Whether the site can send them a private result."""
    results: tuple[str, ...]
    """The private results that they have had for this turn."""


def entries(gm: User, game: Game, turn: Turn) -> list[Entry]:
    """Each player's, once the turn has closed. Before that there are none."""
    permissions.check_may_rule(gm, game)
    if turn.closed_at is None and turn.published_at is None:
        return []
    sent = {order.actor: order for order in game.orders.filter(pk__in=turn.played_orders.values())}
    # An entry that was corrected or imported has no row of its own.
    texts = {ruling["actor"]: ruling["ordered"] for ruling in turn.rulings}
    texts |= {actor: order.text for actor, order in sent.items()}
    results = list(permissions.messages_for_gm(gm).filter(game=game, turn_number=turn.number))
    seats = {seat.name: seat for seat in game.seats.select_related("occupant__user")}
    return [
        Entry(
            seat_id=seat.pk,
            player=name,
            text=texts.get(name),
            is_entered_by_gm=name in sent and sent[name].source == sent[name].Source.GM,
            has_player=seat.occupant is not None,
            can_be_told=seat.user is not None,
            results=tuple(result.text for result in results if result.occupant_id == seat.occupant_id),
        )
        for name in game.in_order_of_play(turn.to_play)
        for seat in [seats[name]]
    ]
