"""The pages for signing up and in, where they differ from allauth's."""

from contextlib import suppress
from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.decorators import secure_admin_login
from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from nomicweb.players.models import DOUBLE_CLICK, accounts_named


class SignupView(allauth.SignupView):  # type: ignore[misc]
    """The second half of a double click signs in to the account that the first half made."""

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)

    def form_invalid(self, form: Any) -> Any:
        name, password = form.data.get("username", "").strip(), form.data.get("password1")
        is_new = accounts_named(name).filter(date_joined__gt=timezone.now() - DOUBLE_CLICK).exists()
        with suppress(ValidationError):  # Too many wrong passwords.
            if is_new and (
                user := get_adapter().authenticate(self.request, username=name, password=password)
            ):
                return perform_login(self.request, user, redirect_url=self.get_success_url())
        return super().form_invalid(form)


def reset_password(request: HttpRequest) -> HttpResponse:
    """Offer a link by mail only if mail can be sent."""
    if not settings.MAIL_ENABLED:
        return render(request, "players/reset_by_owner.html")
    return cast(HttpResponse, allauth.password_reset(request))


@secure_admin_login  # type: ignore[untyped-decorator]
def admin_login(request: HttpRequest) -> HttpResponse:
    """Send a stranger to the site's one sign-in form, since the admin's own has no rate limit."""
    return admin.site.login(request)
