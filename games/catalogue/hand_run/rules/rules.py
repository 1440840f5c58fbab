"""A hand-run game behind the engine's protocol."""

from collections.abc import Mapping, Sequence, Set
from typing import Any, Literal

from msgspec.structs import replace

from games.catalogue.hand_run.rules.events import Admitted, GMReport, PutOut, Scores
from games.catalogue.hand_run.rules.state import (
    MOST_PLAYERS,
    MOST_TURNS,
    Sheet,
    State,
    print_position,
    read_position,
    rounded,
)
from games.engine.chance import Chance
from games.engine.english import listed, quoted
from games.engine.errors import Illegal, SetupError
from games.engine.info import Info, Option
from games.engine.names import check_names, find_each
from games.engine.protocol import (
    Event,
    Outcome,
    Points,
    Position,
    Rules,
    Ruling,
    Standing,
    Standings,
    Step,
    Verdict,
)

RULES_LIMIT = 30_000
SCORE_LIMIT = 10**9
"""For one player in one turn."""
NO_ENTRY = "No entry"
PRIVATE_ENTRY = "An entry for the GM alone"

OPTIONS = (
    Option(
        key="rules",
        label="The rules",
        help="Say how the game is played and scored, and what to send in turn 1.",
        default="",
        most=RULES_LIMIT,
        is_text=True,
    ),
    Option(
        key="rounds",
        label="Turn limit",
        help="The game ends after this many turns. With or without one, any ruling can end it.",
        default=None,
        most=MOST_TURNS,
    ),
    Option(
        key="entries",
        label="Entries",
        help="Keep them private if the game has hidden moves.",
        default="printed",
        choices=(("printed", "Printed with the report"), ("private", "Read only by the GM")),
    ),
    Option(
        key="wins",
        label="The winner",
        help="Among the players who are still in at the end.",
        default="highest",
        choices=(("highest", "The highest score"), ("lowest", "The lowest score")),
    ),
)


class HandRun(Rules[State]):
    info = Info(
        slug="hand-run",
        title="Hand-run game",
        summary="A quiz, or any other game: the GM writes the rules, reads the entries and gives the scores.",
        credit="Each game’s own GM",
        family="hand-run",
        sizes=tuple(range(2, MOST_PLAYERS + 1)),
        usual_size=8,
        simultaneous=True,
        turn_hours=7 * 24,
        options=OPTIONS,
        free_text=True,
        hand_run=True,
    )
    events = (GMReport, Scores, PutOut, Admitted)

    @classmethod
    def most_turns(cls, size: int, options: Mapping[str, Any]) -> int:
        return int(options.get("rounds") or MOST_TURNS)

    def set_up(self, setup: Position, chance: Chance) -> Step[State]:
        return Step(read_position(self.table.players, setup))

    def position(self, state: State) -> Position:
        return print_position(state)

    def round(self, state: State) -> int:
        return state.played + 1

    def to_play(self, state: State) -> Mapping[str, str]:
        return {} if self._is_over(state) else {player: player for player in state.still_in}

    def legal(self, state: State, actor: str) -> Sequence[str]:
        return []

    def read(self, state: State, actor: str, text: str) -> str:
        if actor not in self.to_play(state):
            raise Illegal(f"{quoted(actor)} has no turn to play.", "Entries")
        return text

    def mentions_order(self, state: State, text: str) -> bool:
        return bool(text.strip())

    def resolve(
        self, state: State, orders: Mapping[str, str | None], chance: Chance, excused: Set[str] = frozenset()
    ) -> Step[State]:
        """Without a ruling nobody scores."""
        return self.resolve_as_ruled(state, orders, Verdict())

    def resolve_as_ruled(
        self, state: State, orders: Mapping[str, str | None], verdict: Verdict
    ) -> Step[State]:
        playing = state.still_in
        scores, out = _scores(verdict, playing), tuple(find_each(verdict.out, playing, "The ruling"))
        sheets = {
            name: Sheet(rounded(sheet.score + scores[name]), scores[name], name in out)
            if name in playing
            else replace(sheet, last=0)
            for name, sheet in state.players.items()
        }
        after = replace(
            state, played=state.played + 1, players=sheets, brief=verdict.brief, ended=verdict.ends
        )
        events: list[Event] = [GMReport(verdict.report)] if verdict.report else []
        events += [Scores(tuple(scores.items()))] if any(scores.values()) else []
        events += [PutOut(out)] if out else []
        rulings = (self._ruling(name, orders.get(name), scores[name]) for name in playing)
        return Step(after, tuple(events), tuple(rulings))

    def _ruling(self, player: str, entry: str | None, points: Points) -> Ruling:
        """Rulings are published and make the record, so a private entry stops here."""
        if entry is None:
            return Ruling(actor=player, ruling="nmr", ordered=None, played=NO_ENTRY, points=points)
        shown = PRIVATE_ENTRY if self.table.options["entries"] == "private" else entry
        return Ruling(actor=player, ruling="accepted", ordered=shown, played=shown, points=points)

    def refund(self, state: State, player: str, amount: int) -> Step[State]:
        raise SetupError("A hand-run game has no fines.")

    def outcome(self, state: State) -> Outcome | None:
        if not self._is_over(state):
            return None
        ranked = [name for name in self._ranked(state) if not state.players[name].out]
        if not ranked:
            return Outcome((), "Every player is out, so nobody wins.")
        best = state.players[ranked[0]].score
        winners = tuple(name for name in ranked if state.players[name].score == best)
        verb = "share the win" if winners[1:] else "wins"
        return Outcome(winners, f"{listed(winners)} {verb} with a score of {best}.")

    def standings(self, state: State) -> Standings:
        sheets = ((name, state.players[name]) for name in self._ranked(state))
        rows = (Standing(name, (str(sheet.last), str(sheet.score)), sheet.out) for name, sheet in sheets)
        return Standings(("Latest", "Score"), tuple(rows))

    def document(self, state: State) -> str:
        """What to send next. For turn 1 that is in the rules."""
        if not state.played and not state.brief:
            return str(self.table.options["rules"])
        return f"For turn {state.played + 1}:\n{state.brief}" if state.brief and self.to_play(state) else ""

    def admission(self, state: State) -> Literal["closed", "open", "by consent"]:
        return "closed" if self._is_over(state) or len(state.order) >= MOST_PLAYERS else "open"

    def admit(self, state: State, player: str) -> Step[State]:
        if self.admission(state) == "closed":
            raise SetupError("This game cannot take a newcomer now.")
        check_names((*state.order, player))
        joined = replace(state, order=(*state.order, player), players={**state.players, player: Sheet()})
        return Step(joined, (Admitted(player),))

    def _is_over(self, state: State) -> bool:
        limit = self.most_turns(len(state.order), self.table.options)
        return state.ended or not state.still_in or state.played >= limit

    def _ranked(self, state: State) -> list[str]:
        sign = 1 if self.table.options["wins"] == "lowest" else -1
        return sorted(
            state.order, key=lambda name: (state.players[name].out, sign * state.players[name].score)
        )


def _scores(verdict: Verdict, playing: Sequence[str]) -> dict[str, Points]:
    given = dict(zip(find_each(verdict.scores, playing, "The ruling"), verdict.scores.values(), strict=True))
    for name, points in given.items():
        if not abs(points) <= SCORE_LIMIT:
            raise SetupError(f"{name}'s score is beyond the limit of {SCORE_LIMIT:,} for one turn.")
    return {name: rounded(given.get(name, 0)) for name in playing}
