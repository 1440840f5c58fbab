"""Rules versions 2 and 3, house rules, whole rounds, Paris and Sydney keep their released results."""

from pathlib import Path

import pytest

from games.engine.record import decode
from games.engine.verify import verify

LINES = Path(__file__).with_name("later_versions.jsonl").read_bytes().splitlines()
"""Games between computers, some of whose orders are missed or chatty, under random house rules."""


@pytest.mark.parametrize(
    "record", [decode(line, strict=True) for line in LINES], ids=lambda record: record.seed
)
def test_a_released_game_replays_as_it_was_published(record):
    assert verify(record) is None
