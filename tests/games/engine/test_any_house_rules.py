"""Every game under random house rules, amended at random: a legal order, an end, and a true replay."""

import os
import random

import pytest

from games import computers
from games.engine.adjustments import Amendment, adjust
from games.engine.chance import Chance, commitment
from games.engine.record import FORMAT, Published, Record, decode, encode
from games.engine.registry import GAMES, amended, open_table
from games.engine.verify import verify
from tests.support.house_rules import random_house
from tests.support.records import CAST

RUNS = int(os.environ.get("HOUSES", 3))
"""For each game. Raise it for a longer search."""
ROUNDS = int(os.environ.get("HOUSE_ROUNDS", 8))


def draw_house(rules, dice):
    table = rules.table
    house = random_house(rules.in_turn.amendable(table.version, table.graph, table.options), dice)
    return house | {"rounds": dice.randint(2, ROUNDS)} if "rounds" in house else house


def draw_table(info, dice):
    options = info.usual_options | ({"rounds": ROUNDS} if info.on_network else {})
    versions = info.versions
    if info.on_network and dice.random() < 0.2:
        options["pace"], versions = "round", versions[1:]
    rules = open_table(info.slug, CAST[: dice.choice(info.sizes[:3])], options, dice.choice(versions))
    return amended(rules, draw_house(rules, dice))


def draw_order(rules, state, actor, dice):
    """Everyone is asked for a legal order, though some then miss the turn or send nonsense."""
    chance, roll = Chance(str(dice.random())), dice.random()
    if roll < 0.3:
        strength = dice.choices(["easy", "middle", "strong"], [4, 10, 1])[0]
        order = computers.choose(rules, state, actor, chance, strength=strength)
        assert rules.info.whole_rounds or computers.explain(rules, state, actor, order)
    else:
        order = computers.at_random(rules, state, actor, chance)
    rules.read(state, actor, order)
    return None if roll > 0.9 else "Nonsense" if roll > 0.85 else order


@pytest.mark.parametrize("run", range(RUNS))
@pytest.mark.parametrize("slug", GAMES.automatic)
def test_any_house_rules_leave_a_game_that_can_be_played_to_its_end(slug, run):
    seed = f"{slug}/{run}"
    dice, chance = random.Random(seed), Chance(seed)
    first = rules = draw_table(GAMES[slug].info, dice)
    state = rules.set_up({}, chance).state
    turns, rulings, amendments = [], [], []
    for _ in range(GAMES[slug].most_turns(len(first.table.players), {"rounds": ROUNDS})):
        if not (actors := rules.to_play(state)):
            break
        turns.append({actor: draw_order(rules, state, actor, dice) for actor in actors})
        step = rules.resolve(state, turns[-1], chance)
        rulings.append(step.rulings)
        assert all(event.describe() for event in step.events)
        state = step.state
        if not rules.outcome(state) and dice.random() < 0.15:
            amendments.append(Amendment(after=len(turns), house=draw_house(rules, dice)))
            rules = amended(rules, amendments[-1].house)
            state = adjust(rules, state, amendments[-1]).state
        position = rules.position(state)
        assert rules.position(rules.restore(position)) == position
    outcome = rules.outcome(state)
    assert outcome
    record = Record(
        format=FORMAT,
        game=slug,
        seed=seed,
        seed_hash=commitment(seed),
        players=first.table.players,
        rules=first.table.version,
        options=dict(first.table.options),
        turns=tuple(turns),
        adjustments=tuple(amendments),
        published=Published(rulings=tuple(rulings), position=rules.position(state), winners=outcome.winners),
    )
    assert verify(decode(encode(record))) is None
