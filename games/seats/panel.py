"""The panel on a game's page that says where the reader stands in it."""

from collections import Counter
from typing import Any

from django.http import HttpRequest
from django.utils.http import urlencode

from games.core.permissions import is_invited
from games.core.published import PublicGame
from games.core.shortcuts import person_of
from games.engine.info import TEAM_COLOURS
from games.models import Game, Seat
from games.seats.forms import JoinForm
from games.seats.queries import seat_summaries
from nomicweb.players.models import User


def seat_panel(request: HttpRequest, row: Game, game: PublicGame) -> dict[str, Any]:
    """The context of games/seats/_seat_panel.html. `row` has its seats prefetched."""
    person = person_of(request, row)
    seat = next((seat for seat in row.seats.all() if person and seat.is_held_by(person)), None)
    panel = {"teams": _teams(game, seat), "signed_in": isinstance(person, User)}
    if seat is None:
        return panel | _outsider(request, row, game)
    wanted = row.turn and not row.is_practice and row.admission == "by consent"
    return panel | {
        "own_seat": seat_summaries([seat])[0],
        "consents": list(row.applications.exclude(consents=seat).values("id", "name")) if wanted else [],
    }


def _outsider(request: HttpRequest, row: Game, game: PublicGame) -> dict[str, Any]:
    brought = (request.POST.get("invitation") or request.GET.get("invitation", "")).strip()
    invited = is_invited(row, brought)
    back = row.get_absolute_url() + (f"?{urlencode({'invitation': brought})}" if invited else "")
    user = request.user if isinstance(request.user, User) else None
    return {
        "welcome": invited or not row.invitation,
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
