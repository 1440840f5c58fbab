"""Templates get copies of what may be shown, and no row from which a secret could be reached."""

from dataclasses import is_dataclass

import pytest
from django.core.cache import caches
from django.core.paginator import Page
from django.db.models import Model, QuerySet
from django.template import engines
from msgspec import Struct, structs

from games.core import permissions
from games.engine.registry import GAMES
from games.models import Message
from tests.support import cast
from tests.support.visiting import GAME_PAGES, SITE_PAGES, Visitor, places

# Django's own, in the admin: the reader's account, and the list of games.
DJANGOS = {"user", "cl", "log_entries", "results"}


def rows_in(value):
    if isinstance(value, Model | QuerySet):
        return [value]
    if isinstance(value, Struct):
        value = structs.astuple(value)
    elif is_dataclass(value) and not isinstance(value, type):
        value = getattr(value, "__dict__", {})
    if isinstance(value, dict):
        value = list(value.values())
    return [row for each in value for row in rows_in(each)] if isinstance(value, list | tuple | Page) else []


@pytest.mark.parametrize("kind", ["cottaging", "flag"])
def test_no_template_is_given_a_row(db, kind):
    game = cast.play_turn(cast.running(kind, GAMES[kind].info.usual_size))
    player = next(iter(game.turn.to_play.values()))
    cast.send(game, player)
    values, found, drawn = places(game, cast.account(player)), {}, 0
    for visitor in (Visitor(cast.account(player)), Visitor(cast.gm())):
        for address in (page.format(**values) for page in [*GAME_PAGES, *SITE_PAGES]):
            caches["template_fragments"].clear()
            context = visitor.get(address).context
            for name in set(context.keys()) - DJANGOS if hasattr(context, "keys") else ():
                drawn += 1
                if rows := rows_in(context[name]):
                    found[address, name] = rows[0]
    assert drawn and not found


@pytest.mark.parametrize("start", ["user", "request.user"])
def test_outside_the_admin_no_order_can_be_reached_through_the_reader(game, rf, start):
    cast.send(game, "Bob", "Danglies")
    template = engines["django"].from_string(f"{{{{ {start}.occupancies.first.game.orders.last.text }}}}")
    shown = []
    for request in (rf.get("/admin/"), rf.get("/")):
        request.user = cast.account("Ann")
        shown.append(template.render({}, request))
    assert shown == ["Danglies", ""]


def test_a_message_in_a_channel_that_no_list_names_reaches_nobody(game):
    ann = game.seats.get(name="Ann").occupant
    game.messages.create(
        occupant=ann, channel="new", text="Hush", for_seated_gms=True, created_at=ann.joined_at
    )
    game = cast.play_out(game)
    assert Message.objects.count() == 1
    assert not permissions.messages_for_gm(cast.gm())
    assert not permissions.messages_for_player(ann, "")
    assert not permissions.messages_for_anyone(game)
