"""Visiting every route of `routes.TABLE`, and what must hold of any answer."""

import re
from contextlib import contextmanager
from types import SimpleNamespace

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.test import Client
from django.utils import timezone

from games.admin.commands import COMMANDS
from games.live.queries import follow
from games.models import Absence, Club, Game, Subscriber
from games.zine.queries import issues
from network.models import Network
from nomicweb.notices.mail import unsubscribe_path
from nomicweb.notices.models import Notice
from nomicweb.players.models import Token
from tests.support import cast
from tests.support.routes import ADMIN, TABLE

INLINE = re.compile(
    r"""<script(?![^>]*\b(?:src=|type="application/json"))|<style|<[a-z][^<>]*\s(?:on[a-z]+=|style=|href="javascript:)"""
)
PAGES = list(
    dict.fromkeys([*(row.address for row in TABLE), *(f"{ADMIN}/{{game}}/{slug}/" for slug in COMMANDS)])
)
GAME_PAGES = [address for address in PAGES if "{game}" in address]
CLUB_PAGES = [address for address in PAGES if "{club}" in address]
SITE_PAGES = [address for address in PAGES if not re.search(r"\{game\}|\{club\}|\{practice\}", address)]


class Visitor:
    """A browser with a session, and a token for the API. Every answer is checked as it arrives."""

    def __init__(self, user=None):
        self.user, self.client = user, Client()
        if user:
            self.client = Client(headers={"Authorization": f"Bearer {Token.issue(user, 'Test')}"})
            self.client.force_login(user)
        self.remember()

    def remember(self):
        """Send the present session with every later request, even if one of them signs out."""
        name = settings.SESSION_COOKIE_NAME
        self.cookies = {name: self.client.cookies[name].value} if name in self.client.cookies else {}

    def get(self, address):
        return self._ask(self.client.get, address)

    def post(self, address, form):
        as_json = {"content_type": "application/json"} if address.startswith("/api/") else {}
        return self._ask(self.client.post, address, form, **as_json)

    def _ask(self, send, address, *form, **how):
        self.client.cookies.clear()
        self.client.cookies.load(self.cookies)
        response = send(address, *form, **how)
        if is_html(response):
            policy = response["Content-Security-Policy"]
            assert "default-src 'self'" in policy and "unsafe" not in policy, address
            assert not INLINE.findall(response.text), address
        return response


def is_html(response):
    return response.get("Content-Type", "").startswith("text/html")


def places(game, user):
    """What fills the braces in an address. Where the user has no such thing, the number is 0."""
    network, asked = Network.objects.default(), {"asked_at": timezone.now()}

    def first(rows):
        return rows.values_list("pk", flat=True).first() or 0

    return {
        "game": game.pk,
        "game_type": ContentType.objects.get_for_model(Game).pk,
        "kind": game.kind,
        "turn": 1,
        "revision": 0,
        "invitation": game.invitation,
        "deadline": game.turn.deadline.isoformat() if game.turn else "",
        "day": timezone.now().date(),
        "monday": issues()[-1].day,
        "issue_time": int(issues()[-1].due_at.timestamp()),
        "subscription": Subscriber.objects.get_or_create(address="reader@example.com", defaults=asked)[0].key,
        "network": network.slug,
        "network_id": network.pk,
        "version": network.version,
        "digest": network.diagram.digest,
        "station": "bank",
        "user": user.pk,
        "username": user.username,
        "calendar": user.calendar_key,
        "unsubscribe": unsubscribe_path(user.pk, "report").split("/")[-2],
        "live": follow(SimpleNamespace(user=user), game).poll_url.split("/")[-2],
        "token": first(user.tokens),
        "absence": first(Absence.objects.filter(occupant__user=user)),
        "press": first(game.press.held().filter(occupant__user=user)),
        "notice": first(Notice.objects.filter(user=user).order_by("-pk")),
        "club": first(Club.objects.all()),
        "practice": first(Game.objects.filter(is_practice=True)),
    }


def filled(form, values):
    return {name: value.format(**values) if isinstance(value, str) else value for name, value in form.items()}


def owner():
    return cast.account("owner", is_superuser=True)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
