"""Playing on the map in Chromium, against the real site."""

from playwright.sync_api import expect

from games.corrections import actions as corrections
from games.models import TurnRef
from tests.support import cast
from tests.support.map_player import PHONE, PLACED, Player, start


def won_by(game, player, name):
    assert cast.fresh(game).winners == [name]
    assert cast.difference_on_replay(game) is None
    expect(player.page.get_by_role("region", name="The result")).to_contain_text("wins")


def test_anti_mc_is_won_with_one_turn_missed(site, ann, bob):
    game = start("anti-mc", {})
    ann.open(game).tap("Mornington Crescent")
    expect(ann.bar).to_contain_text("cannot be a Home")
    ann.tap("Goodge Street").send("Goodge Street (NT) [Home]")
    bob.open(game).tap("Camden Town").send("Camden Town (NT) [Home]")

    ann.open(game)
    expect(ann.marked("Mornington Crescent")).to_have_attribute("data-tag", "Loses")
    expect(ann.marked("Camden Town")).to_have_attribute("data-tag", "2 Black")
    ann.tap("Mornington Crescent")
    expect(ann.bar).to_contain_text("This order loses the game")
    ann.tap("Warren Street").send("[LV-1] Warren Street (NT)")

    bob.open(game)
    site.pass_deadline(game)
    site.wait_until(lambda: cast.fresh(game).turns_played == 4)
    missed = cast.report(game, 4)["Bob"]
    assert (missed["ruling"], missed["fines"]) == ("nmr", 2)
    expect(bob.bar).to_contain_text("Plan while you wait.")

    # Bob's Move was drawn at random, so the end must not depend on it.
    ann.open(game).tap("Euston").send("Euston (NT)")
    bob.open(game)
    bob.tap(bob.page.locator(".target.free").first.get_attribute("data-target"))
    bob.send(bob.page.locator("#id_order").input_value())
    ann.open(game).tap("Mornington Crescent").send("Mornington Crescent (NT)")
    won_by(game, ann, "Bob")


