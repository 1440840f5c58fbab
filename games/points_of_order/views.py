"""A club's Points of Order, with the forms that raise and answer one."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.clubs.page import ClubPage, club_view
from games.core import permissions
from games.core.responses import incomplete, number_in, page_of
from games.models import Game
from games.points_of_order import actions, queries
from games.rulesets.queries import procedure_of
from nomicweb.ops import limits

PAGE = 25


@club_view(posts=True)
def index(page: ClubPage) -> HttpResponse:
    posted = page.request.POST

    def raise_point() -> HttpResponse:
        return redirect(
            actions.raise_point(page.club.pk, page.user, posted.get("text", ""), number_in(posted, "game"))
        )

    if answer := page.on_post(limits.MESSAGES, raise_point):
        return answer
    listed = page_of(page.request, page.club.points.reverse(), PAGE, queries.summaries)
    context = {
        "page": listed,
        "games": list(page.club.games.in_play().order_by("-pk").values("id", "title")),
        "chosen": number_in(posted or page.request.GET, "game"),
    }
    return page.render("games/points_of_order/index.html", context)


@club_view(posts=True)
def detail(page: ClubPage, number: int) -> HttpResponse:
    point = get_object_or_404(page.club.points, number=number)
    if answer := page.on_post(limits.MESSAGES, lambda: _answer(page, number)):
        return answer
    context: dict[str, Any] = {"point": queries.summaries([point])[0]}
    if point.game and point.game.turn_id and permissions.is_speaker(page.request.user, page.club):
        context |= _award_choices(page, point.game)
    return page.render("games/points_of_order/detail.html", context)


def _answer(page: ClubPage, number: int) -> HttpResponse:
    posted = page.request.POST
    try:
        amount = int(posted.get("amount") or 0)
    except ValueError:
        raise incomplete() from None
    award = {"player": posted.get("player", ""), "unit": posted.get("unit", "")}
    return redirect(
        actions.answer_point(page.club.pk, page.user, number, posted.get("text", ""), amount=amount, **award)
    )


def _award_choices(page: ClubPage, game: Game) -> dict[str, Any]:
    most = procedure_of(page.club.pk).most_award
    amounts = [amount for amount in range(most, -most - 1, -1) if amount]
    return {
        "players": list(game.seats.values_list("name", flat=True)),
        "amounts": [(str(each), f"{'gains' if each > 0 else 'loses'} {abs(each)}") for each in amounts],
        "units": game.rules_class.award_units if game.is_installed else (),
        "needs_vote": permissions.needs_vote_to_award(page.user, game),
    }
