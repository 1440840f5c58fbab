import re
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string

from nomicweb.notices import outbox
from nomicweb.notices.models import Notice
from nomicweb.ops import limits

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
        kind = Notice.Kind.ACCOUNT
        outbox.send([Notice(user=context["user"], kind=kind, address=email, subject=subject, body=body)])

    def get_reset_password_from_key_url(self, key: str) -> str:
        return settings.SITE_URL + urlsplit(str(super().get_reset_password_from_key_url(key))).path

    def get_client_ip(self, request: HttpRequest) -> str:
        return limits.client_address(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if len(username) > LONGEST_USERNAME:
            raise self.validation_error("long_username")
        if not re.fullmatch(r"[^\W_][\w.+-]*", username):
            raise self.validation_error("odd_username")
        return str(super().clean_username(username, shallow))

    def clean_password(self, password: str, user: Any = None) -> str:
        if len(password) > LONGEST_PASSWORD:
            raise self.validation_error("long_password")
        return str(super().clean_password(password, user))