FORBID_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
}"""


def test_czech_is_won_by_mate_even_in_a_browser_that_forbids_storage(ann, bob):
    poor = {"Re": 0, "Bk": 0, "Gr": 0}
    players = {
        "Ann": {"pieces": {"C": "Debden", "D": "Limehouse"}},
        "Bob": {"pieces": {"C": "Morden", "CT": "Barking", "B": "Shadwell"}, "tokens": poor},
    }
    game = start("czech", {"wild": ["Epping"], "players": players})
    ann.page.add_init_script(FORBID_STORAGE)
    ann.open(game).page.get_by_label("Enemy control").check()
    expect(ann.page.locator(".controlled").first).to_be_attached()
    ann.tap("Limehouse")
    expect(ann.marked("Shadwell")).to_have_attribute("data-tag", "Take")
    ann.tap("Shadwell").send("(D) Shadwell (DK) [Taking Busker]")
    bob.open(game).tap("Barking").tap("Upney").send("(CT) Upney (DL)")
    ann.open(game).tap("Shadwell").tap("Bank")
    expect(ann.page.locator(".scene-layer .trail.check")).to_be_attached()
    expect(ann.bar).to_contain_text("This order wins the game.")
    ann.send("(D) Bank (DK)")
    won_by(game, ann, "Ann")


def test_the_flag_is_collected_and_brought_home(ann, bob):
    players = {
        "Ann": {"station": "Morden", "home": "Tooting Bec"},
        "Bob": {"station": "Epping", "home": "South Wimbledon"},
    }
    game = start("flag", {"players": players, "round": 4}, team_sizes={"Red": 1, "Blue": 1})
    theirs = f"Flag ({game.seats.get(name='Bob').team[0]})"
    ann.open(game).tap("Colliers Wood").press("Collecting").send(f"Colliers Wood (NT) [Collecting {theirs}]")
    bob.open(game).press("Pass").send("Pass")
    ann.open(game).tap("Tooting Bec").press("This wins the game").send(
        f"Tooting Bec (NT) [{theirs} on Tooting Bec]"
    )
    won_by(game, ann, "Ann")


def test_the_ostrich_is_steered_and_then_pounced_on(ann, bob):
    players = {
        "Ann": {"station": "Balham"},
        "Bob": {"station": "Epping", "luggage": ["Ostrich Stick"]},
        "Ostrich": {"station": "Morden"},
    }
    game = start("ostrich", {"players": players, "to_play": "Ostrich"})
    expect(bob.open(game).page.locator(".purse")).to_contain_text("The Ostrich’s")
    bob.press("Run Run Run").tap("Tooting Broadway").send("[Run Run Run] Tooting Broadway (NT)")
    ann.open(game).tap("Tooting Broadway").press("This wins the game")
    ann.send("Tooting Broadway (NT) [Pouncing Ostrich]")
    won_by(game, ann, "Ann")


def test_a_rival_is_shunted_to_a_station_picked_on_the_map(ann):
    players = {"Ann": {"station": "Tottenham Court Road"}, "Bob": {"station": "Warren Street", "line": "NT"}}
    game = start("anti-mc", {"players": players})
    ann.open(game).tap("Warren Street").press("Shunting Bob to…").tap("Mornington Crescent")
    ann.send("Warren Street (NT) [Shunting Bob to Mornington Crescent (NT)]")
    won_by(game, ann, "Ann")


def test_a_waiting_player_adds_a_plan_to_their_list(bob):
    bob.open(start("mornington", PLACED)).tap("Debden")
    bob.page.get_by_role("button", name="Add to list").tap()
    expect(bob.page.get_by_label("Order 1", exact=True)).to_have_value("Debden (CN)")
    bob.page.get_by_role("button", name="Save the list").tap()
    expect(bob.page.locator("[aria-labelledby=waiting] .receipt")).to_contain_text("Debden (CN) Legal now")


def test_a_turn_is_taken_by_keyboard_alone(site, page):
    ann = Player(site, page, "Ann")
    page = ann.open(start("mornington", PLACED)).page

    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.locator(selector).evaluate("wanted => wanted === document.activeElement"):
                return
        raise AssertionError(f"Tab never reaches {selector}.")

    tab_to(".diagram-window")
    page.keyboard.press("n")
    ann.step(lambda: page.keyboard.press("Enter"))
    expect(ann.bar).to_contain_text("Colliers Wood (NT)")
    tab_to(".step button:has-text('Purchasing')")
    ann.step(lambda: page.keyboard.press("Enter"))
    tab_to("#id_order")
    page.keyboard.press("End")
    page.keyboard.type(" [blocking elep")
    tab_to(".board-completions button")
    page.keyboard.press("Enter")
    page.keyboard.type("]")
    page.keyboard.press("Enter")
    expect(page.locator(".whole .step-words")).to_be_focused()
    tab_to(".step-send")
    page.keyboard.press("Enter")
    expect(page.locator("#receipt")).to_be_visible()
    ann.played("Colliers Wood (NT) [Purchasing Chocolate Bar] [Blocking Elephant & Castle]")


def test_a_turn_is_taken_without_javascript(site, new_page):
    ann = Player(site, new_page(**PHONE, java_script_enabled=False), "Ann")
    page, ann.game = ann.page, start("mornington", PLACED)
    page.goto(f"/games/{ann.game.pk}/orders/")
    page.get_by_label("Station", exact=True).select_option("Tooting Bec")
    page.get_by_role("button", name="Choose").click()
    page.get_by_role("button", name="Blocking…").click()
    page.get_by_label("Station", exact=True).select_option("Oval")
    page.get_by_role("button", name="Choose").click()
    expect(page.locator(".step-report")).to_contain_text("Ann Blocked Oval.")
    ann.bar.get_by_role("button", name="Send").click()
    expect(page.locator("#receipt")).to_be_visible()
    ann.played("[LV+2] Tooting Bec (NT) [Blocking Oval]")


def test_a_double_click_on_send_files_one_order(ann):
    game = cast.running("mornington", 2, setup=PLACED, players=["Ann", "Bob"])
    box = ann.open(game).tap("South Wimbledon").page.locator(".step-send").bounding_box()
    ann.page.mouse.dblclick(box["x"] + 9, box["y"] + 9, delay=30)
    expect(ann.page.locator(".receipt")).to_contain_text("The turn has been played")
    assert game.orders.count() == 1


def test_a_tab_left_open_across_a_correction_plays_nothing(ann):
    game = cast.play_turn(cast.running("mornington", 2, setup=PLACED, players=["Bob", "Ann"]))
    ann.open(game).tap("South Wimbledon")
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Bob", "", "It came too late")
    ann.bar.get_by_role("button", name="Send").tap()
    expect(ann.page.get_by_role("alert")).to_contain_text("is not open as you saw it")
    assert cast.fresh(game).turns_played == 1
