"""A club's secrets: its link, its open votes, its discussion and, if it is unlisted, that it exists."""

import re

import pytest
from django.core import mail

from games.chat import actions as chat
from games.clubs import actions as clubs
from games.points_of_order import actions as points
from games.proposals import actions as proposals
from nomicweb.notices.delivery import deliver_due
from nomicweb.notices.models import ChatHook, ChatPost
from tests.security.test_contexts import DJANGOS, rows_in
from tests.security.test_markup import BROKEN_OUT, CONTROLS, LINE, check
from tests.support import cast
from tests.support.clubs import eventful_club
from tests.support.routes import TABLE
from tests.support.visiting import CLUB_PAGES, GAME_PAGES, SITE_PAGES, Visitor, filled, owner, places

pytestmark = pytest.mark.django_db
TOKENS = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


def shown_to(user, pages, values):
    visitor = Visitor(user)
    return {page: visitor.get(page.format(**values)) for page in pages}


def where(mark, answers):
    return [page for page, answer in answers.items() if mark.encode() in answer.content]


def test_an_unlisted_club_and_its_games_are_in_no_list_and_cannot_be_found_by_counting():
    club = eventful_club("zqclub", name="zqclub", is_unlisted=True)
    game = cast.table(club=club, title="zqclub", players=["Ann", "Bob"])
    cast.send(game, "Ann", ready=True)
    values = places(game, cast.account("Ann")) | {"calendar": "none"}
    missing = values | {"club": club.pk + 1, "game": game.pk + 1}
    clubs.join(club.pk, cast.account("Cy"), club.invitation)
    clubs.leave(club.pk, cast.account("Cy"))
    for user in (None, cast.account("Cy"), owner()):
        answers = shown_to(
            user, [*CLUB_PAGES, *(page for page in GAME_PAGES if "/admin/" not in page)], values
        )
        for page, nothing in shown_to(user, answers, missing).items():
            assert answers[page].status_code == nothing.status_code, page
        lists = [
            page
            for page in SITE_PAGES
            if "/notices/" not in page and page not in ("/inbox/", "/account/data/")
        ]
        assert not where("zqclub", answers | shown_to(user, lists, values))
    outsider = Visitor(cast.account("Cy"))
    for row in (row for row in TABLE if "{club}" in row.address and row.post != "405"):
        assert outsider.post(row.address.format(**values), filled(row.form, values)).status_code == 404, row
    assert (
        len(
            where("zqclub", shown_to(cast.account("Bob"), [*CLUB_PAGES, "/clubs/", "/games/{game}/"], values))
        )
        > 15
    )


def test_a_listed_clubs_link_discussion_and_chat_address_are_for_its_members_or_nobody(game, stand_in):
    club = eventful_club()
    chat.add_club_hook(club.pk, club.speaker, ChatHook(service="ntfy", address=f"{stand_in.url}/zqhook"))
    proposals.comment(club.pk, cast.account("Bob"), 1, "zqcomment")
    points.raise_point(club.pk, cast.account("Bob"), "A point")
    values = places(game, cast.account("Ann"))
    for user, is_member in [(None, False), (cast.account("Lou"), False), (cast.account("Ann"), True)]:
        answers = shown_to(user, [*CLUB_PAGES, "/clubs/", "/api/v1/clubs"], values)
        found = [bool(where(mark, answers)) for mark in (club.invitation, "zqcomment", "zqhook")]
        assert found == [is_member, is_member, False]
        for page, answer in answers.items():
            names = set(answer.context.keys()) - DJANGOS if hasattr(answer.context, "keys") else ()
            assert not [name for name in names if rows_in(answer.context[name])], page
    posted = " ".join(ChatPost.objects.values_list("text", flat=True))
    assert "A point" in posted and "zq" not in posted and club.invitation not in posted


def test_what_others_see_is_the_same_whichever_way_a_member_has_voted(game):
    club = eventful_club()
    values, ann = places(game, cast.account("Ann")), Visitor(cast.account("Ann"))

    def pages_after(choice):
        cast.votes(club.proposals.first(), Bob=choice)
        pages = [*CLUB_PAGES, "/inbox/", "/me/"]
        return [TOKENS.sub("", ann.get(page.format(**values)).text) for page in pages]

    ann.get("/inbox/")  # Which marks it as read.
    assert pages_after("for") == pages_after("against") == pages_after("pass")


def test_what_members_write_stays_text(game):
    club = eventful_club(LINE, name=LINE, about=LINE)
    points.answer_point(club.pk, club.speaker, 1, LINE)
    values = places(game, cast.account("Bob"))
    answers = shown_to(cast.account("Bob"), [*CLUB_PAGES, "/clubs/", "/me/"], values)
    for answer in answers.values():  # Comments keep their lines.
        answer.content = answer.content.replace(b"\nZq-Line", b"")
    assert sum(check(page, answer) for page, answer in answers.items()) > 15
    deliver_due()
    for letter in (letter for letter in mail.outbox if "zq" in letter.subject):
        assert not BROKEN_OUT.findall(letter.alternatives[0].content)
        assert not CONTROLS.findall(letter.message().as_string().partition("\n\n")[0])
