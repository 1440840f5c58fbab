"""Whatever people type stays text, wherever it is shown."""

import json
import re
from xml.etree import ElementTree

import pytest
from django.core import mail
from icalendar import Calendar

from games.announcements import actions as announcements
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.engine.info import TEAM_COLOURS
from games.engine.ranked import Choice
from games.engine.registry import GAMES
from games.game_settings import actions as game_settings
from games.lobby import actions as lobby
from games.models import TurnRef
from games.orders import actions as orders
from games.waiting_orders import actions as waiting_orders
from nomicweb.notices.delivery import deliver_due
from nomicweb.notices.mail import email_for
from tests.support import cast
from tests.support.visiting import GAME_PAGES, SITE_PAGES, Visitor, is_html, places

LINE = "<zq>\" zq=\"' zq='\r\nZq-Line\x00\x1b\u202e\u2028&"
LETTER = (
    '<zq>" zq="</textarea><script>zq</script>]]> [a](javascript:zq) ![b](//zq) '
    "\x00\x1b\x0b\u202e\uffff{{ zq }}"
)
BROKEN_OUT = re.compile(r"""<zq|<script>zq|<[a-z][^<>]*["'] zq=["']|="javascript:|src="//zq""")
CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\u202e\u2028]|^Zq-Line", re.MULTILINE)


def hostile_game(kind):
    """Every name and every piece of writing in it is hostile. It is at turn 2."""
    info, gm = GAMES[kind].info, cast.gm()
    order = LINE.replace("\r\n", " ") if info.free_text else LINE  # Free text keeps its lines.
    teams = dict.fromkeys(TEAM_COLOURS[:2], 1) if info.teams != "never" else {}
    game = cast.waiting(kind, info.sizes[0], title=LINE, team_sizes=teams, identities="always")
    for name in cast.NAMES[: game.size]:
        lobby.join(game.pk, cast.account(name), name + LINE)
    for seat in game.seats.all():
        correspondence.write_press(game.pk, seat.user, PressDraft(LETTER, LINE))
        if seat.duty != "none":
            orders.submit_order(game.pk, seat.user, TurnRef(1), order, insist=True)
    if info.hand_run:
        game_settings.rewrite(game.pk, gm, {"rules": LETTER})
        results = {seat.name: LETTER for seat in game.seats.all()}
        cast.rule(cast.close(game), results, report=LETTER, brief=LETTER)
    else:
        cast.run_turn(game)
    actor = next(iter(cast.report(game, 1)))
    corrections.rerun_turn(game.pk, gm, TurnRef(1), actor, f"[{order}] {order}", LINE, insist=True)
    announcements.announce(game.pk, gm, LETTER)
    announcements.annotate_report(game.pk, gm, TurnRef(1, 1), LETTER)
    correspondence.hide_press(game.pk, gm, game.press.last().pk, LINE)
    for seat in game.seats.all():
        correspondence.answer_message(
            game.pk, gm, correspondence.write_to_gm(game.pk, seat.user, LETTER).pk, LETTER
        )
        if teams:
            correspondence.write_to_team(game.pk, seat.user, LETTER)
        if seat.duty == "none":
            waiting_orders.save_waiting_orders(game.pk, seat.user, seat.occupant.turns, [Choice(LINE)])
        else:
            letter = PressDraft(LETTER, LINE)
            orders.submit_order(game.pk, seat.user, TurnRef(2, 1), order, insist=True, letter=letter)
    return cast.fresh(game)


def check(address, response):
    """Says whether the answer held any of the hostile text."""
    kind, text = response.get("Content-Type", ""), response.content.decode(errors="replace")
    if "zq" not in text or "zip" in kind:
        return False
    assert response["X-Content-Type-Options"] == "nosniff"
    assert not CONTROLS.findall(text), address
    if is_html(response):
        assert not BROKEN_OUT.findall(text), address
    elif "atom" in kind:
        for element in ElementTree.fromstring(text).iter():
            assert not element.tag.endswith("zq"), address
            assert element.get("type") != "html" or not BROKEN_OUT.findall(element.text or ""), address
    elif "calendar" in kind:
        assert all("<zq>" in event["summary"] for event in Calendar.from_ical(text).walk("VEVENT"))
    elif "json" in kind:
        json.loads(text)
    else:
        assert kind.startswith("text/plain"), address
    return True


def crawl(user, game, pages):
    visitor, values = Visitor(user), places(game, user)
    return sum(check(address, visitor.get(address)) for address in (page.format(**values) for page in pages))


@pytest.mark.parametrize("kind", list(GAMES))
def test_markup_and_control_characters_stay_text_in_every_page_feed_export_and_mail(db, kind):
    game = hostile_game(kind)
    first, last = (game.seats.get(name=game.players[place]).user for place in (0, -1))
    # Only these of the site's pages have a part for each game.
    site = SITE_PAGES if kind == next(iter(GAMES)) else ["/", "/zine/", "/feed.atom", "/me/"]
    for_players = [page for page in GAME_PAGES + site if not page.startswith("/admin/")]
    assert crawl(first, game, for_players) >= 20
    assert crawl(last, game, ["/games/{game}/orders/"]) == 1
    if site == SITE_PAGES:
        assert (
            crawl(cast.gm(), game, [page for page in GAME_PAGES + site if page.startswith("/admin/")]) >= 15
        )

    corrections.end_game(game.pk, cast.gm(), game.turn.ref, "drawn", LINE)
    assert crawl(first, game, [f"/games/{{game}}/{page}" for page in ("", "check/", "record.json")]) == 3
    assert cast.difference_on_replay(game) is None

    deliver_due()
    assert len(mail.outbox) > 10
    for letter in mail.outbox:
        message = letter.message()
        assert not BROKEN_OUT.findall(letter.alternatives[0].content)
        headers = message.as_string().partition("\n\n")[0]
        # The body is folded at spaces, so any word may begin a line of it.
        assert not CONTROLS.findall(headers + letter.subject + letter.body.replace("\n", " "))


def test_press_in_mail_cannot_pass_for_part_of_the_report(game):
    correspondence.write_press(
        game.pk, cast.account("Bob"), PressDraft("word " * 14 + "Forged: Ann has resigned.")
    )
    cast.play_turn(game)
    lines = email_for(cast.notices("Cy", "report")[-1]).body.splitlines()
    assert "> Forged: Ann has resigned." in lines
