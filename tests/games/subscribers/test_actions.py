import re

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from games.models import Subscriber
from games.schedule import DAY, WEEK
from games.subscribers import actions
from games.zine import actions as zine_actions
from nomicweb.notices import bounces
from nomicweb.notices.delivery import deliver_due
from tests.support import cast, zine
from tests.support.desk import Admin
from tests.support.mail import html_of, smtp, text_of  # noqa: F401
from tests.support.pages import words

READER = "reader@example.com"


@pytest.fixture
def post(db, smtp, time_machine):  # noqa: F811
    """Empties the outbox, and gives what an address has newly received."""
    time_machine.move_to("2027-01-04 12:00 +0000", tick=False)
    read = set()

    def received(address=READER):
        deliver_due()
        new = [each for each in smtp.letters if each["To"] == address and each["Message-ID"] not in read]
        read.update(each["Message-ID"] for each in new)
        return new

    return received


def link_in(letter):
    return re.search(r"/zine/subscription/\S+", text_of(letter))[0]


def test_an_address_gets_one_letter_until_it_says_yes_and_none_after_one_click(client, post):
    mail_program = Client(enforce_csrf_checks=True)
    for typed in (READER, " Reader@Example.com "):
        client.post("/zine/subscribe/", {"address": typed})
    (asking,) = post()
    mail_program.get(link_in(asking))  # As a scanner would.
    zine.write("First")
    zine.publish()
    assert not post()

    assert "You are subscribed" in words(mail_program.post(link_in(asking)))
    zine.write("# Second\n*Thoughts* on [the rules](/rules/).")
    zine.publish()
    (copy,) = post()
    assert (copy["Subject"], copy["Precedence"]) == ("Nomicweb, issue 2", "bulk")
    assert "*Thoughts*" in text_of(copy)
    assert '<em>Thoughts</em> on <a href="http://localhost:8000/rules/"' in html_of(copy)

    zine.write("Third")
    zine.publish()
    mail_program.post(copy["List-Unsubscribe"].strip("<>"), {"List-Unsubscribe": "One-Click"})
    assert not post(), "Not even the copy that was in the outbox."


def test_a_list_is_shown_first_and_its_people_are_each_asked_once(post, time_machine):
    desk = Admin(cast.editor())
    checked = desk.open("/admin/zine/subscribers/").send(text=f"Name,Address\nA,{READER}\nB,no@example.com")
    assert "It has 2 new addresses. There is no address on line 1." in checked.text
    assert not post()
    assert "2 people are being asked" in checked.send(ask="").text
    assert "all been asked already" in checked.send(ask="").text
    assert [len(post(address)) for address in (READER, "no@example.com")] == [1, 1]

    actions.leave(Subscriber.objects.get(address="no@example.com"))
    actions.subscribe("no@example.com")
    time_machine.shift(52 * WEEK)
    assert actions.ask_list(cast.editor(), [READER, "no@example.com", "new@example.com"]) == 1
    assert [len(post(address)) for address in (READER, "no@example.com")] == [0, 0]
    page = Admin(cast.editor()).open("/admin/zine/subscribers/")
    assert not any(row.key in page.response.text for row in Subscriber.objects.all())


def test_a_reader_may_ask_again_after_leaving_or_after_a_month(post, time_machine):
    actions.leave(zine.subscriber(READER))
    post()
    for wait, letters in [(DAY, 1), (DAY, 0), (30 * DAY, 1)]:
        time_machine.shift(wait)
        actions.subscribe(READER)
        assert len(post()) == letters


def test_a_players_copy_ends_with_what_is_due_from_them_alone(post):
    game = cast.running(title="The match")
    cast.send(game, "Bob")
    cast.send(game, "Cy", "zqsecret", insist=True)
    addresses = [READER, *(cast.account(name).email for name in ("Ann", "Bob", "Cy"))]
    for address in addresses:
        zine.subscriber(address)
        post(address)
    zine.publish()
    reader, ann, bob, cy = (text_of(*post(address)).partition("\n-- ")[0].strip() for address in addresses)
    assert "Due from you" not in reader
    assert " ".join(ann.split()).endswith(
        "The match: your order for turn 1, by Monday 11 January 2027, 12:00 GMT. "
        f"http://localhost:8000/games/{game.pk}/orders/"
    )
    assert bob.endswith("Nothing, for now.")
    assert "is illegal" in " ".join(cy.split()) and "zqsecret" not in cy


def test_a_postal_player_is_told_what_is_due_and_the_holder_of_an_unconfirmed_address_is_not(post):
    cast.running(title="The match")
    ann, bob = cast.account("Ann"), cast.account("Bob")
    EmailAddress.objects.create(user=ann, email=ann.email, primary=True, verified=False)
    bob.email, bob.postal_address = "", READER
    bob.save()
    for address in (ann.email, READER):
        zine.subscriber(address)
        post(address)
    zine.publish()
    assert "Due from you" not in text_of(*post(ann.email))
    assert "Answer the game’s own letter" in text_of(*post())


def test_an_order_due_in_an_unlisted_game_is_mentioned_without_its_name(post):
    (player,) = cast.table(title="Hush", is_unlisted=True).turn.to_play.values()
    address = zine.subscriber(cast.account(player).email).address
    post(address)
    zine.write()
    zine.publish()
    copy = text_of(*post(address))
    assert "An unlisted game: your order" in copy and "Hush" not in copy


def test_an_issue_that_comes_out_by_itself_is_sent_once_and_an_empty_one_never(post, time_machine):
    zine.subscriber(READER)
    cast.running()
    post()
    for letters in (1, 0):
        time_machine.shift(WEEK)
        for _ in range(2):
            zine_actions.publish_due_issues()
        assert len(post()) == letters


def test_a_correction_goes_to_those_who_were_sent_the_issue(post, time_machine):
    zine.subscriber(READER)
    zine.write()
    issue = zine.publish()
    time_machine.shift(DAY)
    zine.subscriber("late@example.com")
    post(), post("late@example.com")
    for _ in range(2):
        zine_actions.add_correction(cast.editor(), issue.day.isoformat(), "For Bank read Bond Street.")
    assert [each["Subject"] for each in post()] == ["Nomicweb: a correction to issue 1"]
    assert not post("late@example.com")


def test_an_address_that_bounced_is_marked_and_its_reader_can_start_it_again(client, post):
    row = zine.subscriber(READER)
    bounces.pause(READER)
    assert "Bounced" in Admin(cast.editor()).open("/admin/zine/subscribers/").text
    assert "You are subscribed" in words(client.post(row.path))
    assert not bounces.is_paused(READER)


def test_a_site_without_mail_says_so(client, db):
    assert "cannot send mail" in words(client.get("/zine/subscribe/"))
    assert client.post("/zine/subscribe/", {"address": READER}).status_code == 400
    assert not Subscriber.objects.exists()
