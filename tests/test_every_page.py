"""Every kind of page, on a phone, in light and dark. None may fail axe or scroll sideways."""

import pytest
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve

from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.engine.registry import GAMES
from games.lobby import actions as lobby
from games.models import Game
from games.seats import actions as seats
from tests.support import axe, cast, desk
from tests.support.clubs import eventful_club
from tests.support.routes import TABLE
from tests.support.visiting import Visitor, is_html, owner, places


@pytest.fixture
def phone(new_page):
    return axe.phone(new_page)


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


@pytest.fixture
def tour(site, phone):
    tour = Tour(site, phone)
    yield tour
    assert not tour.faults, "\n".join(tour.faults)


@pytest.mark.parametrize("kind", GAMES)
def test_a_games_own_pages(tour, kind):
    game = cast.running(kind, GAMES[kind].info.usual_size)
    while game.turn.round <= 1:
        game = cast.play_turn(game)
    tour.visit("stranger", f"/rules/{kind}/")
    tour.visit("stranger", f"/games/{game.pk}/turns/{game.turns_played}/")
    tour.visit(next(iter(game.turn.to_play.values())), f"/games/{game.pk}/orders/")


def test_a_game_on_the_map_from_its_waiting_list_to_its_end(tour):
    game = cast.waiting("mornington", 4, 3, team_sizes={"Red": 2, "Blue": 2})
    here = game.get_absolute_url()
    tour.visit("Di", here)
    lobby.join(game.pk, cast.account("Di"), "Di")
    game = cast.play_turn(game)
    tour.visit(next(name for name in cast.NAMES if name not in game.turn.to_play), f"{here}orders/")
    tour.visit("stranger", f"{here}state/")
    tour.visit("stranger", f"{here}turns/1/sandbox/")
    corrections.end_game(game.pk, cast.gm(), game.turn.ref, "drawn", "Agreed")
    correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("A statement"))
    for who, page in [("stranger", ""), ("stranger", "check/"), ("Ann", "orders/")]:
        tour.visit(who, here + page)


def test_a_player_asked_to_consent_to_a_newcomer(tour):
    game = cast.running("mornington", 2)
    seats.apply_to_join(game.pk, cast.account("Lou"), "Lou")
    tour.visit("Ann", game.get_absolute_url())


def test_every_gm_command(tour):
    tour.visit("gm", "/admin/games/game/add/")
    tour.visit("gm", "/admin/games/game/add/?kind=flag")
    tour.visit("gm", "/admin/games/game/import/?kind=cottaging")
    pages = desk.a_page_for_each_command()
    for address in {page.rsplit("/", 2)[0] + "/change/" for page in pages} | set(pages):
        tour.visit("gm", address)


def test_practice(tour):
    tour.visit("stranger", "/practice/?game=cottaging")
    tour.press("Practise")
    assert Game.objects.filter(is_practice=True).exists()


def test_refusals(tour):
    game = cast.running()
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


def test_every_route(tour):
    """Each as the least of the people who is shown it, so that a new route needs no line here."""
    game = desk.eventful_game()
    eventful_club()
    values = places(game, cast.account("Ann"))
    tour.visit("Lou", game.get_absolute_url())
    for who, user in tour.people.items():
        visitor = Visitor(user)
        for address in (row.address.format(**values) for row in TABLE if row.get):
            if route_of(address) not in tour.seen:
                response = visitor.get(address)
                if response.status_code == 200 and is_html(response):
                    tour.visit(who, address)
    assert tour.seen >= {"games:home", "games:orders", "network:station", "admin:players_user_change"}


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
