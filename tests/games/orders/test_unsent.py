"""What the order page shows is what it sends, and nothing typed on it is lost."""

import pytest
from django.db import OperationalError
from django.test import Client
from playwright.sync_api import expect

from games.models import Message, Order
from games.orders import actions as orders
from tests.support import cast
from tests.support.ordering import address, order_form, post, send, signed_in
from tests.support.pages import said

pytestmark = pytest.mark.django_db
PLACED = {"wild": ["Upney"], "players": {"Ann": {"station": "Morden"}, "Bob": {"station": "Epping"}}}


def test_ready_from_a_stale_tab_changes_nothing():
    game, ann = cast.running(), signed_in("Ann")
    send(ann, game, option="Fingers")
    old = Order.objects.get()
    send(ann, game, option="Buns")
    assert "no longer your order on file" in said(post(ann, game, mark_ready=old.receipt))
    assert [(each.text, each.ready) for each in Order.objects.order_by("pk")] == [
        ("Fingers", False),
        ("Buns", False),
    ]


def test_a_failed_write_gives_back_all_that_was_typed(monkeypatch):
    def fail(*args, **options):
        raise OperationalError("database or disk is full")

    game, ann = cast.running(), signed_in("Ann")
    monkeypatch.setattr(orders, "submit_order", fail)
    page = send(ann, game, option="Buns", press="A boast", gm_message="A question")
    assert page.status_code == 503
    assert all(text in page.text for text in ("Buns", "A boast", "A question"))


def test_a_form_kept_across_a_sign_out_is_not_shown_to_another_account():
    game, client = cast.running(), Client()
    client.post(address(game), order_form(game, press="A secret", author=cast.account("Ann").pk))
    client.force_login(cast.account("Bob"))
    assert "A secret" not in client.get(address(game)).text


def open_map(site, browser, **options):
    game = cast.running("anti-mc", 2, setup=PLACED, players=["Ann", "Bob"])
    context = browser.new_context(base_url=site.url, viewport={"width": 375, "height": 667}, **options)
    session = signed_in("Ann").cookies["sessionid"].value
    context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    page = context.new_page()
    page.goto(address(game))
    return page


def choose(page):
    page.select_option(".step-pick select", index=1)
    page.get_by_role("button", name="Choose", exact=True).click()
    expect(page.locator(".step.whole")).to_be_attached()
    return page.input_value("#id_order")


@pytest.mark.parametrize("scripts", [True, False])
def test_no_button_wipes_the_rest_of_the_page(live_server, browser, scripts):
    page = open_map(live_server, browser, java_script_enabled=scripts, reduced_motion="reduce")
    page.get_by_text("Add press").click()
    page.fill("[name=press]", "A boast")
    page.fill("[name=gm_message]", "A question")
    order = choose(page)
    page.get_by_role("button", name="Send to the GM").click()
    expect(page.locator(".messages")).to_contain_text("A question")
    expect(page.locator("[name=gm_message]")).to_have_value("")
    expect(page.locator("[name=press]")).to_have_value("A boast")
    expect(page.locator("#id_order")).to_have_value(order)
    assert (Message.objects.count(), Order.objects.count()) == (1, 0)
    page.context.close()


def test_a_reload_keeps_the_order_and_send_waits_for_an_answer(live_server, browser):
    page = open_map(live_server, browser, reduced_motion="reduce")
    order = choose(page)
    page.reload()
    expect(page.locator(".step-order")).to_contain_text(order)
    waiting = []
    page.route("**/part/**", lambda route: waiting.append(route))
    with page.expect_request("**/part/**"):
        page.get_by_role("button", name="Undo").click()
    expect(page.locator(".step-send")).to_be_disabled()
    expect(page.locator("#send")).to_be_disabled()
    waiting[0].abort()
    expect(page.locator(".step-problem")).to_contain_text("could not be reached")
    expect(page.locator(".step-send")).to_be_disabled()
    expect(page.locator("#send")).to_be_disabled()
    page.context.close()


def test_the_page_says_why_no_waiting_order_applied():
    game, bob = cast.running("anti-mc", 2, setup=PLACED, players=["Ann", "Bob"]), signed_in("Bob")
    post(bob, game, do="standing", turns_taken=0, choice="Morden")
    send(signed_in("Ann"), game, order="Colliers Wood", ready="on")
    page = said(bob.get(address(game)))
    assert "None of your waiting orders applied" in page
    assert "“Morden”" in page


def test_a_waiting_order_that_loses_is_not_called_legal():
    setup = {
        "wild": ["Upney"],
        "players": {"Ann": {"station": "Morden"}, "Bob": {"station": "Warren Street"}},
    }
    game = cast.running("anti-mc", 2, setup=setup, players=["Ann", "Bob"])
    page = said(post(signed_in("Bob"), game, do="standing", turns_taken=0, choice="Mornington Crescent"))
    assert "Loses the game now" in page
    assert "Legal now" not in page
