"""The only SQL written by hand, for the two busiest pages.

The ORM takes longer to write one of these queries than the database takes to answer it, and the targets for
reports and order pages in docs/performance.md turn on that time. Both SQLite and PostgreSQL run them.
"""

from typing import Any, NamedTuple

from django.db import connection
from django.db.models import BigIntegerField

from games.models.orders import Order
from games.models.press import Message

EDITION = "SELECT edition, updated_at FROM games_game WHERE id = %s AND NOT is_practice"
GLANCE = """
    SELECT edition, updated_at, s.occupant_id, COALESCE(s.duty, ''),
        EXISTS (SELECT 1 FROM games_standingorders WHERE occupant_id = o.id),
        EXISTS (SELECT 1 FROM games_press WHERE occupant_id = o.id AND published_at IS NULL),
        EXISTS (SELECT 1 FROM games_message WHERE game_id = g.id AND (occupant_id = o.id OR channel = %s))
    FROM games_game g LEFT JOIN games_occupant o ON o.game_id = g.id AND o.user_id = %s AND o.left_at IS NULL
        LEFT JOIN games_seat s ON s.occupant_id = o.id
    WHERE g.id = %s AND NOT is_practice
"""
ORDERS = """
    SELECT * FROM games_order
    WHERE game_id = %s AND occupant_id = %s AND (turn_number >= %s OR receipt = %s) ORDER BY id
"""


class Glance(NamedTuple):
    """What an order page need not ask for again, or at all."""

    edition: str
    occupant_id: int | None
    """The reader's spell in a seat, if they have one now."""
    duty: str
    has_standing_orders: bool
    has_held_press: bool
    may_have_messages: bool


def edition(game_id: int) -> str | None:
    """A key that changes with every public change to the game. A practice game has none."""
    found = _first(EDITION, game_id)
    return _key(game_id, *found) if found else None


def glance(game_id: int, user_id: int | None) -> Glance | None:
    found = _first(GLANCE, Message.Channel.TEAM.value, user_id, game_id)
    return Glance(_key(game_id, *found[:2]), found[2], found[3], *map(bool, found[4:])) if found else None


def orders_since(game_id: int, occupant_id: int, turn_number: int, or_receipt: str) -> list[Order]:
    return list(Order.objects.raw(ORDERS, [game_id, occupant_id, turn_number, or_receipt]))


def _key(game_id: int, edition: object, updated_at: object) -> str:
    """The time is there because a restored backup counts through the same editions again."""
    return f"{game_id}:{edition}:{updated_at}".replace(" ", "T")


def _first(sql: str, *values: int | str | None) -> tuple[Any, ...] | None:
    # An id from an address may be any size, and SQLite would raise.
    if any(isinstance(value, int) and value > BigIntegerField.MAX_BIGINT for value in values):
        return None
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row
