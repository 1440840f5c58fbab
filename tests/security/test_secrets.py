"""Promise 6: nothing secret leaks by any route."""

import re
from collections import defaultdict

import pytest
from django.core import mail

from games.chat import actions as chat
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.engine.info import TEAM_COLOURS
from games.engine.ranked import Choice
from games.engine.registry import GAMES
from games.game_settings import actions as game_settings
from games.lobby import actions as lobby
from games.models import Seed, TurnRef
from games.orders import actions as orders
from games.waiting_orders import actions as waiting_orders
from nomicweb.notices import push
from nomicweb.notices.delivery import deliver_due
from nomicweb.notices.models import ChatHook, ChatPost, Push
from nomicweb.notices.tasks import deliver_chat
from tests.support import cast
from tests.support.stand_in import Phone
from tests.support.visiting import GAME_PAGES, SITE_PAGES, Visitor, owner, places

ORDER, WAITING, PRESS, TEAM, MESSAGE = "zqorder", "zqwaiting", "zqpress", "zqteam", "zqmessage"
LETTER, TALK, HOOK = "zqletter", "zqtalk", "zqhook"
SEED, INVITATION, NAME = "the seed", "the invitation", "who is behind the mask"


def plant(kind, stand_in):
    """Bob has played turn 1, and been corrected. Ann is to play, Cy is her ally, and Di is a GM."""
    info = GAMES[kind].info
    names = ["Bob", "Ann", "Di", "Cy", *cast.NAMES[4:]][: min(size for size in info.sizes if size >= 4)]
    teams = dict.fromkeys(TEAM_COLOURS[:2], 2) if info.teams != "never" else {}
    game = cast.waiting(
        kind,
        len(names),
        title="Masquerade",
        players=names,
        team_sizes=teams,
        identities="never",
        by_invitation=True,
        private_letters=True,
        table_talk=True,
    )
    game_settings.appoint_co_gm(game.pk, cast.gm(), cast.gm("Di").username)
    chat.add_hook(game.pk, cast.gm(), ChatHook(service="ntfy", address=f"{stand_in.url}/{HOOK}", token=HOOK))
    for place, name in enumerate(names):
        team = TEAM_COLOURS[place % 2] if teams else ""
        lobby.join(game.pk, cast.account(name), name, team=team, invitation=game.invitation)
    ann, cy = cast.account("Ann"), cast.account("Cy")
    cast.play_turn(game)
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(1), "Bob", "", "It came too late")
    if teams:
        correspondence.write_to_team(game.pk, ann, TEAM)
    if info.simultaneous and not info.hand_run:
        orders.submit_order(game.pk, ann, TurnRef(3), ORDER, insist=True)
    elif not info.simultaneous:
        waiting_orders.save_waiting_orders(game.pk, cy, 0, [Choice(WAITING)])
    cast.send(game, "Ann", ORDER, insist=True, letter=PressDraft(PRESS, PRESS))
    correspondence.write_to_gm(game.pk, ann, MESSAGE)
    correspondence.write_letter(game.pk, ann, "Cy", LETTER)
    correspondence.talk(game.pk, ann, TALK)
    return cast.fresh(game)


def all_that_is_shown(user, games, site):
    """Every page, feed, export, API answer, sandbox, notice and mail that this person can get."""
    visitor = Visitor(user)
    for game in games:
        values = places(game, cast.account("Ann"))
        values["calendar"] = user.calendar_key if user else "none"
        pages = GAME_PAGES + site if game == games[0] else GAME_PAGES
        for address in (page.format(**values) for page in pages):
            if address.startswith("/admin/") and game != games[0] and not (user and user.is_gm):
                continue
            response = visitor.get(address)
            yield address, f"{response.headers} {response.content.decode(errors='replace')}"
        if user is None and (copy := visitor.post(f"/games/{game.pk}/turns/1/sandbox/", {}).get("Location")):
            yield copy, visitor.client.get(copy).text
    if user:
        yield from (
            (f"notice {each.pk}", each.subject + each.text + each.path) for each in user.notices.all()
        )
        yield from ((each.subject, each.subject + each.body) for each in mail.outbox if user.email in each.to)


