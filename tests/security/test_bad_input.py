"""Nonsense and excess get a clean refusal, on both databases. The test client raises any server error."""

import re
from urllib.parse import quote, urlencode

import pytest
from django.core.cache import cache

from games.core.validation import REASON_LIMIT
from games.engine.protocol import ORDER_LIMIT
from games.models import LogEntry, Message, Order, Press
from games.models.press import DATELINE_LIMIT, MESSAGE_LIMIT, PRESS_LIMIT
from tests.support import cast
from tests.support.desk import Tab, a_page_for_each_command
from tests.support.routes import ADMIN, ORDER, TABLE
from tests.support.visiting import Visitor, filled, owner, undone

HUGE = "9" * 30
PARAMETERS = [
    "page",
    "before",
    "game",
    "kind",
    "invitation",
    "q",
    "station",
    "position",
    "receipt",
    "turn",
    "order",
    "action",
    "at",
    "next",
    "limit",
    "offset",
    "status",
    "revision",
    "seat",
    "report",
    "message",
    "decisions",
    "on",
    "amend",
    "repeal",
]


@pytest.fixture(params=["db", "postgres"], autouse=True)
def junk(request):
    """PostgreSQL refuses a NUL in a query, and SQLite a number that it cannot hold."""
    request.getfixturevalue(request.param)
    return "a\x00" if request.param == "postgres" else HUGE


def reader_of(address, ann, boss):
    return boss if address.startswith("/admin/") else ann


def check_reached(response):
    """Being sent to sign in would prove nothing of the page."""
    where = response.wsgi_request.get_full_path()
    assert response.status_code < 500, where
    assert response.status_code != 401 and "/login/?next=" not in response.get("Location", ""), where


def spoil_each_field(visitor, address, form, junk, but=frozenset()):
    for name in sorted(form.keys() - but):
        cache.clear()  # Of rate limits.
        with undone():
            check_reached(visitor.post(address, form | {name: junk}))


def test_junk_in_any_part_of_an_address(ann, values, junk):
    boss = Visitor(owner())
    for row in filter(lambda row: row.get and row.address != "/healthz", TABLE):
        visitor = reader_of(row.address, ann, boss)
        for name in re.findall(r"\{(\w+)\}", row.address):
            check_reached(visitor.get(row.address.format(**values | {name: quote(junk)})))
        path = row.address.format(**values).partition("?")[0]
        check_reached(visitor.get(f"{path}?{urlencode(dict.fromkeys(PARAMETERS, junk))}"))
    # These refuse a whole query for one parameter that they do not like, so each is tried alone.
    for path in (f"{ADMIN}/", "/admin/players/user/", "/admin/notices/notice/", "/admin/network/network/"):
        for name in ("q", "p", "o", "kind", "status__exact", "is_gm__exact", "id__exact", "slug"):
            check_reached(boss.get(f"{path}?{name}={quote(junk)}"))


def test_junk_in_any_field_of_a_form(ann, values, junk):
    boss, stranger = Visitor(owner()), Visitor()
    for row in TABLE:
        is_for_strangers = row.address in ("/accounts/signup/", "/accounts/login/")
        visitor = stranger if is_for_strangers else reader_of(row.address, ann, boss)
        spoil_each_field(visitor, row.address.format(**values), filled(row.form, values), junk)


def test_junk_in_the_forms_of_a_game_played_in_turn(junk):
    game = cast.running("mornington", 2, players=["Ann", "Bob"])
    ann, bob, lou = (Visitor(cast.account(name)) for name in ("Ann", "Bob", "Lou"))
    waiting = {
        "do": "standing",
        "turns_taken": "0",
        "choice": "Bank",
        "piece_if": "Ann",
        "station_if": "Bank",
    }
    for visitor, page, form in [
        (ann, "orders", {"do": "order", "turn": "1", "revision": "0", "order": "Bank", "insist": "Bank"}),
        (ann, "orders", {"step": "1", "order": "", "action": "", "at": ""}),
        (bob, "orders", waiting),
        (bob, "seat", {"do": "consent", "application": "1"}),
        (lou, "seat", {"do": "take", "seat": "1"}),
        (lou, "seat", {"do": "apply", "pseudonym": "Lou"}),
    ]:
        spoil_each_field(visitor, f"/games/{game.pk}/{page}/", form, junk)
    form = {"do": "join", "pseudonym": "Lou", "team": "", "invitation": ""}
    spoil_each_field(lou, f"/games/{cast.waiting().pk}/seat/", form, junk)


def test_junk_in_any_field_of_a_gms_form(junk):
    gm = Visitor(cast.gm())
    for address in [f"{ADMIN}/add/?kind=flag", *a_page_for_each_command()]:
        response = gm.get(address)
        assert response.status_code == 200, address
        tab = Tab(gm.client, response)
        first_choices = {name: next(iter(choices.values())) for name, choices in tab.choices.items()}
        form = first_choices | {name: value[0] or "Buns" for name, value in tab.values.items()}
        spoil_each_field(gm, address, form, junk, but={"csrfmiddlewaretoken"})


@pytest.mark.parametrize("junk", ["db"], indirect=True)
def test_writing_past_its_limit_is_refused_by_name_and_nothing_is_stored(game, ann, settings):
    gm, orders, api = Visitor(cast.gm()), f"/games/{game.pk}/orders/", f"/api/v1/games/{game.pk}"
    ending = {"turn": "2.0", "result": "drawn"}

    def stored():
        return [model.objects.count() for model in (Order, Press, Message, LogEntry)]

    before = stored()
    for visitor, address, form, name, limit in [
        (ann, orders, ORDER, "order", ORDER_LIMIT),
        (ann, orders, ORDER, "press", PRESS_LIMIT),
        (ann, orders, ORDER, "dateline", DATELINE_LIMIT),
        (ann, orders, {"do": "gm"}, "message", MESSAGE_LIMIT),
        (ann, f"{api}/orders", {"turn": 2}, "text", ORDER_LIMIT),
        (ann, f"{api}/press", {}, "text", PRESS_LIMIT),
        (gm, f"{ADMIN}/{game.pk}/announce/", {"turn": "2.0"}, "text", MESSAGE_LIMIT),
        (gm, f"{ADMIN}/{game.pk}/end/", ending, "reason", REASON_LIMIT),
    ]:
        assert f"the limit is {limit:,}" in visitor.post(address, form | {name: "x" * (limit + 1)}).text
    assert ann.post(orders, ORDER | {"press": "x" * settings.DATA_UPLOAD_MAX_MEMORY_SIZE}).status_code == 400
    assert (
        ann.post(orders, ORDER | {"choice": ["x"] * settings.DATA_UPLOAD_MAX_NUMBER_FIELDS}).status_code
        == 400
    )
    assert ann.post(f"{api}/press", {"text": "x" * 200_001}).status_code == 413
    assert stored() == before
