"""allauth's forms, in the site's words."""

from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.http import HttpRequest

from nomicweb.players.models import User, accounts_named
from nomicweb.players.zones import DEFAULT_ZONE, zone_choices


class SigninForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Username or e-mail address"
        self.fields["login"].widget.attrs["autocapitalize"] = "none"
        self.fields["remember"].label = "Keep me signed in"
        self.fields["remember"].initial = True
        _drop_placeholders(self)

    def clean_login(self) -> str:
        typed: str = super().clean_login()
        named = accounts_named(typed)
        return named[0].username if len(named) == 1 else typed


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    time_zone = forms.ChoiceField(
        choices=zone_choices,
        initial=DEFAULT_ZONE,
        required=False,
        help_text="Deadlines are shown in this zone.",
    )
    field_order = ["username", "email", "password1", "password2", "time_zone"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[
            "username"
        ].help_text = "One word, for your profile. You choose a pseudonym for each game."
        self.fields["username"].widget.attrs["autocapitalize"] = "none"
        self.fields["email"].label = "E-mail address"
        self.fields["email"].help_text = "For receipts, reminders and a lost password. No player sees it."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        _drop_placeholders(self)

    def custom_signup(self, request: HttpRequest, user: User) -> None:
        user.time_zone = self.cleaned_data["time_zone"] or DEFAULT_ZONE
        user.save(update_fields=["time_zone"])


class ResetForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = "E-mail address"
        _drop_placeholders(self)


def _drop_placeholders(form: forms.Form) -> None:
    """They only repeat the labels."""
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)
