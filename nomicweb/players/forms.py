from typing import Any

from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from nomicweb.notices.models import Notice
from nomicweb.ops import limits
from nomicweb.players.addresses import unconfirmed_among
from nomicweb.players.models import User
from nomicweb.players.zones import zone_choices

MOST_TOKENS = 10
OPTIONAL_KINDS = [(kind.value, kind.label) for kind in Notice.Kind if kind not in Notice.ALWAYS_SENT]


def _kinds_field() -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(choices=OPTIONAL_KINDS, required=False)


def _all_but(kinds: list[str]) -> list[str]:
    return [kind for kind, _ in OPTIONAL_KINDS if kind not in kinds]


class PreferencesForm(forms.Form):
    time_zone = forms.ChoiceField(choices=zone_choices, help_text="Deadlines are shown in this zone.")
    mail = _kinds_field()
    push = _kinds_field()

    def __init__(self, user: User, data: Any = None) -> None:
        wanted = {"mail": _all_but(user.muted_kinds), "push": _all_but(user.muted_push_kinds)}
        super().__init__(data, initial={"time_zone": user.time_zone, **wanted})
        self.user = user

    @property
    def rows(self) -> list[tuple[str, str, list[tuple[str, bool]]]]:
        """Each kind of notice, its label, and whether each channel is ticked for it."""
        channels = ["push"] if self.user.is_guest and not self.user.postal_address else ["mail", "push"]
        return [
            (kind, label, [(channel, kind in self[channel].value()) for channel in channels])
            for kind, label in OPTIONAL_KINDS
        ]

    def save(self) -> None:
        self.user.time_zone = self.cleaned_data["time_zone"]
        self.user.muted_kinds = _all_but(self.cleaned_data["mail"])
        self.user.muted_push_kinds = _all_but(self.cleaned_data["push"])
        self.user.save(update_fields=["time_zone", "muted_kinds", "muted_push_kinds"])


class TokenForm(forms.Form):
    name = forms.CharField(label="Name for a new token", max_length=60, help_text="Say what will use it.")

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user

    def clean_name(self) -> str:
        if self.user.tokens.count() >= MOST_TOKENS:
            raise forms.ValidationError(f"You may have {MOST_TOKENS} tokens. Revoke one first.")
        name = " ".join(self.cleaned_data["name"].split())
        if self.user.tokens.filter(name=name).exists():  # As after a reload.
            raise forms.ValidationError(
                f"You already have a token called “{name}”. If you did not copy it, revoke it first."
            )
        return name


class PasswordCheckForm(forms.Form):
    """Asks for the password again, before a change that a borrowed phone should not be able to make."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request
        self.user = user

    def clean_password(self) -> None:
        try:
            limits.PASSWORD_CHECKS.spend(self.request)
        except limits.TooOften as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class AddressForm(PasswordCheckForm):
    email = forms.EmailField(label="New e-mail address", max_length=254)
    field_order = ["email", "password"]

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if User.objects.filter(email__iexact=email).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError("That address belongs to another account.")
        return email

    @transaction.atomic
    def save(self) -> None:
        """Mail goes on to an address that works until the new one is confirmed."""
        user, email = self.user, self.cleaned_data["email"]
        rows = EmailAddress.objects.filter(user=user)
        is_confirmed = bool(user.email) and not unconfirmed_among([user])
        rows.filter(verified=False).delete()
        if is_confirmed and email == user.email.lower():
            return
        if not (is_confirmed and settings.MAIL_ENABLED):
            rows.delete()
            user.email = email
            user.save(update_fields=["email"])
        EmailAddress.objects.add_email(self.request, user, email, confirm=settings.MAIL_ENABLED)
        rows.filter(email=user.email).update(primary=True)
