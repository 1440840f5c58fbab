"""A game that the product has never heard of, to prove that the protocol is all that a game needs.

Players take one or two matches in turn, and whoever takes the last wins. Import the fixture `seventh_game`
to register it for a test.
"""

import pytest

from games.engine.errors import OrderError, SetupError, Unreadable
from games.engine.info import Info
from games.engine.protocol import Event, Outcome, Rules, Ruling, Standing, Standings, Step
from games.engine.registry import GAMES, register

PILE = 9


class Took(Event, frozen=True):
    player: str
    matches: int

    def describe(self):
        return f"{self.player} takes {self.matches}."


class Matches(Rules):
    """The state is a tuple of what was taken in each turn."""

    info = Info(
        slug="matches",
        title="Last Match",
        summary="Take one or two matches; whoever takes the last wins.",
        credit="Traditional",
        family="matches",
        sizes=(2, 3),
        usual_size=2,
        simultaneous=False,
        turn_hours=24,
    )
    events = (Took,)

    @classmethod
    def most_turns(cls, size, options):
        return PILE

    def set_up(self, setup, chance):
        taken = setup.get("taken", [])
        if not isinstance(taken, list) or any(take not in (1, 2) for take in taken) or sum(taken) > PILE:
            raise SetupError(f"`taken` must list ones and twos, {PILE} matches at most.")
        return Step(tuple(taken))

    def position(self, state):
        return {"taken": list(state)}

    def round(self, state):
        return len(state) // len(self.table.players) + 1

    def player(self, turn):
        return self.table.players[turn % len(self.table.players)]

    def to_play(self, state):
        player = self.player(len(state))
        return {} if self.outcome(state) else {player: player}

    def legal(self, state, actor):
        return ["Take 1", "Take 2"][: PILE - sum(state)]

    def read(self, state, actor, text):
        if (order := text.strip().capitalize()) not in self.legal(state, actor):
            raise Unreadable(f"Write {' or '.join(self.legal(state, actor))}.", "rule 1")
        return order

    def resolve(self, state, orders, chance, excused=frozenset()):
        actor = self.player(len(state))
        text = orders.get(actor)
        (played,) = self.review(state, actor, [text])
        ruling, reason = "accepted", None
        if not isinstance(played, str):
            ruling, reason = ("amended", str(played)) if isinstance(played, OrderError) else ("nmr", None)
            played = chance.choice(f"turn {len(state) + 1}", self.legal(state, actor))
        rulings = (Ruling(actor=actor, ruling=ruling, ordered=text, played=played, reason=reason),)
        return Step((*state, int(played[-1])), (Took(actor, int(played[-1])),), rulings)

    def outcome(self, state):
        winner = self.player(len(state) - 1)
        return Outcome((winner,), f"{winner} took the last match.") if sum(state) == PILE else None

    def standings(self, state):
        players = self.table.players
        rows = (Standing(name, (str(sum(state[seat :: len(players)])),)) for seat, name in enumerate(players))
        return Standings(("Matches",), tuple(rows))

    def refund(self, state, player, amount):
        raise SetupError("Last Match has no fines.")


@pytest.fixture
def seventh_game():
    yield register(Matches)
    del GAMES[Matches.info.slug]
