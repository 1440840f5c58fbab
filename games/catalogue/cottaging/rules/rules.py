"""Postal Cottaging behind the engine's protocol."""

from collections.abc import Mapping, Sequence, Set
from functools import cached_property
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from games.catalogue.cottaging.rules.events import Encounter, Fine, FineRefunded, Side, Standoff, Triggered
from games.catalogue.cottaging.rules.house import AMENDABLE, House
from games.catalogue.cottaging.rules.judging import judge, review
from games.catalogue.cottaging.rules.notation import Order, mentions_play, parse, parse_version_1
from games.catalogue.cottaging.rules.plays import NO_EXTRA, Play, is_standoff
from games.catalogue.cottaging.rules.state import Sheet, State, print_position, read_position
from games.engine.chance import Chance
from games.engine.english import listed, quoted
from games.engine.errors import Illegal, OrderError, SetupError
from games.engine.house import Amendable
from games.engine.info import Info
from games.engine.protocol import Event, Filing, Outcome, Position, Rules, Ruling, Standing, Standings, Step
from network.graph import Graph


class _Decision(NamedTuple):
    """What a player plays, settled before the opponent's play is looked at."""

    ruling: Literal["accepted", "amended", "nmr"]
    play: Play
    fines: tuple[Fine, ...]
    reason: str | None = None


class Cottaging(Rules[State]):
    info = Info(
        slug="cottaging",
        title="Postal Cottaging",
        summary="Meet each other player once, pick one of four plays in secret, and try to outguess them.",
        credit="David Oya, 1997",
        family="cottaging",
        sizes=(6, 8, 10, 12, 14, 16),
        usual_size=6,
        simultaneous=True,
        turn_hours=72,
        versions=(1, 2),
    )
    events = (Encounter, Standoff, Fine, FineRefunded, Triggered)
    award_units = ("points",)

    @classmethod
    def most_turns(cls, size: int, options: Mapping[str, Any]) -> int:
        return size - 1

    @classmethod
    def amendable(cls, version: int, graph: Graph | None, options: Mapping[str, Any]) -> Amendable:
        return AMENDABLE

    @cached_property
    def house(self) -> House:
        return House.of(self.table.house)

    def carry_over(self, state: State) -> Step[State]:
        return Step(replace(state, house=self.house))

    def set_up(self, setup: Position, chance: Chance) -> Step[State]:
        return Step(read_position(self.table.players, setup, chance, self.house))

    def position(self, state: State) -> Position:
        return print_position(state)

    def round(self, state: State) -> int:
        return min(state.played + 1, len(state.pairings))

    def to_play(self, state: State) -> Mapping[str, str]:
        return {player: player for player in state.sheets} if state.turns_left else {}

    def choices(self, state: State, actor: str) -> list[str]:
        plays = state.hand(actor).legal_plays
        options = listed(dict.fromkeys(play.option for play in plays), "or")
        extras = [extra for extra in dict.fromkeys(play.extra for play in plays) if extra != NO_EXTRA]
        must = "may" if any(play.extra == NO_EXTRA for play in plays) else "must"
        return [f"Choose {options}." + (f" You {must} add {listed(extras, 'or')}." if extras else "")]

    def turns_ahead(self, state: State) -> int:
        return max(state.turns_left - 1, 0)

    def legal(self, state: State, actor: str) -> Sequence[str]:
        return [str(play) for play in state.hand(actor).legal_plays] if actor in state.sheets else []

    def read(self, state: State, actor: str, text: str) -> str:
        if actor not in self.to_play(state):
            raise Illegal(f"{quoted(actor)} has no turn to play.", "rule 1")
        verdict = judge(state.hand(actor), self._parse(state, actor, text))
        if verdict.faults:
            raise verdict.error()
        return str(verdict.plays[0])

    def review(self, state: State, actor: str, plan: Sequence[str | None]) -> list[str | OrderError | None]:
        return review(state.hand(actor), plan, lambda text, ahead: self._parse(state, actor, text, ahead))

    def for_filing(self, state: State, actor: str, text: str, ahead: int = 0) -> Filing:
        meant = parse(text, actor, state.sheets, state.played + 1 + ahead)
        if self._parse(state, actor, text, ahead).plain == meant.plain:
            return Filing(text)
        return Filing(meant.plain, meant.fault)

    def mentions_order(self, state: State, text: str) -> bool:
        return mentions_play(text)

    def _parse(self, state: State, actor: str, text: str, ahead: int = 0) -> Order:
        if self.table.version == 1:
            return parse_version_1(text, actor)
        return parse(text, actor, state.sheets, state.played + 1 + ahead)

    def resolve(
        self, state: State, orders: Mapping[str, str | None], chance: Chance, excused: Set[str] = frozenset()
    ) -> Step[State]:
        read = {
            player: self._parse(state, player, text) for player, text in orders.items() if text is not None
        }
        decisions = {
            player: _decide(state, player, read.get(player), chance, player in excused)
            for player in state.sheets
        }
        sheets, rulings = {}, []
        for player, (ruling, play, fines, reason) in decisions.items():
            points = state.house.score(play, decisions[state.opponent(player)].play)
            paid = sum(fine.amount for fine in fines)
            sheet = state.sheets[player]
            sheets[player] = Sheet(sheet.score + points - paid, sheet.fines + paid, (*sheet.plays, play))
            rulings.append(
                Ruling(
                    actor=player,
                    ruling=ruling,
                    ordered=orders.get(player),
                    played=str(play),
                    reason=reason,
                    points=points,
                    fines=paid,
                )
            )
        after = replace(state, sheets=sheets, had_bar=state.had_bar or bool(state.house.barred))
        return Step(after, _events(state, decisions), tuple(rulings))

    def refund(self, state: State, player: str, amount: int) -> Step[State]:
        sheet = state.sheets.get(player)
        if sheet is None or not 0 < amount <= sheet.fines:
            raise SetupError(f"{quoted(player)} has paid no fine of {amount}.")
        sheets = {**state.sheets, player: Sheet(sheet.score + amount, sheet.fines - amount, sheet.plays)}
        return Step(replace(state, sheets=sheets), (FineRefunded(player, amount),))

    def award(self, state: State, player: str, amount: int, unit: str) -> State:
        sheet = state.sheets[player]
        return replace(
            state, sheets={**state.sheets, player: Sheet(sheet.score + amount, sheet.fines, sheet.plays)}
        )

    def outcome(self, state: State) -> Outcome | None:
        if state.turns_left:
            return None
        best = max(sheet.score for sheet in state.sheets.values())
        winners = tuple(player for player, sheet in state.sheets.items() if sheet.score == best)
        verb = "wins" if len(winners) == 1 else "share the win"
        return Outcome(winners, f"{listed(winners)} {verb} with a score of {best}.")

    def standings(self, state: State) -> Standings:
        rows = tuple(
            Standing(
                player, (str(sheet.score), str(sheet.fines), ", ".join(state.hand(player).extras) or "None")
            )
            for player, sheet in sorted(state.sheets.items(), key=lambda item: -item[1].score)
        )
        return Standings(("Score", "Fines", "Extras left"), rows)

    def document(self, state: State) -> str:
        if not state.turns_left:
            return ""
        lines = [f"Fixtures for turn {state.played + 1}:"]
        lines += [f"  {first} v {second}" for first, second in state.pairings[state.played]]
        hands = {player: state.hand(player) for player in state.sheets}
        if barred := [player for player, hand in hands.items() if hand.barred]:
            lines.append(f"Barred from Danglies: {listed(barred)}.")
        if trapped := [player for player, hand in hands.items() if hand.trapped]:
            lines.append(f"Trapped, and to be fined {state.house.trap_fine}: {listed(trapped)}.")
        return "\n".join(lines)