def secrets_seen_by(user, games, site=SITE_PAGES):
    marks = {mark: mark for mark in (ORDER, WAITING, PRESS, TEAM, MESSAGE, LETTER, TALK, HOOK)}
    for game in games:
        marks |= {Seed.objects.filter(game=game).get().secret: SEED, game.invitation.lower(): INVITATION}
    seen = defaultdict(list)
    for where, shown in all_that_is_shown(user, games, site):
        text = shown.lower()
        for secret in {secret for mark, secret in marks.items() if mark in text}:
            seen[secret].append(where)
        # An account is no secret, but it must never appear with one of its games.
        if "ann-account" in text and ("masquerade" in text or re.search(r"/games/\d", where)):
            seen[NAME].append(where)
    return seen


@pytest.mark.slow
def test_no_planted_secret_reaches_anyone_but_those_whose_it_is(db, stand_in):
    phone = Phone(f"{stand_in.url}/bob")
    push.subscribe(cast.account("Bob"), **phone.subscription)
    games = [plant(kind, stand_in) for kind in GAMES]
    deliver_due()
    for _ in range(3):  # A batch at a time.
        push.deliver_due()
        deliver_chat()
    assert not Push.objects.exists() and not ChatPost.objects.exists()
    pushed = " ".join(str(phone.read(call)) for call in stand_in.calls if call.path == "/bob")
    posted = " ".join(call.body.decode() for call in stand_in.calls if call.path != "/bob")
    assert set(re.findall(r"zq[a-z]+|-account", pushed)) == {TALK}
    assert mail.outbox and "is to play" in posted and not re.search("zq|-account|invitation", posted)
    for user, theirs in [(None, set()), (cast.account("Bob"), {TALK}), (cast.gm("Di"), {INVITATION, TALK})]:
        seen = secrets_seen_by(user, games)
        assert set(seen) == theirs, (user, seen)

    # Ann and Cy show that the crawl finds what is there.
    with_teams = [next(game for game in games if game.team_sizes)]
    admin = [page for page in SITE_PAGES if page.startswith("/admin/")]
    for user, some, site, theirs in [
        (cast.gm(), games[:1], admin, {INVITATION, MESSAGE}),
        (owner(), with_teams, admin, {INVITATION, MESSAGE}),
        (
            cast.account("Ann"),
            with_teams,
            ["/account/data/"],
            {ORDER, PRESS, TEAM, MESSAGE, NAME, LETTER, TALK},
        ),
        (cast.account("Cy"), with_teams, [], {WAITING, TEAM, LETTER, TALK}),
    ]:
        seen = secrets_seen_by(user, some, site)
        assert set(seen) == theirs, (user, seen)

    # The end publishes some secrets, and never the others.
    ended = [games[0], *with_teams]
    for game in ended:
        corrections.end_game(game.pk, cast.gm(), game.turn.ref, "drawn", "Time")
    seen = secrets_seen_by(None, ended, ["/", "/zine/", "/feed.atom", "/players/{username}/"])
    assert set(seen) == {SEED, PRESS, TEAM}, seen


def test_what_others_see_is_the_same_whichever_legal_order_is_on_file(game, values):
    """A legal order cannot carry a mark, and a page might show its reading and not its text."""
    bob, gm = Visitor(cast.account("Bob")), Visitor(cast.gm())
    tokens = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')

    def pages_after(text):
        cast.send(game, "Ann", text)
        addresses = [page.format(**values) for page in [*GAME_PAGES, "/admin/", "/me/"]]
        return [tokens.sub("", (gm if "/admin/" in each else bob).get(each).text) for each in addresses]

    assert pages_after("Tongue") == pages_after("Fingers")
