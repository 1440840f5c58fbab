"""The pages behind a postal player's links. Mail scanners follow links, so a GET agrees to nothing."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_http_methods

from games.accounts.actions import adopt_guest, adopt_postal_player
from games.core.errors import Refused
from games.core.responses import private, status_of
from games.mail import actions, links
from games.models import AddressRequest
from games.seats.links import row_named_by
from nomicweb.notices import bounces
from nomicweb.players import guests
from nomicweb.players.models import User


@require_http_methods(["GET", "HEAD", "POST"])
@private
def agree(request: HttpRequest, key: str) -> HttpResponse:
    asked = get_object_or_404(AddressRequest, pk=row_named_by(key))
    if not constant_time_compare(key, links.key_to_agree(asked)):
        raise Http404
    game = asked.occupant.game
    context = {"title": game.title, "name": asked.occupant.seat.name, "address": asked.address}
    try:
        if request.method == "POST" and "no" in request.POST:
            actions.decline(asked)
            return render(request, "games/mail/agree.html", context | {"outcome": "No more will be sent."})
        if request.method == "POST" or asked.status != AddressRequest.Status.ASKED:
            user = actions.agree(asked)
            messages.success(request, f"Your letters go to {asked.address}.")
            return redirect("games:seat_link", game.pk, links.key_to_seat(user))
    except Refused as refusal:
        return render(
            request, "games/mail/agree.html", context | {"outcome": refusal}, status=status_of(refusal)
        )
    return render(request, "games/mail/agree.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@private
def seat_link(request: HttpRequest, game_id: int, key: str) -> HttpResponse:
    """Opens the order page as the postal player. A browser that has seats of its own is asked first."""
    player = User.objects.filter(pk=row_named_by(key), is_active=True).exclude(postal_address="").first()
    if player is None or not constant_time_compare(key, links.key_to_seat(player)):
        return redirect("games:orders", game_id)  # They may have an account now, and can sign in.
    reader = request.user
    if isinstance(reader, User) and not reader.postal_address:
        context = {"address": player.postal_address}
        if request.method != "POST":
            return render(request, "games/mail/join_seats.html", context)
        try:
            if not reader.is_guest:
                adopt_postal_player(player, reader)
                messages.success(request, "Your postal seats are now your account’s.")
                return redirect("games:orders", game_id)
            adopt_guest(reader, player)
        except Refused as refusal:
            return render(
                request,
                "games/mail/join_seats.html",
                context | {"refusal": refusal},
                status=status_of(refusal),
            )
    guests.enter_as(request, player)
    if bounces.is_paused(player.postal_address):
        messages.warning(
            request, "A letter to you bounced, so your mail is paused. “My games” can start it again."
        )
    return redirect("games:orders", game_id)
