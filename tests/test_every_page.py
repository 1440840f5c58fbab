"""Every kind of page, on a phone, in light and dark. The fixtures watch the console and other hosts."""

from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils import timezone

from games.absences import actions as absences
from games.admin.commands import COMMANDS
from games.announcements import actions as announcements
from games.core.gm.game_view import GMGameView
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.deadlines import actions as deadlines
from games.engine.registry import GAMES
from games.game_settings import actions as game_settings
from games.lobby import actions as lobby
from games.models import Game, TurnRef
from games.seats import actions as seats
from tests.support import axe, cast, desk
from tests.support.routes import TABLE
from tests.support.visiting import Visitor, is_html, owner, places


@pytest.fixture
def phone(new_page, browser_problems):
    return axe.phone(new_page, browser_problems)


class Tour:
    def __init__(self, site, page):
        self.faults, self.seen = [], set()
        self.people = {"stranger": None, "Ann": cast.account("Ann"), "gm": cast.gm(), "owner": owner()}
        self.page, self.site, self.who = page, site, "stranger"

    def become(self, who):
        if who != self.who:
            self.who = who
            self.page.context.clear_cookies()
            if who != "stranger":
                self.site.sign_in(self.page, self.people.get(who) or cast.account(who))

    def visit(self, who, address, status=200):
        self.become(who)
        response = self.page.goto(address)
        assert (response.status, response.request.redirected_from) == (status, None), address
        self.seen.add(route_of(address))
        self.look()

    def press(self, button):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=button).first.click()
        self.look()

    def look(self):
        self.faults += [f"{self.page.url} for {self.who}: {fault}" for fault in axe.faults(self.page)]


def route_of(address):
    try:
        return resolve(address.partition("?")[0]).view_name
    except Resolver404:
        return None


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


def see_each_game(tour):
    for kind, rules in GAMES.items():
        game = cast.running(kind, rules.info.usual_size)
        while game.turn.round <= 1:
            game = cast.play_turn(game)
        tour.visit("stranger", f"/rules/{kind}/")
        tour.visit("stranger", f"/games/{game.pk}/turns/{game.turns_played}/")
        tour.visit(next(iter(game.turn.to_play.values())), f"/games/{game.pk}/orders/")


def see_a_game_on_the_map(tour):
    """From its waiting list to its end."""
    game = cast.waiting("mornington", 4, 3, team_sizes={"Red": 2, "Blue": 2})
    here = game.get_absolute_url()
    tour.visit("Di", here)
    see_acts(tour, game)
    lobby.join(game.pk, cast.account("Di"), "Di")
    game = cast.play_turn(game)
    tour.visit(next(name for name in cast.NAMES if name not in game.turn.to_play), f"{here}orders/")
    tour.visit("stranger", f"{here}state/")
    tour.visit("stranger", f"{here}turns/1/sandbox/")
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    see_acts(tour, game)
    corrections.end_game(game.pk, cast.gm(), game.turn.ref, "drawn", "Agreed")
    correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("A statement"))
    for who, page in [("stranger", ""), ("stranger", "check/"), ("Ann", "orders/")]:
        tour.visit(who, here + page)


def see_newcomers(tour):
    game = cast.running("mornington", 2)
    seats.apply_to_join(game.pk, cast.account("Lou"), "Lou")
    tour.visit("Ann", game.get_absolute_url())
    see_acts(tour, game)


def see_acts(tour, game):
    tour.visit("gm", desk.address(game))
    for slug, act in COMMANDS.items():
        if act not in tour.seen and act.applies(GMGameView(cast.fresh(game), cast.gm())):
            tour.visit("gm", desk.address(game, slug))
            tour.seen.add(act)


def see_practice(tour):
    tour.visit("stranger", "/practice/?game=cottaging")
    tour.press("Practise")
    assert Game.objects.filter(is_practice=True).exists()


def see_refusals(tour, game):
    tour.visit("stranger", "/accounts/login/")
    tour.page.locator("[name=login]").fill("nobody")
    tour.page.locator("[name=password]").fill("wrong")
    tour.press("Sign in")
    tour.visit("gm", desk.address(game, "paste-orders"))
    tour.page.get_by_role("textbox").fill("Orders\nAnn: Buns\nBob: Bunz\nNobody: Buns")
    tour.press("Preview")
    tour.visit("Ann", "/admin/login/", 403)
    tour.visit("stranger", "/nowhere/", 404)
    # A healthy site cannot be made to give these.
    tour.page.route("/*.html", lambda route: route.fulfill(body=template_at(route), content_type="text/html"))
    for name in ("400", "403_csrf", "429", "500"):
        tour.visit("stranger", f"/{name}.html")


def template_at(route):
    return render_to_string(route.request.url.rpartition("/")[2])


def see_the_other_routes(tour, game):
    """Each as the least of the people who is shown it, so that a new route needs no line here."""
    values = places(game, cast.account("Ann"))
    for who, user in tour.people.items():
        visitor = Visitor(user)
        for address in (row.address.format(**values) for row in TABLE if row.get):
            if route_of(address) not in tour.seen:
                response = visitor.get(address)
                if response.status_code == 200 and is_html(response):
                    tour.visit(who, address)


def test_no_page_has_a_serious_violation_or_scrolls_sideways(site, phone):
    tour, game = Tour(site, phone), eventful_game()
    tour.visit("Ann", f"/games/{game.pk}/orders/")
    tour.visit("Lou", f"/games/{game.pk}/")
    tour.visit("gm", "/admin/games/game/add/")
    tour.visit("gm", "/admin/games/game/add/?kind=flag")
    see_acts(tour, game)
    see_acts(tour, cast.waiting(joined=6, start_when_full=False))
    see_each_game(tour)
    see_a_game_on_the_map(tour)
    see_newcomers(tour)
    see_practice(tour)
    see_refusals(tour, game)
    see_the_other_routes(tour, game)
    assert not tour.faults, "\n".join(tour.faults)
    assert tour.seen >= {*COMMANDS.values(), "games:home", "network:station", "admin:players_user_change"}


def test_a_bad_page_is_found_out(phone):
    phone.goto("about:blank")
    phone.set_content(
        "<html lang=en><title>Bad</title>"
        "<style>@media (prefers-color-scheme: dark) { p { color: #eee } }</style>"
        "<p style='width: 500px; background: #fff'>Faint</p><input>"
    )
    found = " ".join(axe.faults(phone))
    for fault in ("scrolls sideways", "label at input", "in the dark, color-contrast"):
        assert fault in found
