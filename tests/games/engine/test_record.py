import json

import pytest

from games.engine.json_file import NESTING_LIMIT, SIZE_LIMIT
from games.engine.record import RecordError, decode, encode
from tests.support.records import CAST, written

TEXT = json.dumps(written(turns=[{"Zoë": "Buns"}], players=["Zoë", *CAST[:5]]), indent=2, ensure_ascii=False)


def as_bytes(**keys):
    return json.dumps(written(**keys)).encode()


def nested(depth):
    return as_bytes()[:-1] + b', "note": ' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_record_reads_the_same_however_it_was_saved(encoding, line_end):
    record = decode(TEXT.replace("\n", line_end).encode(encoding))
    assert record.turns == ({"Zoë": "Buns"},)
    assert decode(encode(record)) == record


def test_a_record_may_reach_the_limits():
    assert decode(as_bytes().ljust(SIZE_LIMIT)) == decode(nested(NESTING_LIMIT)) == decode(as_bytes())


def test_unknown_keys_and_nulls_change_nothing():
    assert decode(as_bytes(comment={"by": "Ann"}, options=None, turns=None, rules=None)) == decode(as_bytes())


def test_a_whole_number_may_have_a_decimal_point():
    assert decode(as_bytes(format=1.0, rules=1.0)) == decode(as_bytes(rules=1))


def test_annotations_in_another_shape_matter_only_to_a_strict_reader():
    data = as_bytes(press={"1": "Hello"}, published="1997", title="A game")
    assert decode(data) == decode(as_bytes(title="A game"))
    with pytest.raises(RecordError, match="press"):
        decode(data, strict=True)


REFUSED = {
    "empty": b" \n",
    "larger than 5 MB": as_bytes().ljust(SIZE_LIMIT + 1),
    "nests lists and objects more than": nested(NESTING_LIMIT + 1),
    "64 deep": b"[" * 1_000_000,
    "not UTF-8": TEXT.encode("cp1252"),
    "line 3, column 3": TEXT.replace(",", "", 1).encode(),
    "NaN is not a number": as_bytes(note=float("nan")),
    "thousands of digits": b"1" * 10_000,
    "half of a character": as_bytes(seed="\ud800"),
    '"seed" appears twice': as_bytes()[:-1] + b', "seed": "another"}',
    "is a JSON object": b"[]",
    "only format 1": as_bytes(format=2),
    "Expected `int`, got `bool`": as_bytes(format=True),
    "missing required field `seed`": as_bytes(seed=None),
    'must be spelt "turns"': as_bytes(Turns=[]),
    "Turn 2 must be an object": as_bytes(turns=[{}, ["Buns"]]),
    'order of "Ann" must be text or null': as_bytes(turns=[{"Ann": 3}]),
    "Invalid value 'bribe'": as_bytes(adjustments=[{"kind": "bribe", "after": 0}]),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_file_that_is_no_record_is_refused_with_its_cause(words):
    with pytest.raises(RecordError, match=words):
        decode(REFUSED[words])
