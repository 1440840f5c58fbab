"""What is stored of a game. Actions and steps write these rows, and games.core.published shows them."""

from games.models.game import Adjustment, Game, LogEntry, Seed
from games.models.orders import Order, StandingOrders
from games.models.press import Message, Press
from games.models.seats import Absence, Application, Guest, Occupant, Person, Seat, Standby
from games.models.turn import Turn, TurnRef
from games.models.uptime import Heartbeat, Outage

__all__ = [
    "Absence",
    "Adjustment",
    "Application",
    "Game",
    "Guest",
    "Heartbeat",
    "LogEntry",
    "Message",
    "Occupant",
    "Order",
    "Outage",
    "Person",
    "Press",
    "Seat",
    "Seed",
    "Standby",
    "StandingOrders",
    "Turn",
    "TurnRef",
]
