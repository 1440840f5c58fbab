"""What is stored of a game. Actions and steps write these rows, and games.core.published shows them."""

from games.models.ballots import Ballot, Vote
from games.models.clubs import Club, Member
from games.models.game import Adjustment, Game, LogEntry, Seed
from games.models.orders import Order, StandingOrders
from games.models.press import Complaint, Message, Press
from games.models.results import Rating, Result
from games.models.seats import Absence, Application, Guest, Occupant, Person, Seat, Standby
from games.models.site import SiteSettings
from games.models.tournaments import Entrant, Match, Tournament
from games.models.turn import Turn, TurnRef
from games.models.uptime import Heartbeat, Outage

__all__ = [
    "Absence",
    "Adjustment",
    "Application",
    "Ballot",
    "Club",
    "Complaint",
    "Entrant",
    "Game",
    "Guest",
    "Heartbeat",
    "LogEntry",
    "Match",
    "Member",
    "Message",
    "Occupant",
    "Order",
    "Outage",
    "Person",
    "Press",
    "Rating",
    "Result",
    "Seat",
    "Seed",
    "SiteSettings",
    "Standby",
    "StandingOrders",
    "Tournament",
    "Turn",
    "TurnRef",
    "Vote",
]
