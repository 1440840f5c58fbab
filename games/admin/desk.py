"""The GM's desk, which is the admin's front page, and the commands that belong to no one game."""

from datetime import datetime
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from games.admin.owner import require_owner
from games.core import permissions
from games.core.errors import Refused
from games.core.gm.command import DAMAGED, SeenField, TurnField, write_ref
from games.core.gm.desk_game import desk_game
from games.core.gm.game_view import GMGameView
from games.core.gm.times import LengthField
from games.deadlines import actions as deadlines
from games.mail.queries import unplaced_for
from games.models import Application, Game, Message, ReaderLetter, Seat, TurnRef
from games.schedule import in_words, spell_out
from games.zine.queries import issues
from nomicweb.players.admin import AccountAdmin
from nomicweb.players.models import User, accounts_named
from nomicweb.players.views import account_of

PAGE_SIZE = 20
MOST_EXTENDED = 500
"""Games in one go. Each is a transaction of its own, with its own mail."""


def desk(request: HttpRequest) -> HttpResponse:
    gm = account_of(request)
    games = permissions.games_managed_by(gm)
    soonest = F("turn__deadline").asc(nulls_last=True)
    context = {
        "decisions": _page(request, "decisions", _needing_a_decision(games, gm).order_by(soonest, "pk")),
        "playing": _page(request, "playing", games.in_play().order_by(soonest, "pk")),
        "waiting": _page(request, "waiting", games.newest(Game.Status.OPEN)),
        "complaints": permissions.messages_for_owner(gm).filter(complaint__settled_at=None).count(),
        "issue": issues()[-1] if permissions.is_editor(gm) else None,
        "letters": ReaderLetter.objects.filter(issue=None).count() if permissions.is_editor(gm) else 0,
        "unplaced": unplaced_for(gm).count() if settings.EMAIL_REPLY_TO else 0,
        "can_extend": _extendable(gm).exists(),
    }
    return render(request, "admin/desk/desk.html", context)


def _page(request: HttpRequest, name: str, games: QuerySet[Game]) -> Page[Any]:
    rows = games.select_related("turn").defer("position", "standings").prefetch_related("seats__occupant")
    page: Page[Any] = Paginator(rows, PAGE_SIZE).get_page(request.GET.get(name))
    page.object_list = [desk_game(GMGameView(game, account_of(request))) for game in page.object_list]
    return page


def _needing_a_decision(games: QuerySet[Game], gm: User) -> QuerySet[Game]:
    seats = Seat.objects.filter(game=OuterRef("pk"))
    unanswered = permissions.messages_for_gm(gm).filter(channel=Message.Channel.TO_GM, answered=False)
    joined = Subquery(seats.order_by().values("game").annotate(count=Count("pk")).values("count"))
    return (
        games.filter(run_by_players=False)
        .annotate(
            has_message=Exists(unanswered.filter(game=OuterRef("pk"))),
            has_newcomer=Exists(Application.objects.filter(game=OuterRef("pk"))),
        )
        .filter(
            Q(has_message=True)
            | Q(has_newcomer=True)
            | Q(turn__failures__gt=0)
            | Q(turn__closed_at__isnull=False)
            | Q(status=Game.Status.OPEN, size=joined)
            | Exists(seats.filter(on_offer=True))
        )
    )


def _extendable(gm: User) -> QuerySet[Game]:
    """Only games that they run themselves, even for the owner, who may manage any."""
    return Game.objects.listed().filter(gms=gm, turn__deadline__isnull=False)


class SeenGamesField(forms.MultipleChoiceField):
    """Games, each with the turn and deadline that were shown. The use case refuses any that has moved on."""

    widget = forms.CheckboxSelectMultiple

    def clean(self, value: Any) -> list[tuple[int, TurnRef, datetime]]:
        if not 0 < len(value or ()) <= MOST_EXTENDED:
            raise ValidationError(f"Tick between 1 and {MOST_EXTENDED} games.")
        try:
            return [
                (int(pk), TurnField().clean(ref), SeenField().clean(seen))
                for pk, ref, seen in map(str.split, value)
            ]
        except ValueError:
            raise ValidationError(DAMAGED) from None


class ExtendAllForm(forms.Form):
    by = LengthField(label="By how long", initial="24 hours", help_text="Such as 12 hours, 3 days or a week.")
    games = SeenGamesField(help_text=f"The {MOST_EXTENDED} with the nearest deadlines are listed, at most.")

    def __init__(self, gm: User, data: Any = None) -> None:
        rows = _extendable(gm).order_by("turn__deadline", "pk")
        fields = ("pk", "title", "turn__number", "turn__revision", "turn__deadline")
        choices = {
            f"{pk} {write_ref(TurnRef(number, revision))} {due.isoformat()}": (
                f"{title}: turn {number}, due {spell_out(due, gm.zone)}"
            )
            for pk, title, number, revision, due in rows.values_list(*fields)[:MOST_EXTENDED]
        }
        super().__init__(data, initial={"games": list(choices)})
        field = self.fields["games"]
        assert isinstance(field, SeenGamesField)
        field.choices = list(choices.items())
        if len(choices) < MOST_EXTENDED:
            field.help_text = ""


def extend_all(request: HttpRequest) -> HttpResponse:
    gm = account_of(request)
    form = ExtendAllForm(gm, request.POST if request.method == "POST" else None)
    if form.is_valid():
        by, extended, refusals = form.cleaned_data["by"], 0, []
        titles = dict(permissions.games_managed_by(gm).filter(gms=gm).values_list("pk", "title"))
        if any(pk not in titles for pk, _, _ in form.cleaned_data["games"]):
            raise PermissionDenied
        for pk, ref, seen in form.cleaned_data["games"]:
            try:
                deadlines.extend_deadline(pk, gm, ref, seen, by)
                extended += 1
            except Refused as refusal:
                refusals.append(f"{titles[pk]} was not extended. {refusal}")
        if extended:
            messages.success(request, f"Extended {extended} game{pluralize(extended)} by {in_words(by)}.")
            for text in refusals:
                messages.warning(request, text)
            return redirect("admin:index")
        form.add_error(None, ValidationError(refusals))
    return render(request, "admin/desk/extend_all.html", {"form": form})


class MakeGMForm(forms.Form):
    account = forms.CharField(label="Username or e-mail address")

    def clean_account(self) -> QuerySet[User]:
        typed, active = self.cleaned_data["account"], User.objects.filter(is_active=True)
        found = active.filter(pk__in=accounts_named(typed)) or active.filter(email__iexact=typed)
        if not found:
            raise ValidationError("No account has that name or address. They must sign up first.")
        if len(found) > 1:
            raise ValidationError("More than one account answers to that. Choose from the list of accounts.")
        return found


def make_gm(request: HttpRequest) -> HttpResponse:
    require_owner(request)
    form = MakeGMForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        accounts = AccountAdmin(User, admin.site)
        appoint = accounts.make_editor if "editor" in request.POST else accounts.make_gm
        appoint(request, form.cleaned_data["account"])
        return redirect("admin:index")
    return render(request, "admin/desk/make_gm.html", {"form": form})