def _decide(state: State, player: str, order: Order | None, chance: Chance, excused: bool) -> _Decision:
    hand, house = state.hand(player), state.house
    label = f"turn {state.played + 1}/{player}"
    trap = (Fine(player, house.trap_fine, "trap", "rule 3"),) if hand.trapped else ()
    if order is None:
        fines = () if excused else (Fine(player, house.nmr_fine, "nmr", "rule 9"),)
        return _Decision("nmr", chance.choice(f"{label}/nmr", hand.legal_plays), fines + trap)
    verdict = judge(hand, order)
    if not verdict.faults:
        return _Decision("accepted", verdict.plays[0], trap)
    fines = (Fine(player, house.amendment_fine, "amendment", "rule 7"),)
    play = chance.choice(f"{label}/amendment", verdict.plays)
    return _Decision("amended", play, fines + trap, str(verdict.error()))


def _events(state: State, decisions: Mapping[str, _Decision]) -> tuple[Event, ...]:
    events: list[Event] = []
    for first, second in state.pairings[state.played]:
        play, reply = decisions[first].play, decisions[second].play
        sides = (first, play, reply), (second, reply, play)
        events.append(Encounter((Side.of(state.house, *sides[0]), Side.of(state.house, *sides[1]))))
        if is_standoff(play, reply):
            events.append(Standoff((first, second), last_turn=state.turns_left == 1))
        events += [
            Triggered(player, bonus.points, bonus.sentence)
            for player, own, other in sides
            for bonus in state.house.bonuses_for(own, other)
        ]
    return (*events, *(fine for decision in decisions.values() for fine in decision.fines if fine.amount))
