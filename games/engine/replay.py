"""Plays a record through the engine."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from games.engine.adjustments import (
    Adjustment,
    Admission,
    Amendment,
    Draw,
    Ending,
    Excuse,
    GMRuling,
    Import,
    Refund,
    Reseed,
    Skip,
    adjust,
)
from games.engine.chance import Chance
from games.engine.english import listed, quoted
from games.engine.errors import SetupError
from games.engine.names import check_names, find_name
from games.engine.protocol import Outcome, Ruling, Step, Verdict
from games.engine.record import Record, RecordError
from games.engine.registry import amended, open_table
from network.graph import Graph, NetworkError, bundled, from_data


class Stage(NamedTuple):
    """The gamestart (turn 0), a turn, or an adjustment made after that turn."""

    turn: int
    step: Step[Any]
    adjustment: Adjustment | None = None


class Replay:
    """A record being played. Any fault in it is a RecordError, raised when play gets that far."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._seed = record.seed
        try:
            self.rules = open_table(record.game, record.players, record.options, record.rules, _graph(record))
            self._start = self.rules.set_up(record.setup, Chance(record.seed))
        except (SetupError, NetworkError) as error:
            raise RecordError("; ".join(str(error).splitlines())) from None
        self.state = self._start.state
        self.rulings: list[tuple[Ruling, ...]] = []
        self._ending: Ending | None = None
        self._excused: frozenset[str] = frozenset()
        self._skipped_to = 0
        self._drawn: dict[str, str] = {}
        self._verdict: Verdict | None = None
        self._refundable: dict[tuple[int, str, str], int] = {}

    @property
    def outcome(self) -> Outcome | None:
        return self._ending.outcome if self._ending else self.rules.outcome(self.state)

    @property
    def to_play(self) -> Mapping[str, str]:
        return {} if self._ending else self.rules.to_play(self.state)

    @property
    def winners(self) -> tuple[str, ...]:
        return outcome.winners if (outcome := self.outcome) else ()

    def stages(self) -> Iterator[Stage]:
        """Play the game, once, yielding each thing as it happens."""
        waiting = deque(self.record.adjustments)
        yield Stage(0, self._start)
        yield from self._adjustments(waiting)
        for number, orders in enumerate(self.record.turns, 1):
            yield Stage(number, self._resolve(number, orders))
            yield from self._adjustments(waiting)
        if waiting:
            raise RecordError(
                f"An adjustment after turn {waiting[0].after} is out of sequence, or there is no such turn."
            )

    def _resolve(self, number: int, written: Mapping[str, str | None]) -> Step[Any]:
        writers = self.to_play
        if not writers:
            raise RecordError(f"Turn {number} comes after the end of the game.")
        if number <= self._skipped_to and written:
            raise RecordError(f"Turn {number} is skipped, so it can have no orders.")
        is_played = number > self._skipped_to
        step = self._play(number, _orders(number, written, writers)) if is_played else Step(self.state)
        self.state, self._excused, self._verdict, self._drawn = step.state, frozenset(), None, {}
        self.rulings.append(step.rulings)
        for ruling in step.rulings:
            self._refundable[number, ruling.actor, writers[ruling.actor]] = ruling.fines
        return step

    def _play(self, number: int, orders: Mapping[str, str | None]) -> Step[Any]:
        if self._verdict is None:
            return self.rules.resolve(self.state, orders, Chance(self._seed, self._drawn), self._excused)
        try:
            return self.rules.resolve_as_ruled(self.state, orders, self._verdict)
        except SetupError as error:
            raise RecordError(f"The ruling on turn {number} cannot be made. {error}") from None

    def _adjustments(self, waiting: deque[Adjustment]) -> Iterator[Stage]:
        while waiting and waiting[0].after == len(self.rulings):
            adjustment = waiting.popleft()
            try:
                self._take(adjustment)
                step = adjust(self.rules, self.state, adjustment)
            except SetupError as error:
                raise RecordError(
                    f"The adjustment after turn {adjustment.after} cannot be made. {error}"
                ) from None
            self.state = step.state
            yield Stage(adjustment.after, step, adjustment)

    def _take(self, adjustment: Adjustment) -> None:
        """Check an adjustment, and note what it means for the turns that follow."""
        match adjustment:
            case Refund(player=player, actor=actor, turn=turn, amount=amount):
                if not 0 < amount <= self._refundable.get((turn, actor, player), 0):
                    raise SetupError(
                        f"{quoted(player)} has no fine of {amount} to get back from turn {turn}."
                    )
                self._refundable[turn, actor, player] -= amount
            case Reseed():
                self._seed = adjustment.seed
            case Draw():
                self._drawn[adjustment.label] = adjustment.result
            case Excuse():
                self._excused |= frozenset(adjustment.actors)
            case Skip():
                self._skipped_to = adjustment.after + adjustment.turns
            case Import():
                pass
            case _ if not self.to_play:
                raise SetupError("The game is over.")
            case Admission():
                self._check_newcomer(adjustment.player)
            case Amendment():
                self.rules = amended(self.rules, adjustment.house)
            case Ending():
                self._ending = adjustment
            case GMRuling() if self._verdict or adjustment.after == len(self.record.turns):
                raise SetupError("A ruling needs a turn to follow it, and a turn can have only one.")
            case GMRuling():
                self._verdict = adjustment.verdict

    def _check_newcomer(self, player: str) -> None:
        if self.rules.admission(self.state) == "closed":
            raise SetupError("The game is closed to newcomers.")
        check_names([player], self.rules.info.reserved_names)
        check_names([*(row.player for row in self.rules.standings(self.state).rows), player])


def replay(record: Record) -> Replay:
    """The game after the whole of its record."""
    game = Replay(record)
    deque(game.stages(), maxlen=0)
    return game


def _graph(record: Record) -> Graph | None:
    if record.network is None:
        return None
    return bundled(record.network) if isinstance(record.network, str) else from_data(record.network)


def _orders(
    number: int, written: Mapping[str, str | None], writers: Mapping[str, str]
) -> dict[str, str | None]:
    orders: dict[str, str | None] = {}
    for name, order in written.items():
        actor = find_name(name, writers)
        if actor is None:
            raise RecordError(
                f"Turn {number} names {quoted(name)}, who is not to play. To play: {listed(writers)}."
            )
        if actor in orders:
            raise RecordError(f"Turn {number} has two orders from {actor}.")
        orders[actor] = order
    return {actor: orders.get(actor) for actor in writers}
