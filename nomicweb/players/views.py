"""The settings page, and the forms on it."""

from typing import Any, cast

from allauth.account.internal.flows.email_verification import send_verification_email_to_address
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from nomicweb.notices import bounces
from nomicweb.players.addresses import awaiting_confirmation
from nomicweb.players.forms import AddressForm, PreferencesForm, TokenForm
from nomicweb.players.guests import account_required
from nomicweb.players.models import Token, User, lock_account, new_key


def account_of(request: HttpRequest) -> User:
    """The account behind a request to a view that needs one."""
    return cast(User, request.user)


def _settings_page(request: HttpRequest, **shown: Any) -> HttpResponse:
    user = account_of(request)
    context = {
        "preferences": PreferencesForm(user),
        "token_form": TokenForm(user),
        "tokens": list(user.tokens.values("pk", "name", "created_at", "used_at")),
        "calendar_key": user.calendar_key,
        "mail_enabled": settings.MAIL_ENABLED,
        "mail_trouble": mail_trouble(user),
        "origin": request.build_absolute_uri("/").removesuffix("/"),
    }
    return render(request, "players/settings.html", context | shown)


@never_cache
@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _settings_page(request)
    form = PreferencesForm(account_of(request), request.POST)
    if not form.is_valid():
        return _settings_page(request, preferences=form)
    form.save()
    messages.success(request, "Your settings are saved.")
    return redirect("players:settings")


@never_cache
@login_required
def change_address(request: HttpRequest) -> HttpResponse:
    form = AddressForm(request, account_of(request))
    if not form.is_valid():
        return render(request, "players/address.html", {"form": form})
    form.save()
    if form.user.email == form.cleaned_data["email"]:
        messages.success(request, f"Your address is now {form.user.email}.")
    return redirect("players:settings")


@login_required
@require_POST
def restart_mail(request: HttpRequest) -> HttpResponse:
    """Send the letter that confirms an address again, or else end a pause."""
    user = account_of(request)
    if not settings.MAIL_ENABLED:
        return redirect("players:settings")
    if waiting := awaiting_confirmation(user):
        if not send_verification_email_to_address(request, waiting):
            messages.warning(request, "That letter was sent lately. Look in your spam folder, or try later.")
    elif user.mail_address:
        bounces.resume(user.mail_address)
        messages.success(request, f"Your mail goes to {user.mail_address} again.")
    return redirect("players:settings")


def mail_trouble(user: User) -> dict[str, Any] | None:
    """For players/_mail_trouble.html."""
    if not settings.MAIL_ENABLED:
        return None
    if waiting := awaiting_confirmation(user):
        return {"address": waiting.email}
    return {"address": user.mail_address, "is_paused": True} if bounces.is_paused(user.mail_address) else None


@never_cache
@account_required
@require_POST
@transaction.atomic
def make_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(lock_account(account_of(request)), request.POST)
    if not form.is_valid():
        return _settings_page(request, token_form=form)
    # Shown in this response, since a redirect would mean keeping the secret somewhere.
    return _settings_page(request, secret=Token.issue(form.user, form.cleaned_data["name"]))


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(account_of(request).tokens, pk=token_id)
    token.delete()
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("players:settings")


@login_required
@require_POST
def renew_calendar_key(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    user.calendar_key = new_key()
    user.save(update_fields=["calendar_key"])
    messages.success(request, "Your calendar has a new address. The old one no longer works.")
    return redirect("players:settings")
