"""Three people on phones run a club, through the browser alone. The database is only read."""

from playwright.sync_api import expect

from games.engine.record import decode
from games.engine.verify import verify
from games.models import Game
from tests.support import axe, cast

NAMES = ("Ann", "Bob", "Cy")


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def propose(page, club, about, topic, **answers):
    if page.url != club:
        page.goto(club)
    page.get_by_role("link", name="Propose a rule").click()
    for label, value in [("What is it about?", about), ("What would you change?", topic)]:
        if page.get_by_label(label).input_value() != value:
            page.get_by_label(label).select_option(value)
            press(page, "Next")
    for name, value in answers.items():
        field = page.locator(f"[name=rule-{name}]")
        field.select_option(value) if field.evaluate("field => field.matches('select')") else field.fill(
            value
        )
    press(page, "Next")
    sentence = page.locator(".changes li").inner_text()
    press(page, "Propose it")
    return sentence


def all_vote(people, club):
    for page in people.values():
        if page.url != club:  # Those who are there get the proposal with no reload.
            page.goto(club)
        press(page, "FOR")
    expect(page.get_by_role("status").first).to_contain_text("it is adopted")


def write(people, text=""):
    """Whoever is to play types an order, by default the first legal one. Gives their page."""
    game = Game.objects.get()
    (name,) = game.turn.to_play.values()
    page = people[name]
    page.goto(f"/games/{game.pk}/orders/")
    page.locator("#id_order").evaluate("field => field.closest('details')?.setAttribute('open', '')")
    page.fill("#id_order", text or cast.legal(game, name)[0])
    return page


def order(people, text=""):
    page = write(people, text)
    with page.expect_navigation():
        page.locator(".step-send:enabled").click()
    page.goto("about:blank")  # Or it would draw its map again for every turn.


def test_three_people_change_the_rules_of_their_running_game_and_verify_it(site, new_page):
    people = {name: new_page(viewport=axe.PHONE) for name in NAMES}
    ann, bob, cy = people.values()
    for name, page in people.items():
        site.sign_in(page, cast.account(name))
    ann.goto("/games/")
    ann.get_by_role("link", name="Clubs").click()
    ann.get_by_role("link", name="Found a club").click()
    ann.get_by_label("Its name").fill("The Night Tube")
    press(ann, "Found it, and get a link")
    club, link = ann.url, ann.get_by_label("The link that lets a friend join").input_value()
    for page in (bob, cy):
        page.goto(link)
        press(page, "Join the club")

    ann.get_by_role("link", name="Start a game").click()
    ann.get_by_label("Game", exact=False).first.select_option("mornington")
    ann.get_by_label("Players").select_option("3")
    ann.get_by_label("Pace").select_option("86400")
    ann.get_by_label("Your pseudonym").fill("Ann")
    press(ann, "Start, and get a link")
    for name, page in [("Bob", bob), ("Cy", cy)]:
        page.locator(".due", has_text="wants players").get_by_role("link").click()  # With no reload.
        page.get_by_label("Pseudonym").fill(name)
        press(page, "Join the game")
    for page in people.values():
        page.wait_for_url("**/orders/**")
        page.goto(club)
    here = Game.objects.get().get_absolute_url()
    order(people)

    game = "game:mornington"
    free = {f"value_{code}": "" for code in ("Re", "Bk", "Bu", "Gr", "Br", "Si")}
    for page, topic, answers, sentence in [
        (ann, "setting:prices/Opening MC", free | {"value_Go": "1"}, "Opening MC costs 1 Gold (was "),
        (bob, "ban:closed", {"value": "Bank"}, "Bank is closed"),
        (cy, "trigger:stay", {"if_from_round": "2", "then": "gains:Go"}, "or later, the player gains 1 Gold"),
    ]:
        assert sentence in propose(page, club, game, topic, **answers)
        all_vote(people, club)
    for _ in range(2):
        order(people)
    ann.goto(f"{here}turns/3/")
    expect(ann.locator("main")).not_to_contain_text("by a house rule")  # The round was not over.

    expect(write(people, "Bank").locator("main")).to_contain_text("A house rule has closed Bank")
    for _ in range(3):
        order(people, "Pass")
    ann.goto(f"{here}turns/4/")
    expect(ann.locator("main")).to_contain_text("1 Gold, by a house rule: When a player Passes or Farkles")
    order(people, "[Opening MC] Farkle")
    ann.goto(f"{here}turns/7/")
    expect(ann.locator("main")).to_contain_text("paid 1 Gold for [Opening MC]")

    assert "two thirds of the Active members (was half)" in propose(
        bob, club, "club", "setting:quorum", value="2/3"
    )
    all_vote(people, club)
    propose(ann, club, game, "setting:rounds", value="3")
    expect(ann.locator("#voting")).to_contain_text("It needs votes from two thirds")
    all_vote(people, club)
    for _ in range(2):
        order(people, "Pass")

    cy.goto(here)
    cy.get_by_role("link", name="Check this game").first.click()
    with cy.expect_download() as download:
        cy.locator("a[href$='record.json']").first.click()
    record = decode(download.value.path().read_bytes())
    assert verify(record) is None and record.adjustments[0].after == 3
    assert record.adjustments[0].house.keys() == {"prices", "closed", "triggers"}
    expect(cy.locator("main")).to_contain_text("agrees")
