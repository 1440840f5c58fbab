"""Whole games in Chromium, against the real server and its Celery."""

from playwright.sync_api import expect

from games.catalogue.cottaging.rules import PLAYS
from tests.support import cast

PHONE = {"width": 375, "height": 700}


def sign_up_and_join(page, game, name):
    page.goto(game.get_absolute_url())
    page.get_by_role("link", name="sign up", exact=True).click()
    page.fill("[name=username]", f"{name.lower()}-account")
    page.fill("[name=email]", f"{name.lower()}@example.com")
    page.fill("[name=password1]", "a long password")
    page.fill("[name=password2]", "a long password")
    page.press("[name=password2]", "Enter")
    page.get_by_label("Pseudonym").fill(name)
    page.get_by_role("button", name="Join the game").click()
    expect(page.get_by_text(f"You are in the game as {name}")).to_be_visible()


def choose(page, text):
    play = PLAYS[text]
    page.check(f'[name=option][value="{play.option}"]')
    page.check(f'[name=extra][value="{play.extra or "None"}"]')


def send(page, game, text, press=None):
    page.goto(f"/games/{game.pk}/orders/")
    choose(page, text)
    if press:
        page.get_by_text("Add press").click()
        page.fill("[name=press]", press)
    page.click("#send")


def let_the_deadline_pass(site, game):
    turn = cast.fresh(game).turn
    site.pass_deadline(game)
    site.wait_until(lambda: cast.fresh(game).turns_played == turn.number)


def fits(page):
    page.wait_for_load_state()
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_six_players_go_from_signing_up_to_a_winner(site, new_page):
    game = cast.waiting()
    pages = {name: new_page(viewport=PHONE, java_script_enabled=name == "Ann") for name in cast.NAMES[:6]}
    for name, page in pages.items():
        sign_up_and_join(page, game, name)
    game, ann = cast.fresh(game), pages["Ann"]
    rival = game.rules().restore(game.position).opponent("Ann")
    absent = next(name for name in pages if name not in ("Ann", rival))

    def everyone_orders(but=()):
        for name, page in pages.items():
            if name not in but:
                send(page, game, cast.legal(game, name)[0])
                expect(page.locator(".receipt")).to_contain_text("It will be played")
        let_the_deadline_pass(site, game)

    ann.goto("/me/")
    expect(ann.locator(".due")).to_contain_text("Turn 1: Ann’s order is due by")
    send(ann, game, "Danglies", press="I fear *nobody*.")
    assert fits(ann)
    send(pages[rival], game, "Danglies")
    everyone_orders(but=["Ann", rival, absent])
    ann.goto(f"/games/{game.pk}/turns/1/")
    for news in ("Standoff", f"{absent} sent no order", f"{absent} is fined 10", "I fear nobody."):
        expect(ann.locator("main")).to_contain_text(news)

    send(ann, game, "Danglies")
    expect(ann.get_by_role("alert")).to_contain_text("after a Standoff. (rule 3)")
    assert fits(ann)
    ann.get_by_role("button", name="Insist").click()
    expect(ann.locator(".due")).to_contain_text("your order is illegal")
    everyone_orders(but=["Ann"])
    ann.goto(f"/games/{game.pk}/turns/2/")
    expect(ann.locator("main")).to_contain_text("Ann ordered “Danglies”, which was amended")

    for _ in range(3):
        everyone_orders()
    game = cast.fresh(game)
    ann.goto(game.get_absolute_url())
    expect(ann.locator(".due")).to_contain_text(game.winners[0])
    assert cast.difference_on_replay(game) is None


def test_a_visitor_practises_from_the_front_page_and_the_page_follows_the_computers(site, new_page):
    page = new_page(viewport=PHONE)
    page.goto("/")
    page.get_by_role("button", name="Practise Postal Cottaging").click()
    choose(page, "Buns + Handcuffs")
    expect(page.locator(".outlook:visible")).to_contain_text("with the Handcuffs")
    assert fits(page)
    page.click("#send")
    expect(page.locator(".due h2")).to_contain_text("Turn 2: your turn")

    page.goto("/")
    page.get_by_role("button", name="Practise Hunt the Ostrich").click()
    page.get_by_role("button", name="Hint").click()
    page.click("#send")
    expect(page.get_by_text("All that has happened since you played")).to_be_visible()
    expect(page.get_by_role("button", name="Hint")).to_be_visible()
    page.get_by_role("button", name="Take back turn 1").click()
    expect(page.locator(".due h2")).to_contain_text("Round 1: your turn")
