import re
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from games.engine.names import NAME_LIMIT, name_key
from nomicweb.notices import bounces, outbox
from nomicweb.notices.models import Notice
from nomicweb.ops import limits
from nomicweb.players.guests import guest_account_of
from nomicweb.players.models import DOUBLE_CLICK, accounts_named, lock_account

LONGEST_USERNAME = 30
LONGEST_PASSWORD = 256


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    """Fits allauth to the site: its mail joins the outbox, and its limits see past the proxy."""

    error_messages = DefaultAccountAdapter.error_messages | {
        "email_taken": "That address already has an account. Sign in, or reset its password.",
        "long_password": f"A password may have at most {LONGEST_PASSWORD} characters.",
        "long_username": f"A username may have at most {LONGEST_USERNAME} characters.",
        "odd_username": "Use one word of letters, digits and . + - _, starting with a letter or digit.",
    }

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if not settings.MAIL_ENABLED or "user" not in context:
            return
        subject = render_to_string(f"{template_prefix}_subject.txt", context)
        body = render_to_string(f"{template_prefix}_message.txt", context)
        letter = {"kind": Notice.Kind.ACCOUNT, "address": email, "subject": subject}
        with transaction.atomic():
            user = lock_account(context["user"])
            if not user.notices.filter(**letter, created_at__gt=timezone.now() - DOUBLE_CLICK).exists():
                outbox.send([Notice(user=user, body=body, **letter)])

    def get_reset_password_from_key_url(self, key: str) -> str:
        return settings.SITE_URL + urlsplit(str(super().get_reset_password_from_key_url(key))).path

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return settings.SITE_URL + reverse("account_confirm_email", args=[emailconfirmation.key])

    def should_send_confirmation_mail(self, request: HttpRequest, email_address: Any, signup: bool) -> bool:
        return settings.MAIL_ENABLED

    def is_email_verified(self, request: HttpRequest, email: str) -> bool:
        """A postal player who signs up has already agreed to mail at their address."""
        guest = guest_account_of(request)
        return guest is not None and guest.postal_address == email.lower()

    def confirm_email(self, request: HttpRequest, email_address: Any) -> bool:
        bounces.resume(email_address.email)
        return bool(super().confirm_email(request, email_address))

    def get_client_ip(self, request: HttpRequest) -> str:
        return limits.client_address(request)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's key has the Host header in it, whose port the sender can vary."""
        return name_key(credentials.get("email", credentials.get("username", ""))[:NAME_LIMIT])

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if len(username) > LONGEST_USERNAME:
            raise self.validation_error("long_username")
        if not re.fullmatch(r"[^\W_][\w.+-]*", username):
            raise self.validation_error("odd_username")
        if not shallow and accounts_named(username):
            raise self.validation_error("username_taken")
        return str(super().clean_username(username, shallow))

    def clean_password(self, password: str, user: Any = None) -> str:
        if len(password) > LONGEST_PASSWORD:
            raise self.validation_error("long_password")
        return str(super().clean_password(password, user))
