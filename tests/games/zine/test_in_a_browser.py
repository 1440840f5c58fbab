"""An editor moves their zine in and sends an issue, with nothing but a phone's browser and mail."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.lobby import actions as lobby
from games.models import Game
from games.zine.queries import issues
from tests.support import axe, cast
from tests.support.mail import html_of, smtp, text_of  # noqa: F401

SPREADSHEET = Path(__file__).parents[2] / "fixtures" / "cottaging.csv"


@pytest.fixture
def site_environment(smtp):  # noqa: F811
    return {"EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}"}


class Person:
    def __init__(self, page):
        self.page = page

    def follow(self, *names):
        for name in names:
            with self.page.expect_navigation():
                self.page.get_by_role("link", name=name, exact=isinstance(name, str)).first.click()

    def press(self, name):
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=name, exact=True).click()

    def fill(self, typed):
        for label, text in typed.items():
            self.page.get_by_label(re.compile(rf"^\s*{label}")).first.fill(text)

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text)


def test_an_editor_moves_in_and_sends_an_issue(site, smtp, new_page):  # noqa: F811
    def letters_to(address, count):
        site.wait_until(lambda: smtp.recipients.count(address) >= count)
        return [letter for letter in smtp.letters if letter["To"] == address]

    editor = Person(page := axe.phone(new_page))
    reader = Person(new_page(viewport=axe.PHONE, java_script_enabled=False))
    page.goto("/admin/")
    page.locator("[name=login]").fill("owner")
    page.locator("[name=password]").fill(re.search(r"password: (\S+)", site.output())[1])
    editor.press("Sign in")

    editor.follow("Site settings")
    editor.fill(
        {"The zine’s name": "Mind the Gap", "Tagline": "Since 1999", "Number of": "47", "About": "Us."}
    )
    editor.press("Save")
    editor.follow("Zine", "Calendar")
    page.get_by_label("Once a month").check()
    editor.fill({"At what time": "6 pm"})
    page.get_by_label("Time zone").select_option("Europe/London")
    editor.press("Save the calendar")
    editor.sees("Issues fall on the last Friday of the month at 18:00 (Europe/London).")

    editor.follow("Desk", "Move a game in", "Move in Postal Cottaging")
    editor.fill({"Paste it here": SPREADSHEET.read_text(encoding="utf-8"), "Title": "The old game"})
    page.get_by_label("Take deadlines from").check()
    editor.press("Preview")
    editor.press("Import the game")
    editor.follow("Resume the game")
    editor.press("Resume the game")
    for kind, typed in [
        ("Hand-run game", {"Title": "The quiz", "The rules": "Name a station that nobody else will."}),
        ("Mornington Crescent", {"Title": "The Crescent"}),
    ]:
        editor.follow("Open a game", f"Open {kind}")
        editor.fill(typed)
        page.get_by_label("Players").select_option("2")
        page.get_by_label("Take deadlines from").check()
        if kind == "Mornington Crescent":
            page.locator("[name=option_pace]").select_option(label="A whole round is played")
        editor.press("Open the game")
        for name in ("Ann", "Bob"):
            lobby.join(Game.objects.latest("pk").pk, cast.account(name), name)
    (deadline,) = set(Game.objects.values_list("turn__deadline", flat=True))
    assert (Game.objects.count(), f"{deadline:%A}") == (3, "Friday")

    editor.follow("Zine", "Subscribers")
    editor.fill({"Paste addresses": "Name\tAddress\nFlo\tflo@example.org\nGus\tgus@example.org"})
    editor.press("Read the list")
    editor.press("Ask them")
    reader.page.goto(re.search(r"http\S+", text_of(*letters_to("flo@example.org", 1)))[0])
    reader.press("Yes, subscribe")
    reader.follow("Read the latest issue", "Write to the editor")
    reader.fill({"Your letter": "I *liked* the staples.", "Your name": "Flo of Finchley"})
    reader.press("Send the letter")

    editor.follow("Desk", "1 letter to the editor", re.compile("Read and answer"))
    editor.fill({"Your answer": "So did I."})
    editor.press("Print it in issue 47")
    editor.follow("Issue", "Write the editorial")
    editor.fill({"Text": "We have **moved**."})
    editor.press("Save")
    editor.press("Move Letters up")
    assert not axe.faults(page)
    editor.follow("Preview")
    editor.sees("We have moved.")
    editor.follow("publish it")
    editor.press("Publish issue 47")
    editor.sees("Issue 47 is published, and is on its way to 1 subscriber.")
    assert not axe.faults(page)

    _, copy = letters_to("flo@example.org", 2)
    assert (copy["Subject"], copy["From"].addresses[0].display_name) == (
        "Mind the Gap, issue 47",
        "Mind the Gap",
    )
    for body in (text_of(copy), html_of(copy)):
        parts = ["We have", "The old game", "The quiz", "Flo of Finchley", "So did I.", "The Crescent"]
        assert sorted(parts, key=body.index) == parts
    assert text_of(copy).count("everyone to play by Friday") == 3
    assert len(letters_to("gus@example.org", 1)) == 1
    assert issues()[-1].number == 48
