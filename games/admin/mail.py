"""The desk's page of mail that could not be placed."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.core.errors import Forbidden, Refused
from games.core.locking import lock_as_gm
from games.core.responses import required_number
from games.mail import actions, queries
from nomicweb.inbound import actions as inbound
from nomicweb.inbound.handlers import TryAgain
from nomicweb.inbound.models import IncomingMail
from nomicweb.inbound.queries import correspondent_of
from nomicweb.players.models import User
from nomicweb.players.views import account_of

PAGE = 50


def unplaced_mail(request: HttpRequest) -> HttpResponse:
    gm = account_of(request)
    waiting = queries.unplaced_for(gm)
    if request.method != "POST":
        rows = [queries.describe(mail, gm) for mail in waiting.reverse()[:PAGE]]
        return render(request, "admin/desk/mail.html", {"rows": rows, "count": waiting.count()})
    try:
        with transaction.atomic():
            if request.POST.get("do") == "dismiss-strangers":
                waiting.filter(topic="").update(status=IncomingMail.Status.DISMISSED)
            elif mail := waiting.select_for_update().filter(pk=required_number(request.POST, "mail")).first():
                messages.success(request, _deal_with(mail, gm, request.POST.get("do", "")))
    except Refused as refusal:
        messages.error(request, str(refusal))
    except TryAgain:
        messages.error(request, "The game is busy. Try again in a moment.")
    return redirect("admin:games_game_mail")


def _deal_with(mail: IncomingMail, gm: User, what: str) -> str:
    shown = queries.describe(mail, gm)
    if what == "accept":
        correspondent = correspondent_of(mail)
        if not (shown.may_accept and shown.game_id and correspondent):
            raise Forbidden("Only a postal player’s reply from another address can be accepted.")
        with lock_as_gm(shown.game_id, gm) as locked:
            locked.log(f"Accepted a reply for {shown.player} that came from another address.")
        inbound.read_as_if_from_its_reader(mail, correspondent)
        return f"It has been read as {shown.player}’s, who is told what came of it."
    mail.status = IncomingMail.Status.DISMISSED
    mail.save(update_fields=["status"])
    if what == "write" and shown.may_write and shown.game_id and mail.user:
        actions.write_again(shown.game_id, gm, mail.user)
        return f"{shown.player} has been asked to send it again."
    return "It is dismissed."
