"""Plays a game of turns a whole round at a time, from a ranked list for each player.

To the host this is a simultaneous game. Each move is still judged by the game's own rules, `in_turn`.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from games.engine import ranked
from games.engine.chance import Chance
from games.engine.chat import Doubtful
from games.engine.english import listed, quoted
from games.engine.errors import Illegal, OrderError, Unreadable
from games.engine.names import find_name
from games.engine.protocol import Event, Outcome, Position, Rules, Ruling, Standings, State, Step
from games.engine.ranked import LIST_LIMIT, MOST_CHOICES, RULE, Choice

NO_TURN = "No turn"
UNREADABLE = "?"
"""What the game is given, to amend and fine, for a list that never had a legal choice."""
LABEL = re.compile(r"(?:for )?(?:turn|round) ?(\d{1,6})\b\W*", re.IGNORECASE)


class NoChoiceLeft(Event, frozen=True):
    actor: str
    passes: bool

    def describe(self) -> str:
        instead = "passes" if self.passes else "has a move drawn"
        return (
            f"No choice sent for {self.actor} could now be played, so {self.actor} {instead}, with no fine."
        )


class Line(NamedTuple):
    """One choice of a list, as things stand before the round."""

    actor: str
    choice: Choice
    """Its order has no heading."""
    reading: str | OrderError


class WholeRounds(Rules[State]):
    def __init__(self, game: Rules[State]) -> None:
        super().__init__(game.table)
        self._game = game
        self.info = game.info.at_table(game.table.options)  # type: ignore[misc]
        self.award_units = game.award_units  # type: ignore[misc]

    @property
    def in_turn(self) -> Rules[State]:
        return self._game

    def to_play(self, state: State) -> Mapping[str, str]:
        return {player: player for player in self._game.rest_of_round(state).values()}

    def actors_of(self, state: State, player: str) -> list[str]:
        """Those for whom the player's list must have a choice: the player, and any with no seat."""
        return [actor for actor, writer in self._game.rest_of_round(state).items() if writer == player]

    def legal(self, state: State, actor: str) -> Sequence[str]:
        """Lists of one choice, with the first of any other actor's."""
        game = self._game
        own, *others = [
            [headed(each, actor, order) for order in game.legal(game.as_if_to_play(state, each), each)]
            for each in self.actors_of(state, actor)
        ] or [[]]
        return ["; ".join([order, *(orders[0] for orders in others if orders)]) for order in own]

    def choices(self, state: State, actor: str) -> list[str]:
        game = self._game
        return [
            paragraph if each == actor else f"For the {each}: {paragraph}"
            for each in self.actors_of(state, actor)
            for paragraph in game.choices(game.as_if_to_play(state, each), each)
        ]

    def lines(self, state: State, player: str, text: str) -> list[Line]:
        if len(text) > LIST_LIMIT:
            fault = Unreadable(f"A list may be {LIST_LIMIT:,} characters long at most.", RULE)
            return [Line(player, Choice(""), fault)]
        seatless = [actor for actor, writer in self._game.rest_of_round(state).items() if actor != writer]
        label = LABEL.match(text.strip())
        if label and int(label[1]) == self.round(state):
            text = text.strip()[label.end() :]
        written = list(ranked.lines_of(text))[: MOST_CHOICES + 1]
        return [self._line(state, player, seatless, line) for line in written]

    def _line(self, state: State, player: str, seatless: list[str], written: str) -> Line:
        game = self._game
        try:
            choice = ranked.read_line(game, state, written)
        except OrderError as error:
            return Line(player, Choice(written), error)
        heading, _, order = choice.text.partition(":")
        actor = find_name(heading, seatless)
        actor, choice = (actor, replace(choice, text=order.strip())) if actor else (player, choice)
        try:
            return Line(
                actor, choice, ranked.read_choice(game, game.as_if_to_play(state, actor), actor, choice)[1]
            )
        except OrderError as error:
            return Line(actor, choice, error)

    def read(self, state: State, actor: str, text: str) -> str:
        """Every choice must be readable, and one legal. The moves before them may make the others legal."""
        if actor not in self.to_play(state):
            raise Illegal(f"{quoted(actor)} has no turn in this round.", RULE)
        lines = self.lines(state, actor, text)
        if len(lines) > MOST_CHOICES:
            raise Unreadable(f"A list can hold {MOST_CHOICES} choices.", RULE)
        for place, line in enumerate(lines, 1):
            if isinstance(fault := line.reading, OrderError) and not isinstance(fault, Illegal):
                where = f"Choice {place}, {quoted(line.choice.text)}: " if lines[1:] else ""
                advice = " Give each choice a line of its own." if isinstance(fault, Doubtful) else ""
                raise type(fault)(f"{where}{fault.message}{advice}", fault.rule, fault.suggestions)
        for each in self.actors_of(state, actor):
            if lack := _nothing_legal(each, actor, lines):
                raise lack
        return ranked.write_list(_as_read(line, actor) for line in lines)

    def resolve(
        self, state: State, orders: Mapping[str, str | None], chance: Chance, excused: Set[str] = frozenset()
    ) -> Step[State]:
        game, due, players = self._game, self._game.rest_of_round(state), self.to_play(state)
        lists = {name: self.lines(state, name, text) for name, text in orders.items() if text is not None}
        moves: dict[str, list[Ruling]] = defaultdict(list)
        events: list[Event] = []
        now = state
        while game.round(now) == game.round(state) and (to_play := game.to_play(now)):
            ((actor, writer),) = to_play.items()
            # Nobody is fined twice in a round, or for an actor who came to them in the course of it.
            is_spared = due.get(actor) != writer or any(move.fines for move in moves[writer])
            lines = lists.get(writer)
            if lines is None:
                spared = {actor} if is_spared or writer in excused else frozenset()
                step = game.resolve(now, {actor: None}, chance, spared)
            else:
                step = self._move(now, actor, writer, lines, chance, is_spared)
            now = step.state
            events += step.events
            moves[writer] += step.rulings
        return Step(
            now, tuple(events), tuple(_ruling(name, orders.get(name), moves[name]) for name in players)
        )

    def _move(
        self, state: State, actor: str, writer: str, lines: list[Line], chance: Chance, is_spared: bool
    ) -> Step[State]:
        game = self._game
        choices = [line.choice for line in lines[:MOST_CHOICES] if line.actor == actor]
        if order := ranked.pick(game, state, actor, choices).text:
            return game.resolve(state, {actor: order}, chance)
        if not is_spared and (fault := _nothing_legal(actor, writer, lines)):
            step = game.resolve(state, {actor: UNREADABLE}, chance)
            return replace(step, rulings=tuple(replace(move, reason=str(fault)) for move in step.rulings))
        idle = ranked.pick(game, state, actor, [Choice(game.idle_order)]).text
        step = game.resolve(state, {actor: idle or None}, chance, {actor})
        return replace(step, events=(NoChoiceLeft(actor, passes=bool(idle)), *step.events))

    @classmethod
    def most_turns(cls, size: int, options: Mapping[str, Any]) -> int:
        raise NotImplementedError("Only the game's own class knows.")

    # The rest is the game's own.

    def set_up(self, setup: Position, chance: Chance) -> Step[State]:
        return self._game.set_up(setup, chance)

    def restore(self, position: Position) -> State:
        return self._game.restore(position)

    def carry_over(self, state: State) -> Step[State]:
        return self._game.carry_over(state)

    def position(self, state: State) -> Position:
        return self._game.position(state)

    def outcome(self, state: State) -> Outcome | None:
        return self._game.outcome(state)

    def standings(self, state: State) -> Standings:
        return self._game.standings(state)

    def round(self, state: State) -> int:
        return self._game.round(state)

    def refund(self, state: State, player: str, amount: int) -> Step[State]:
        return self._game.refund(state, player, amount)

    def award(self, state: State, player: str, amount: int, unit: str) -> State:
        return self._game.award(state, player, amount, unit)

    def document(self, state: State) -> str:
        order = listed(self._game.rest_of_round(state))
        coming = f"\nThe ranked lists are played in the order {order}." if order else ""
        return self._game.document(state) + coming

    def mentions_order(self, state: State, text: str) -> bool:
        return self._game.mentions_order(state, text)

    def pieces(self, state: State) -> Mapping[str, str | None]:
        return self._game.pieces(state)

    def admission(self, state: State) -> Literal["closed", "open", "by consent"]:
        return self._game.admission(state)

    def admit(self, state: State, player: str) -> Step[State]:
        return self._game.admit(state, player)


