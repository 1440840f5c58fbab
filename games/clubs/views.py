"""The list of clubs, founding one, its front page, its members and its games."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from games.clubs import actions, queries
from games.clubs.forms import FoundForm
from games.clubs.page import ClubPage, club_view
from games.core import permissions, published
from games.core.errors import Refused
from games.core.responses import incomplete, key_of, page_of, private, required_number, status_of
from games.core.shortcuts import invitation_of
from games.live.queries import follow_club
from games.models import Game, Member, Proposal, Seat, SiteSettings
from games.points_of_order import queries as points
from games.proposals import queries as proposals
from games.seats.queries import seat_summaries
from nomicweb.ops import limits
from nomicweb.players.guests import account_required, has_account
from nomicweb.players.views import account_of

PAGE = 25
LATEST = 5


@require_safe
@private
def index(request: HttpRequest) -> HttpResponse:
    page = page_of(request, queries.open_to_all(), PAGE, queries.summaries)
    context = {
        "own": queries.summaries(queries.clubs_of(account_of(request))) if has_account(request) else [],
        "clubs_allowed": SiteSettings.load().clubs_allowed,
        "page": page,
    }
    return render(request, "games/clubs/index.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@private
@account_required
def found(request: HttpRequest) -> HttpResponse:
    form, status = FoundForm(request.POST if request.method == "POST" else None), 200
    try:
        if form.is_valid():
            limits.NEW_CLUBS.spend(request)
            return redirect(form.found(account_of(request), key_of(request.POST)))
    except (Refused, limits.TooOften) as refusal:
        form.add_error(None, str(refusal))
        status = status_of(refusal)
    context = {"form": form, "clubs_allowed": SiteSettings.load().clubs_allowed}
    return render(request, "games/clubs/found.html", context, status=status)


@club_view(posts=True)
def front(page: ClubPage) -> HttpResponse:
    if answer := page.on_post(limits.SEAT_CHANGES, lambda: _change_members(page)):
        return answer
    club, live = page.club, follow_club(page.request, page.club, shows_news=True)
    undecided = proposals.summaries(club.proposals.undecided(), page.member)
    to_vote = [each for each in undecided if page.member and each.status == "voting" and not each.own_vote]
    decided = club.proposals.exclude(decided_at=None).exclude(status=Proposal.Status.WITHDRAWN)
    games = club.games.select_related("turn").order_by("-pk")
    context = {
        "live": live,
        "to_vote": to_vote,
        "undecided": [each for each in undecided if each not in to_vote],
        "decided": proposals.summaries(decided.order_by("-decided_at", "-number")[:LATEST], page.member),
        "games": published.games(games.exclude(status=Game.Status.FINISHED)[:PAGE]),
        "finished": published.games(games.filter(status=Game.Status.FINISHED)[:LATEST]),
    }
    return page.render(
        "games/clubs/front.html", context | (_awaiting(page) if page.member else _joining(page))
    )


def _awaiting(page: ClubPage) -> dict[str, Any]:
    club, seats = page.club, Seat.objects.filter(game__club=page.club, occupant__user=page.user)
    in_play = list(seats.exclude(game__turn=None).select_related("game__turn"))
    due = [seat for seat in seat_summaries(in_play) if seat.is_due]
    to_join = club.games.filter(status=Game.Status.OPEN).exclude(pk__in=seats.values("game"))
    context = {
        "due": due,
        "your_turn": bool(due),
        "to_join": list(to_join.values("id", "title")[:PAGE]),
        "link_to_join": club.link_to_join,
        "is_inactive": page.require_member().status == Member.Status.INACTIVE,
    }
    if not permissions.is_speaker(page.user, club):
        return context
    return context | {
        "to_answer": points.summaries(club.points.filter(answered_at=None)),
        "applicants": queries.members(club, club.members.filter(status=Member.Status.APPLIED)),
    }


def _joining(page: ClubPage) -> dict[str, Any]:
    brought = invitation_of(page.request)
    applied = page.club.members.filter(user=page.request.user.pk, status=Member.Status.APPLIED)
    is_invited = permissions.is_invited(page.club, brought)
    return {
        "invitation": brought if is_invited else "",
        "wrong_invitation": bool(brought) and not is_invited,
        "has_applied": applied.exists(),
        "has_account": has_account(page.request),
    }


def _change_members(page: ClubPage) -> HttpResponse:
    request, who = page.request, (page.club.pk, page.user)
    match request.POST.get("do"):
        case "join":
            actions.join(*who, invitation_of(request))
        case "leave":
            actions.leave(*who)
            messages.success(request, f"You are not in {page.club.name} now.")
            return redirect("games:clubs")
        case "admit" | "decline" as answer:
            actions.answer_applicant(*who, required_number(request.POST, "member"), admit=answer == "admit")
        case "renew":
            actions.renew_link(*who)
            messages.success(request, "The club has a new link, and the old one no longer works.")
        case _:
            raise incomplete()
    return redirect(request.path)


@club_view(posts=True)
def members(page: ClubPage) -> HttpResponse:
    if answer := page.on_post(limits.SEAT_CHANGES, lambda: _change_members(page)):
        return answer
    context = {
        "members": queries.members(page.club, page.club.members.current()),
        "own_id": page.member.pk if page.member else None,
        "link_to_join": page.club.link_to_join if page.member else "",
    }
    return page.render("games/clubs/members.html", context)


@club_view()
def games(page: ClubPage) -> HttpResponse:
    rows = page.club.games.select_related("turn").order_by("-pk")
    listed = page_of(page.request, rows, PAGE, published.games)
    return page.render("games/clubs/games.html", {"page": listed})
