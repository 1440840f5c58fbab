"""Using the admin as a browser would: fetch a page, fill in its form, and send it."""

from datetime import timedelta
from html.parser import HTMLParser

from django.conf import settings
from django.test import Client
from django.utils import timezone

from games.absences import actions as absences
from games.admin.commands import COMMANDS
from games.announcements import actions as announcements
from games.core.gm.game_view import GMGameView
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.deadlines import actions as deadlines
from games.game_settings import actions as game_settings
from games.lobby import actions as lobby
from games.models import TurnRef
from games.seats import actions as seats
from tests.support import cast
from tests.support.pages import words


class _Fields(HTMLParser):
    """What the forms that post would send as they stand, and the value of each choice by its label."""

    def __init__(self, page):
        super().__init__()
        self.values, self.buttons, self.choices = {}, {}, {}
        self.posting, self.inputs, self.select, self.reading = False, {}, None, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form":
            self.posting = attrs.get("method") == "post"
        elif tag == "button" and name:
            self.buttons[name] = value
        elif not self.posting:
            return
        elif tag == "input":
            self.inputs[attrs.get("id")] = (name, value)
            if attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs:
                self.values.setdefault(name, []).append(value or ("on" * (attrs.get("type") == "checkbox")))
        elif tag == "select":
            self.select = name
        elif tag == "option":
            self.reading = (self.select, value)
            if "selected" in attrs or self.select not in self.values:
                self.values[self.select] = [value]
        elif tag == "label":
            self.reading = self.inputs.get(attrs.get("for"))
        elif tag == "textarea":
            self.reading = (name, None)

    def handle_data(self, data):
        if self.reading and data.strip():
            name, value = self.reading
            if value is None:
                self.values[name] = [data.removeprefix("\n")]
            else:
                self.choices.setdefault(name, {})[data.strip()] = value

    def handle_endtag(self, tag):
        self.reading = None


class Tab:
    """One open page."""

    def __init__(self, client, response):
        self.client, self.response, self.text = client, response, words(response)
        fields = _Fields(response.text)
        self.values, self.buttons, self.choices = fields.values, fields.buttons, fields.choices

    def send(self, **typed):
        """Post the form. A choice may be given by the start of its label, and None unticks a box."""
        data = dict(self.values)
        for name, value in typed.items():
            labelled = self.choices.get(name, {}).items()
            data[name] = next((v for label, v in labelled if value and label.startswith(str(value))), value)
        data = {name: value for name, value in data.items() if value is not None}
        return Tab(
            self.client, self.client.post(self.response.wsgi_request.get_full_path(), data, follow=True)
        )


class Admin:
    def __init__(self, user=None):
        self.client = Client()
        self.client.force_login(user or cast.gm())

    def open(self, address="/admin/"):
        return Tab(self.client, self.client.get(address, follow=True))

    def page(self, game, slug="change", query=""):
        return self.open(address(game, slug) + query)

    def do(self, game, slug, /, **typed):
        return self.page(game, slug).send(**typed)


def address(game, slug="change"):
    return f"/admin/games/game/{game.pk}/{slug}/"


def eventful_game():
    """Cottaging at turn 2, after an NMR and a correction, with much for the GM to decide."""
    game, gm, ann = cast.waiting(joined=5), cast.gm(), cast.account("Ann")
    lobby.seat_player(game.pk, gm, "Postie")
    correspondence.write_press(
        game.pk, ann, PressDraft("*Press*, with [a link](https://example.com/).", "Here")
    )
    cast.play_turn(game, {"Postie": None})
    corrections.rerun_turn(game.pk, gm, TurnRef(1), "Bob", "Tongue", "Misread")
    announcements.announce(game.pk, gm, "An announcement")
    game_settings.appoint_co_gm(game.pk, gm, cast.gm("other").username)
    correspondence.write_to_gm(game.pk, ann, "A question")
    away = timezone.localdate() + timedelta(days=30)
    absences.book_absence(game.pk, ann, away, away)
    seats.resign(game.pk, cast.account("Ed"))
    cast.send(game, "Ann")
    return cast.fresh(game)


def a_page_for_each_command():
    """Makes games in every state, and gives the address of each GM command in a game where it applies."""
    teams = cast.waiting("mornington", 4, 3, team_sizes={"Red": 2, "Blue": 2})
    paused = cast.play_turn(cast.running("mornington", 2))
    seats.apply_to_join(paused.pk, cast.account("Lou"), "Lou")
    deadlines.pause(paused.pk, cast.gm(), paused.turn.ref)
    games = [eventful_game(), teams, cast.waiting(joined=6, start_when_full=False), paused]
    games += [cast.play_turn(cast.running("hand-run", 2)), cast.close(cast.running("hand-run", 2))]
    views = [GMGameView(cast.fresh(game), cast.gm()) for game in games]
    return [
        address(next(view.game for view in views if command.applies(view)), slug)
        for slug, command in COMMANDS.items()
        if settings.MAIL_ENABLED or slug != "give-address"
    ]
