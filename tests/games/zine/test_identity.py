import pytest
from django.core import mail

from games.core import permissions
from games.models import SiteSettings
from games.zine.queries import issues
from nomicweb.notices.delivery import deliver_due
from tests.support import cast, zine
from tests.support.desk import Admin
from tests.support.pages import queries, words
from tests.support.servers import fetch
from tests.support.visiting import owner

pytestmark = pytest.mark.django_db
SETTINGS = "/admin/games/game/settings/"
MAKE_GM = "/admin/games/game/make-gm/"
NAME = "Zoë’s Gap, Ltd."


def test_the_name_is_on_every_page_feed_and_letter_and_costs_no_query(client, settings):
    settings.MAIL_ENABLED = True
    game, ann = cast.running(), cast.account("Ann")
    pages = [
        "/",
        "/zine/",
        issues()[-1].text_url,
        f"/games/{game.pk}/turns/0/",
        "/accounts/login/",
        "/about/",
    ]
    pages += [
        "/feed.atom",
        "/zine/feed.atom",
        f"/games/{game.pk}/feed.atom",
        f"/calendar/{ann.calendar_key}.ics",
    ]
    assert all("Nomicweb" in client.get(page).text for page in pages)

    desk = Admin(owner())
    desk.open(SETTINGS).send(name=f" {NAME} ", tagline="Mind it", about="# Since 1999\n<b>", next_number="47")
    for page in pages:
        text = client.get(page).text.replace("\\,", ",").replace("-//Nomicweb//", "")
        assert (NAME in text, "Nomicweb" in text) == (True, False), page
    for page in ("/admin/", "/admin/players/user/", "/admin/games/game/"):
        assert "Nomicweb" not in desk.open(page).text
    assert client.get("/manifest.webmanifest").json()["name"] == NAME
    assert "<subtitle>Mind it</subtitle>" in client.get("/feed.atom").text
    assert "Since 1999 <b>" in words(client.get("/about/"))
    assert 'href="/about/"' in client.get("/").text
    assert "Issue 47" in words(client.get("/zine/"))
    assert queries(client, "/rules/") == 0

    client.post("/accounts/password/reset/", {"email": ann.email})
    deliver_due()
    assert f"Reset your {NAME} password" in [letter.subject for letter in mail.outbox]
    for letter in mail.outbox:
        assert letter.from_email == f'"{NAME}" <nomicweb@localhost>'
        assert all(
            NAME in part and "Nomicweb" not in part for part in (letter.body, letter.alternatives[0][0])
        )
        assert letter.message().as_string().isascii()


def test_another_process_takes_up_a_new_name(site):
    for name in ("Mind the Gap", "Nomicweb"):
        SiteSettings.objects.update_or_create(pk=1, defaults={"name": name})
        site.wait_until(lambda name=name: f"· {name}</title>" in fetch(f"{site.url}/zine/").text)


def test_a_settings_page_that_was_open_while_an_issue_came_out_renumbers_nothing():
    page = Admin(owner()).open(SETTINGS)
    zine.write()
    zine.publish()
    assert "are saved" in page.send(tagline="New").text
    assert [each.number for each in issues()] == [1, 2]


def test_the_owner_appoints_an_editor_who_gets_the_zine_but_not_the_settings():
    ann = cast.account("Ann")
    assert "is now an editor" in Admin(owner()).open(MAKE_GM).send(account=ann.username, editor="").text
    ann.refresh_from_db()
    assert permissions.is_editor(ann)
    desk = Admin(ann)
    assert "Write the editorial" in desk.open("/admin/zine/").text
    assert desk.client.get(SETTINGS).status_code == 403
