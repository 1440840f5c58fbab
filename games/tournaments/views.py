"""The list of tournaments, the form that opens one, and its bracket or cross-table."""

from itertools import groupby
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from games.core import permissions
from games.core.errors import Refused
from games.core.responses import incomplete, key_of, number_in, private, status_of
from games.models import Club, Tournament
from games.results.queries import POINTS, Record
from games.tournaments import actions, queries
from games.tournaments.forms import TournamentForm
from games.tournaments.queries import MatchSummary
from nomicweb.ops import limits
from nomicweb.players.guests import account_required, has_account
from nomicweb.players.views import account_of


@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    listed = Tournament.objects.filter(Q(club=None) | Q(club__is_unlisted=False))
    context = {"tournaments": queries.latest(listed), "is_gm": permissions.is_gm(request.user)}
    return render(request, "games/tournaments/overview.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@private
@account_required
def new(request: HttpRequest) -> HttpResponse:
    club = get_object_or_404(Club, pk=number_in(request.GET, "club")) if "club" in request.GET else None
    if club and not permissions.may_read_club(request.user, club):
        raise Http404
    form, refusal = TournamentForm(request.POST if request.method == "POST" else None), None
    try:
        permissions.check_may_organise(account_of(request), club)
        if form.is_valid():
            limits.NEW_GAMES.spend(request)
            return redirect(
                actions.open_tournament(account_of(request), form.draft(club), key=key_of(request.POST))
            )
    except (Refused, limits.TooOften) as error:
        refusal = error
    context = {"form": form, "refusal": refusal, "club_name": club.name if club else ""}
    return render(
        request, "games/tournaments/new.html", context, status=status_of(refusal) if refusal else 200
    )


@require_http_methods(["GET", "HEAD", "POST"])
@private
def detail(request: HttpRequest, tournament_id: int) -> HttpResponse:
    row, refusal = get_object_or_404(Tournament.objects.select_related("club"), pk=tournament_id), None
    if row.club and not permissions.may_read_club(request.user, row.club):
        raise Http404
    if request.method == "POST":
        if not has_account(request):
            return redirect_to_login(request.path)
        try:
            return redirect(_change(request, row))
        except (Refused, limits.TooOften) as error:
            refusal = error
    context = _standing(request, row) | {"refusal": refusal, "pseudonym": request.POST.get("pseudonym")}
    return render(
        request, "games/tournaments/detail.html", context, status=status_of(refusal) if refusal else 200
    )


def _change(request: HttpRequest, row: Tournament) -> str:
    limits.SEAT_CHANGES.spend(request)
    match request.POST.get("do"):
        case "enter":
            actions.enter(row.pk, account_of(request), request.POST.get("pseudonym", ""))
        case "withdraw":
            actions.withdraw(row.pk, account_of(request))
        case "start":
            actions.start(row.pk, account_of(request))
        case "cancel":
            actions.cancel(row.pk, account_of(request))
            return "games:tournaments"
        case _:
            raise incomplete()
    return row.get_absolute_url()


def _standing(request: HttpRequest, row: Tournament) -> dict[str, Any]:
    entrants, matches = list(row.entrants.values("name", "user", "has_withdrawn")), queries.matches_of(row)
    own = next((each for each in entrants if each["user"] == request.user.pk), None)
    name = own["name"] if own else ""
    playing = [match for match in matches if name in (match.first, match.second) and not match.is_over]
    return {
        "tournament": queries.summary(row),
        "club": {"id": row.club.pk, "name": row.club.name} if row.club else None,
        "entrants": entrants,
        "own": own,
        "own_game": playing[-1].games[-1] if playing else None,
        "runs_it": permissions.runs_tournament(request.user, row),
        "rounds": [list(each) for _, each in groupby(matches, lambda match: match.round)],
        "cross_table": [] if row.is_knockout else _cross_table([each["name"] for each in entrants], matches),
        "winners": row.winners,
    }


def _cross_table(names: list[str], matches: list[MatchSummary]) -> list[dict[str, Any]]:
    """A row for each entrant, best first, with their points and game against each of the others."""
    table = queries.table_of(matches)
    table += [Record(name, 0, 0, 0) for name in names if all(name != record.name for record in table)]
    cells = {}
    for match in matches:
        points = {name: POINTS.get(outcome, 0) for name, outcome in queries.outcomes(match)}
        for one, other in ((match.first, match.second), (match.second, match.first)):
            cells[one, other] = {"points": points.get(one or "", "…"), "game": next(iter(match.games), None)}
    return [{"record": row, "cells": [cells.get((row.name, other.name)) for other in table]} for row in table]
