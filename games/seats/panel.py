"""The panel on a game's page that says where the reader stands in it."""

from collections import Counter
from typing import Any

from django.http import HttpRequest
from django.utils.http import urlencode

from games.ballots.queries import proposals, summaries
from games.core import published
from games.core.permissions import is_invited, is_member, may_read_club
from games.core.published import PublicGame
from games.core.shortcuts import invitation_of, person_of
from games.engine.info import TEAM_COLOURS
from games.models import Ballot, Game, Seat
from games.seats.forms import JoinForm
from games.seats.queries import seat_summaries
from nomicweb.players.guests import has_account
from nomicweb.players.models import User


def seat_panel(request: HttpRequest, row: Game, game: PublicGame) -> dict[str, Any]:
    """The context of games/seats/_seat_panel.html. `row` has its seats prefetched."""
    person = person_of(request, row)
    seat = next((seat for seat in row.seats.all() if person and seat.is_held_by(person)), None)
    panel: dict[str, Any] = {
        "teams": _teams(game, seat),
        "may_sit": row.run_by_players or has_account(request),
    }
    if row.club and may_read_club(request.user, row.club):
        panel["of_club"] = {"id": row.club.pk, "name": row.club.name}
    if seat is None:
        return panel | _outsider(request, row, game)
    wanted = row.turn and not (row.is_practice or row.run_by_players) and row.admission == "by consent"
    summary = seat_summaries([seat])[0]
    return panel | {
        "own_seat": summary,
        "your_turn": summary.is_due,
        "consents": list(row.applications.exclude(consents=seat).values("id", "name")) if wanted else [],
        **table_context(row, game, seat),
    }


def table_context(row: Game, game: PublicGame, seat: Seat) -> dict[str, Any]:
    """What a player has besides in a game with no GM: its link, its ballots, and at the end a rematch."""
    if not row.run_by_players:
        return {}
    ballots = summaries(row.ballots.filter(status=Ballot.Status.OPEN)) if row.turn else []
    asked = {(ballot.question, ballot.subject) for ballot in ballots}
    again = Game.objects.filter(rematch_of=row).first() if row.finished_at else None
    return {
        "link_to_join": row.link_to_join,
        "club_id": row.club_id,
        "is_host": seat.occupant is not None and seat.occupant.user_id == row.host_id,
        "can_start": not game.team_sizes and len(game.seats) in game.info.sizes,
        "ballots": ballots,
        "proposals": [
            each for each in proposals(game, seat.name) if (each.question, each.subject) not in asked
        ],
        "rematch": published.game(again) if again else None,
    }


def _outsider(request: HttpRequest, row: Game, game: PublicGame) -> dict[str, Any]:
    brought = invitation_of(request)
    invited = is_invited(row, brought)
    back = row.get_absolute_url() + (f"?{urlencode({'invitation': brought})}" if invited else "")
    user = request.user if isinstance(request.user, User) else None
    return {
        "welcome": is_member(user, row.club_id) if row.club_id else invited or not row.invitation,
        "for_members": row.club_id is not None,
        "invitation": brought if invited else "",
        "wrong_invitation": bool(brought) and not invited,
        "back": urlencode({"next": f"{back}#join"}),
        "form": JoinForm(
            request.POST or request.GET, _teams(game, None) if row.status == Game.Status.OPEN else []
        ),
        "offers": [seat for seat in game.seats if seat.on_offer],
        "admission": row.admission,
        "is_standby": user and row.standbys.filter(user=user).exists(),
        "application": user and row.turn and row.applications.filter(user=user).values("name").first(),
    }


def _teams(game: PublicGame, own: Seat | None) -> list[tuple[str, str]]:
    """The teams that have room, as choices."""
    room = Counter(game.team_sizes) - Counter(seat.team for seat in game.seats)
    teams = [
        (team, f"{team} ({room[team] or 'no'} free)")
        for team in TEAM_COLOURS
        if room[team] or (own and own.team == team)
    ]
    return [("", "Wherever there is room"), *teams] if game.team_sizes else []
