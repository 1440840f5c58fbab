"""Starting and joining games, waiting orders, messages and ballots. Each needs a personal token."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from msgspec import structs
from ninja import Query, Router, Status

from games.api import public
from games.api import table_schemas as schemas
from games.api.access import PersonalToken, own_seat, readable_game
from games.api.schemas import Paging
from games.ballots import actions as ballots
from games.ballots.queries import BallotSummary, summaries
from games.core import published
from games.core.errors import Refused
from games.core.private import PrivateMessage, private_message
from games.correspondence import actions as correspondence
from games.correspondence.queries import message_rows
from games.engine.ranked import Choice
from games.hosting import actions as hosting
from games.lobby import actions as lobby
from games.models import Ballot, Game, Message, StandingOrders
from games.waiting_orders.actions import save_waiting_orders
from nomicweb.ops import limits
from nomicweb.players.views import account_of

router = Router(auth=PersonalToken())


# Ninja needs all the methods of a path on one router.
@public.router.post("/games", response={201: schemas.OwnGame}, auth=PersonalToken())
def start_game(request: HttpRequest, new: schemas.NewGame) -> Status[dict[str, Any]]:
    """Open a game with no GM, and take a seat in it. It starts when it is full."""
    limits.NEW_GAMES.spend(request)
    draft = Game(
        **new.model_dump(include={"kind", "size", "title", "options", "private_letters", "table_talk"}),
        turn_length=timedelta(seconds=new.turn_seconds),
        is_unlisted=new.unlisted,
    )
    game = hosting.host_game(
        account_of(request), draft, new.name, computers=new.computers, in_teams=new.teams
    )
    return Status(201, _own_game(game.pk))


@router.post("/games/{int:game_id}/join", response={201: schemas.OwnGame})
def join_game(request: HttpRequest, game_id: int, seat: schemas.NewSeat) -> Status[dict[str, Any]]:
    """Take a place on a waiting list."""
    game = readable_game(request, game_id, seat.invitation)
    limits.SEAT_CHANGES.spend(request)
    invitation = seat.invitation or request.GET.get("invitation", "")
    lobby.join(game.pk, account_of(request), seat.name, team=seat.team, invitation=invitation)
    return Status(201, _own_game(game.pk))


@router.post("/games/{int:game_id}/rematch", response={201: schemas.OwnGame})
def rematch(request: HttpRequest, game_id: int) -> Status[dict[str, Any]]:
    """Offer or accept a rematch of a finished game that had no GM. The answer is the new game."""
    game = readable_game(request, game_id)
    limits.SEAT_CHANGES.spend(request)
    return Status(201, _own_game(hosting.rematch(game.pk, account_of(request)).pk))


def _own_game(game_id: int) -> dict[str, Any]:
    row = Game.objects.get(pk=game_id)
    game, own = published.game(row), {"link": row.link_to_join, "invitation": row.invitation}
    return structs.asdict(game) | {"house": game.house} | own


@router.get("/games/{int:game_id}/waiting-orders", response=schemas.WaitingOrders)
def read_waiting_orders(request: HttpRequest, game_id: int) -> dict[str, Any]:
    """The ranked list that you have left for when your turn comes."""
    _, occupant = own_seat(request, readable_game(request, game_id))
    stored = StandingOrders.objects.filter(occupant=occupant).first()
    return {"turns_taken": occupant.turns, "orders": stored.data if stored else []}


@router.post("/games/{int:game_id}/waiting-orders", response=schemas.WaitingOrders)
def leave_waiting_orders(request: HttpRequest, game_id: int, new: schemas.WaitingOrders) -> Any:
    """Replace your list. When your turn comes, the first order that applies and is legal is played."""
    game = readable_game(request, game_id)
    limits.ORDERS.spend(request)
    choices = [Choice(order.text, order.piece, order.station) for order in new.orders]
    save_waiting_orders(game.pk, account_of(request), new.turns_taken, choices)
    return read_waiting_orders(request, game_id)


@router.get("/games/{int:game_id}/messages", response=schemas.Messages)
def list_messages(request: HttpRequest, game_id: int, page: Query[Paging]) -> dict[str, Any]:
    """All that you may read in a game, newest first."""
    seat, occupant = own_seat(request, readable_game(request, game_id))
    rows = message_rows(occupant, seat.team)
    return {"count": rows.count(), "items": [private_message(row) for row in page.cut(rows)]}


@router.post("/games/{int:game_id}/messages", response={201: schemas.Message})
def send_message(request: HttpRequest, game_id: int, new: schemas.NewMessage) -> Status[PrivateMessage]:
    """To the table, one player, your team or the GM, as far as the game allows."""
    who = readable_game(request, game_id).pk, account_of(request)
    (limits.TALK if new.channel == "table" else limits.MESSAGES).spend(request)
    if new.to and new.channel != "letter":
        raise Refused("Only a letter goes to one player. Leave out `to`, or make the channel `letter`.")
    return Status(
        201,
        private_message(correspondence.write_message(*who, Message.Channel(new.channel), new.text, new.to)),
    )


@router.get("/games/{int:game_id}/ballots", response=schemas.Ballots)
def list_ballots(request: HttpRequest, game_id: int, page: Query[Paging]) -> dict[str, Any]:
    """Your table’s ballots, newest first."""
    game = readable_game(request, game_id)
    own_seat(request, game)
    return {"count": game.ballots.count(), "items": summaries(page.cut(game.ballots.order_by("-id")))}


@router.post("/games/{int:game_id}/ballots", response={201: schemas.Ballot})
def propose(request: HttpRequest, game_id: int, new: schemas.NewBallot) -> Status[BallotSummary]:
    """Put a question to the table, with your own yes."""
    game = readable_game(request, game_id)
    limits.VOTES.spend(request)
    return Status(201, _summary(ballots.propose(game.pk, account_of(request), new.question, new.subject)))


@router.post("/games/{int:game_id}/ballots/{int:ballot_id}/vote", response=schemas.Ballot)
def vote(request: HttpRequest, game_id: int, ballot_id: int, new: schemas.NewVote) -> BallotSummary:
    """You can change it until the ballot is decided."""
    game = readable_game(request, game_id)
    limits.VOTES.spend(request)
    return _summary(ballots.vote(game.pk, account_of(request), ballot_id, is_yes=new.yes))


def _summary(ballot: Ballot) -> BallotSummary:
    return summaries(Ballot.objects.filter(pk=ballot.pk))[0]
