"""Stored games replay as published, so rules version 1 keeps even the readings that version 2 mends."""

import json
from pathlib import Path

import pytest

from games.engine.chance import Chance
from games.engine.registry import open_table

RULINGS = json.loads(Path(__file__).with_name("version_1_rulings.json").read_text("utf-8"))
"""Made by release 1.0.0."""


@pytest.mark.parametrize(("slug", "text", "verdict", "played", "fines"), RULINGS)
def test_an_odd_order_is_ruled_on_as_it_was_when_released(slug, text, verdict, played, fines):
    rules = open_table(slug, ["O'Hara", "Bob", "Cy", "Di", "Ed", "Flo"], {}, version=1)
    setup = {} if slug == "cottaging" else {"players": {"O'Hara": {"station": "Oxford Circus"}}}
    state = rules.set_up(setup, Chance("s")).state
    ruling = rules.resolve(state, {"O'Hara": text}, Chance("s")).rulings[0]
    assert (ruling.ruling, ruling.played, ruling.fines) == (verdict, played, fines)
