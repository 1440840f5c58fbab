"""On another network, nothing speaks of London's goal or its Underground."""

import re

import pytest

from games.engine.chance import Chance
from games.engine.registry import GAMES, amendable, open_table
from network.graph import bundled
from network.models import Network
from nomicweb.notices.models import Notice, with_texts
from tests.support import cast
from tests.support.ordering import hinted, let_computers_play, send, signed_in
from tests.support.pages import words

LONDON = re.compile(r".{30}(Mornington Crescent|\bMC\b|Underground).{0,30}")
KINDS = [slug for slug, rules in GAMES.items() if rules.info.on_network]


@pytest.mark.parametrize("kind", KINDS)
def test_no_page_hint_report_or_notice_says_them(db, client, kind):
    paris = Network.objects.get(slug="paris")
    game = cast.table(kind, network=paris, title="")
    for _ in range(4):
        game = cast.fresh(cast.send(game, next(iter(game.turn.to_play.values())), ready=True).game)
    pages = ["", "orders/", "rules/", "turns/0/", "turns/4/", "turns/4.txt", "state/", "state.txt", "log/"]
    said = [
        words(signed_in(name).get(f"/games/{game.pk}/{page}")) for page in pages for name in ("Ann", "Bob")
    ]
    said += [f"{notice.subject} {notice.text}" for notice in with_texts(Notice.objects.all())]
    client.post("/practice/", {"game": kind, "network": paris.pk, "size": 2, "strength": "easy"})
    practice = type(game).objects.latest("pk")
    send(client, practice, order=cast.legal(practice, "Visitor")[0])
    said.append(words(hinted(client, let_computers_play(practice))))
    assert not [found[0] for text in said for found in LONDON.finditer(" " * 30 + text)]


@pytest.mark.parametrize("order", ["[Opening MC] MC", "[Opening Chateau d'Eau] Mornington Crescent"])
def test_an_order_may_use_either_name_and_is_reported_in_the_networks_own(order):
    graph = bundled("paris")
    rules = open_table("mornington", ["Ann", "Bob"], {}, graph=graph)
    ann = {"station": graph.neighbours(graph.goal)[0], "lv": 1, "tokens": {"Go": 3}}
    state = rules.set_up({"round": 3, "players": {"Ann": ann}}, Chance("")).state
    step = rules.resolve(state, {"Ann": order}, Chance(""))
    assert step.rulings[0].played.startswith(f"[Opening {graph.goal}] {graph.goal} (") and rules.outcome(
        step.state
    )
    assert not any("MC" in event.describe() for event in step.events)


@pytest.mark.parametrize(
    ("city", "line", "start", "end", "title", "closure"),
    [
        ("paris", "M4", "Cité", "Odéon", "Line 4", "Line 4 is closed."),
        ("london-1999", "VC", "Brixton", "Vauxhall", "the Victoria line", "The Victoria line is closed."),
        ("london-1999", "DK", "Beckton", "Cyprus", "the Docklands Light Railway", "Light Railway is closed."),
    ],
)
def test_a_line_is_spoken_of_as_its_riders_would(city, line, start, end, title, closure):
    rules = open_table("mornington", ["Ann", "Bob"], {}, graph=bundled(city))
    state = rules.set_up({"players": {"Ann": {"station": start}}}, Chance("")).state
    rode = rules.resolve(state, {"Ann": end}, Chance("")).events[0]
    assert rode.describe() == f"Ann rode from {start} on {title} to {end}."
    (saying,) = amendable("mornington", graph=bundled(city)).changes({}, {"closed_lines": [line]})
    assert str(saying).endswith(closure) and "The Line" not in str(saying)


@pytest.mark.parametrize(
    ("city", "text", "meant"),
    [
        ("paris", "Odeon on line 4", "Odéon (M4)"),
        ("paris", "Jaures on Ligne 7 bis via Bolivar", "Jaurès (M7B) via Bolivar"),
        ("sydney", "to Redfern on the T4 please", "Redfern (T4)"),
        ("sydney", "Redfern on the Bankstown line", "Redfern (T3)"),
    ],
)
def test_an_order_may_name_its_line_as_its_riders_would(city, text, meant):
    rules = open_table("mornington", ["Ann", "Bob"], {}, graph=bundled(city))
    assert str(rules.parse(rules.set_up({}, Chance("")).state, text)) == meant
