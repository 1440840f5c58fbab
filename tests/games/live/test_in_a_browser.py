"""Two real browsers play each other, against the real site."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.ballots import actions as ballots
from games.models import Game, Order
from tests.support import axe, cast

YOUR_TURN = re.compile("^● Your turn")


@pytest.fixture
def open_as(site, new_page):
    def open_page(name, path):
        page = axe.phone(new_page)
        site.sign_in(page, cast.account(name))
        page.goto(path)
        page.evaluate("window.isSamePage = true")
        return page

    return open_page


def play(page, game, name):
    page.locator("#id_order").evaluate("field => field.closest('details')?.setAttribute('open', '')")
    page.fill("#id_order", cast.legal(game, name)[0])
    with page.expect_navigation():
        page.locator(".step-send:enabled").click()


def test_friends_go_from_the_front_page_to_a_first_move_each_and_talk(open_as, new_page):
    ann, bob = open_as("Ann", "/"), axe.phone(new_page)
    ann.get_by_role("link", name="Start a game").click()
    ann.get_by_label("Game", exact=False).first.select_option("mornington")
    ann.get_by_label("Your pseudonym").fill("Ann")
    ann.get_by_role("button", name="Start, and get a link").click()
    bob.goto(ann.get_by_label("Send this link").input_value())
    assert not axe.faults(ann) + axe.faults(bob)
    bob.get_by_label("Pseudonym").fill("Bob")
    bob.get_by_role("button", name="Join the game").dblclick()
    for page in (ann, bob):
        page.wait_for_url("**/orders/**")
    game = Game.objects.get()
    (first, mover), (second, rival) = sorted(
        {"Ann": ann, "Bob": bob}.items(), key=lambda pair: game.players.index(pair[0])
    )
    expect(rival.locator(".due .clock")).to_have_text(re.compile(r"[23]:\d\d left"))

    rival.evaluate("window.isSamePage = true")
    play(mover, game, first)
    expect(rival).to_have_title(YOUR_TURN)
    assert "your-turn" in rival.locator("link[rel=icon]").get_attribute("href")
    mover.fill("#table_message", "Beat <b>that</b>")
    mover.keyboard.press("Enter")
    expect(rival.get_by_role("log", name="Table talk")).to_contain_text(f"{first}: Beat <b>that</b>")
    expect(mover.locator("#table_message")).to_have_value("")
    assert rival.evaluate("window.isSamePage") and not axe.faults(rival)
    play(rival, game, second)
    expect(mover).to_have_title(YOUR_TURN)


def test_a_move_disturbs_nothing_that_is_being_typed(open_as):
    game = cast.table(players=["Ann", "Bob"])
    bob = open_as("Bob", f"/games/{game.pk}/orders/")
    bob.fill("#id_press", "Half a boast")
    bob.get_by_text("Write to a player").click()
    bob.fill("#letter_message", "Dear Ann")
    bob.keyboard.press("Home")
    cast.send(game, "Ann", ready=True)
    expect(bob).to_have_title(YOUR_TURN)
    bob.keyboard.type("My ")
    expect(bob.locator("#letter_message")).to_have_value("My Dear Ann")
    expect(bob.locator("#id_press")).to_have_value("Half a boast")
    expect(bob.locator("#id_press")).to_be_visible()
    assert bob.evaluate("window.isSamePage")


def test_a_choice_outlives_a_vote_and_is_flagged_once_its_turn_has_gone(site, open_as):
    game = cast.table("cottaging", 6)
    ann = open_as("Ann", f"/games/{game.pk}/orders/")
    ann.check("[name=option][value=Buns]")
    ballots.propose(game.pk, cast.account("Bob"), "pause")
    expect(ann.locator(".ballot")).to_contain_text("Pause the game?")
    expect(ann.locator("[name=option][value=Buns]")).to_be_checked()
    site.pass_deadline(game)
    expect(ann.get_by_role("alert")).to_contain_text("The game has moved on while you were choosing")
    assert not Order.objects.exists()


def test_a_refusal_and_what_it_gave_back_outlive_an_update(open_as):
    game = cast.table("cottaging", 6)
    ann = open_as("Ann", f"/games/{game.pk}/orders/")
    ann.get_by_text("Write to a player").click()
    ann.fill("#letter_message", "To nobody yet")
    ann.get_by_role("button", name="Send the letter").click()
    expect(ann.locator("#refusal")).to_be_visible()
    ballots.propose(game.pk, cast.account("Bob"), "pause")
    expect(ann.locator(".ballot")).to_be_visible()
    expect(ann.locator("#refusal")).to_contain_text("Choose whom")
    expect(ann.locator("#letter_message")).to_have_value("To nobody yet")


def test_the_game_page_and_my_games_follow_too(open_as):
    game = cast.table(players=["Ann", "Bob"])
    pages = [open_as("Bob", path) for path in (game.get_absolute_url(), "/me/")]
    cast.send(game, "Ann", ready=True)
    for page in pages:
        expect(page).to_have_title(YOUR_TURN)
        expect(page.get_by_role("link", name="Send your order")).to_be_visible()
        assert page.evaluate("window.isSamePage")


def test_a_lost_connection_is_shown_and_recovers(open_as, browser_problems):
    game = cast.table(players=["Ann", "Bob"])
    bob = open_as("Bob", "/me/")
    bob.context.set_offline(True)
    expect(bob.locator(".live-status")).to_contain_text("No connection")
    cast.send(game, "Ann", ready=True)
    bob.context.set_offline(False)
    expect(bob).to_have_title(YOUR_TURN)
    expect(bob.locator(".live-status")).to_be_empty()
    browser_problems[:] = [problem for problem in browser_problems if "DISCONNECTED" not in problem]


def test_the_clock_is_the_servers_and_an_idle_page_backs_off(site, new_page):
    game, page, polls = cast.table(turn_length=timedelta(minutes=3)), new_page(), []
    site.sign_in(page, cast.account("Ann"))
    page.clock.install(time="2020-01-01")
    page.on("request", lambda request: "/live/W" in request.url and polls.append(request.url))
    page.goto(game.get_absolute_url())
    expect(page.locator(".due .clock")).to_have_text(re.compile(r"[23]:\d\d left"))
    with page.expect_request_finished(lambda request: "/live/W" in request.url and "seen" not in request.url):
        page.clock.fast_forward("20:00")
    polls.clear()
    page.wait_for_timeout(2500)
    assert not polls


def test_the_service_worker_serves_the_whole_site_and_shows_a_push(site, page):
    page.goto("/")
    with page.context.expect_event("serviceworker") as started:
        scope = page.evaluate(
            "navigator.serviceWorker.register('/service-worker.js').then(({ scope }) => scope)"
        )
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    shown = started.value.evaluate(
        """(data) => new Promise((resolve) => {
          self.registration.showNotification = async (title, { body }) => resolve([title, body]);
          self.dispatchEvent(Object.assign(new PushEvent("push", { data }), { waitUntil() {} }));
        })""",
        '{"title": "Your turn", "body": "Bob moved.", "path": "/me/", "tag": "game:1"}',
    )
    assert (scope, shown) == (f"{site.url}/", ["Your turn", "Bob moved."])
