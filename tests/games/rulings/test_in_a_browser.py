from tests.support import cast


def test_an_entry_goes_from_a_phone_through_a_real_deadline_to_a_ruling(site, new_page):
    game = cast.running("hand-run", 2)
    ann, gm = (new_page(viewport={"width": 375, "height": 667}) for _ in range(2))
    cast.send(game, "Bob")
    site.sign_in(ann, cast.account("Ann"))
    ann.goto(f"{site.url}/games/{game.pk}/orders/")
    ann.get_by_label("Your entry").fill("1. Lima\n2. Bamako")
    ann.click("#send")
    ann.wait_for_url("**receipt=*")
    site.pass_deadline(game)
    site.wait_until(lambda: cast.fresh(game).awaits_ruling)

    site.sign_in(gm, cast.gm())
    gm.goto(f"{site.url}/admin/")
    gm.click("text=Read the entries and rule")
    assert gm.inner_text(".entry") == "1. Lima\n2. Bamako"
    gm.get_by_label("The report").fill("Both right.")
    gm.get_by_label("Ann’s score").fill("2")
    gm.keyboard.press("Enter")
    gm.wait_for_selector("text=nothing is published yet")
    gm.click("text=Publish the ruling")
    ann.wait_for_selector("text=Both right.")
