"""What is stored of a game. Actions and steps write these rows, and games.core.published shows them."""

from games.models.ballots import Ballot, Vote
from games.models.clubs import Club, Member
from games.models.game import Game
from games.models.history import Adjustment, LogEntry, Seed
from games.models.mail import AddressRequest
from games.models.orders import Order, StandingOrders
from games.models.press import Complaint, Message, Press
from games.models.proposals import Comment, PointOfOrder, Proposal, RuleChange, Trial
from games.models.results import Rating, Result
from games.models.seats import Absence, Application, Guest, Occupant, Person, Seat, Standby
from games.models.site import SiteSettings
from games.models.subscribers import Subscriber
from games.models.tournaments import Entrant, Match, Tournament
from games.models.turn import Turn, TurnRef
from games.models.uptime import Heartbeat, Outage
from games.models.zine import Article, Issue, IssuePart, ReaderLetter

__all__ = [
    "Absence",
    "AddressRequest",
    "Adjustment",
    "Application",
    "Article",
    "Ballot",
    "Club",
    "Comment",
    "Complaint",
    "Entrant",
    "Game",
    "Guest",
    "Heartbeat",
    "Issue",
    "IssuePart",
    "LogEntry",
    "Match",
    "Member",
    "Message",
    "Occupant",
    "Order",
    "Outage",
    "Person",
    "PointOfOrder",
    "Press",
    "Proposal",
    "Rating",
    "ReaderLetter",
    "Result",
    "RuleChange",
    "Seat",
    "Seed",
    "SiteSettings",
    "Standby",
    "StandingOrders",
    "Subscriber",
    "Tournament",
    "Trial",
    "Turn",
    "TurnRef",
    "Vote",
]
