"""The strong player: it plays on from each promising order, and keeps the one that turns out best.

Rivals are taken to play as the middle player does. Each pass follows every line of play for one more round
and then drops the worse lines. The work is counted in positions valued, and never by a clock.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from games.catalogue.mornington.computer.search import WIN, Candidate, Ranker, played
from games.catalogue.mornington.rules import Game, Order, State
from games.catalogue.mornington.rules.actions import BLOCKING
from games.engine.chance import Chance
from games.engine.errors import Illegal

MOST_WORK = 1100
"""No further turn is foreseen once this many positions have been valued."""
DECIDED = 100.0
"""What a foreseen win is worth. It is less than a sure one, since rivals may play otherwise."""
LINES = 10
MOST_ALIKE = 2
"""How many of the lines may share a Move."""
LINES_BLOCKED = 2
KEPT = 0.6
MOST_PASSES = 5
MEMORY = 0.4
"""The share of a line's score that comes from its earlier passes."""


@dataclass(frozen=True)
class Style:
    """How the strong player plays one game."""

    own: Ranker
    rival: Ranker


@dataclass
class Line:
    order: Order
    state: State
    score: float


class OutOfWork(Exception):
    pass


class Lookahead:
    def __init__(self, game: Game, state: State, chance: Chance, style: Style) -> None:
        self.game, self.state, self.chance, self.style = game, state, chance, style
        self.player = state.player(game.writer(state))
        self.work = 0
        self._replies: dict[int, tuple[State, Candidate]] = {}

    def best(self) -> Order:
        search = self.style.own(self.game, self.state, self.chance)
        ranked = search.ranked(wide=True)
        if ranked[0].value > WIN / 2 or self.state.me.station is None:
            return ranked[0].order
        chosen = _varied(ranked)
        ideas = list(search.ideas(ranked))
        self.work = search.work
        lines = [_line(candidate) for candidate in chosen]
        with suppress(OutOfWork):
            blocks = [each for candidate in chosen[:LINES_BLOCKED] for each in self._blocks(candidate)]
            lines[LINES_BLOCKED:LINES_BLOCKED] = map(_line, (*ideas, *blocks))
        return self._deepen(lines).order

    def _deepen(self, lines: list[Line]) -> Line:
        for _ in range(MOST_PASSES):
            followed = []
            with suppress(OutOfWork):
                for line in lines:
                    followed.append(self._follow(line))
            if len(followed) < 2:
                break
            followed.sort(key=lambda line: -line.score)
            lines = followed[: max(round(len(followed) * KEPT), 2)]
        return lines[0]

    def _follow(self, line: Line) -> Line:
        """The line after the player's next turn."""
        state, value = line.state, 0.0
        while (result := self._result(state)) is None:
            reply, mover = self._reply(state), state.me.name
            state, value = reply.after, reply.value
            if mover == self.player.name:
                result = self._result(state)
                break
        return Line(
            line.order, state, MEMORY * line.score + (1 - MEMORY) * (value if result is None else result)
        )

    def _result(self, state: State) -> float | None:
        if state.outcome and not state.outcome.winners:
            return 0
        if state.outcome:
            return DECIDED if self.player.name in state.outcome.winners else -DECIDED
        return -DECIDED if state.player(self.player.name).out else None

    def _reply(self, state: State) -> Candidate:
        if id(state) not in self._replies:
            if self.work > MOST_WORK:
                raise OutOfWork
            ours = self.game.writer(state) == self.player.name
            search = (self.style.own if ours else self.style.rival)(self.game, state, self.chance)
            # The state is kept so that its id is not reused.
            self._replies[id(state)] = state, search.ranked()[0]
            self.work += search.work
        return self._replies[id(state)][1]

    def _blocks(self, candidate: Candidate) -> Iterator[Candidate]:
        """The order with a Block on the way that the next rival would otherwise take."""
        after = candidate.after
        affordable = candidate.turn.me.tokens.covers(self.game.list_price(BLOCKING))
        if after.outcome or not affordable or after.player(self.game.writer(after)).allied_with(self.player):
            return
        ride = self._reply(after).turn.ride
        for station in dict.fromkeys((ride.end, *ride.path[1:2])) if ride else ():
            with suppress(Illegal):
                yield played(self.game, self.state, candidate.order.then(BLOCKING(station)), candidate.value)


def _line(candidate: Candidate) -> Line:
    return Line(candidate.order, candidate.after, max(candidate.value, -DECIDED))


def _varied(ranked: list[Candidate]) -> list[Candidate]:
    """The best few, with no Move taking more than its share of the places."""
    seen: Counter[tuple[str, str]] = Counter()
    chosen = []
    for candidate in ranked:
        move = candidate.order.piece, candidate.order.to
        seen[move] += 1
        if seen[move] <= MOST_ALIKE:
            chosen.append(candidate)
    return chosen[:LINES]