def headed(actor: str, player: str, order: str) -> str:
    """A choice for an actor with no seat says so."""
    return order if actor == player else f"{actor}: {order}"


def _as_read(line: Line, player: str) -> Choice:
    order = line.reading if isinstance(line.reading, str) else f"{line.choice.text} (not legal now)"
    return replace(line.choice, text=headed(line.actor, player, order))


def _nothing_legal(actor: str, player: str, lines: list[Line]) -> OrderError | None:
    """The fault of a list in which the actor had no legal choice as it was sent."""
    readings = [line.reading for line in lines if line.actor == actor]
    faults = [reading for reading in readings if isinstance(reading, OrderError)]
    if len(faults) < len(readings):
        return None
    if not faults and actor != player:
        return Illegal(f'You order for the {actor} too. Add a choice that begins "{actor}:".', RULE)
    if not faults:
        return Unreadable("The list has no choice for your own turn.", RULE)
    first, opening = faults[0], "No choice is legal as things stand. " if faults[1:] else ""
    return type(first)(opening + first.message, first.rule, first.suggestions)


def _ruling(player: str, ordered: str | None, moves: list[Ruling]) -> Ruling:
    """One for each list, even if its turn never came, so that a correction can play the round again."""
    reason = next((move.reason for move in moves if move.ruling == "amended"), None)
    return Ruling(
        actor=player,
        ruling="nmr" if ordered is None else "amended" if reason else "accepted",
        ordered=ordered,
        played="; ".join(headed(move.actor, player, move.played) for move in moves) or NO_TURN,
        reason=reason,
        fines=sum(move.fines for move in moves),
    )
