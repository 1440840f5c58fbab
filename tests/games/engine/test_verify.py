import json

import pytest

from games.engine.chance import commitment
from games.engine.record import RecordError, decode, encode
from games.engine.registry import open_table
from games.engine.verify import verify
from tests.support.records import CAST, exported, missing, play_out

RESEED = {"kind": "reseed", "after": 5, "seed": "later"}
REFUND = {"kind": "refund", "after": 2, "player": "Cy", "actor": "Cy", "turn": 1, "amount": 10}


def verified(alter):
    rules = open_table("cottaging", CAST[:6], {})
    record = json.loads(encode(exported(rules, "seed", play_out(rules, "seed", missing))))
    alter(record)
    return verify(decode(json.dumps(record).encode(), strict=True))


@pytest.mark.parametrize(
    ("alter", "words"),
    [
        (lambda record: record.update(seed="other"), f"The seed has the hash {commitment('other')}"),
        (lambda record: record.update(seed="other", seed_hash=commitment("other")), "Turn 1, "),
        (lambda record: record["turns"][2].update(Flo="Buns"), "Turn 3, Flo, ordered: null was published"),
        (lambda record: record["turns"].pop(), "Turn 5 was published, but is not in the record"),
        (lambda record: record["turns"].append({}), "Turn 6 comes after the end"),
        (lambda record: record.update(adjustments=[REFUND]), "The final position, players, Cy, score"),
        (lambda record: record.update(adjustments=[RESEED]), "number of seeds is 2"),
        (
            lambda record: record["published"]["rulings"].pop(),
            "Turn 5 is in the record, but was not published",
        ),
        (lambda record: record["published"]["rulings"][0].pop(), "Turn 1, those who played"),
        (
            lambda record: record["published"]["rulings"][1][1].update(points=99),
            "Turn 2, Bob, points: 99 was",
        ),
        (lambda record: record["published"]["position"]["players"].pop("Di"), "Di: nothing was published"),
        (lambda record: record["published"].update(winners=[]), "The winners: [] was published"),
    ],
)
def test_the_first_difference_in_an_altered_record_is_named(alter, words):
    assert words in verified(alter)


@pytest.mark.parametrize(("promised", "difference"), [("later", False), ("earlier", True)])
def test_a_later_seed_is_held_against_its_own_hash(promised, difference):
    def reseed(record):
        record["adjustments"] = [RESEED]
        record["published"]["later_seed_hashes"] = [commitment(promised)]

    assert (verified(reseed) or "").startswith("Seed 2 has the hash") == difference


def test_the_wording_of_a_reason_may_change():
    assert verified(lambda record: record["published"]["rulings"][0][0].update(reason="Older words.")) is None


@pytest.mark.parametrize("key", ["published", "seed_hash"])
def test_a_record_with_nothing_to_check_is_not_called_verified(key):
    with pytest.raises(RecordError, match=key):
        verified(lambda record: record.pop(key))
