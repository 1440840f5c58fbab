"""Cottaging's order form, and what a player wants in front of them while choosing."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import QueryDict

from games.boards.order_form import OrderFormContext
from games.catalogue.cottaging.rules import EXTRAS, OPTIONS, PLAYS, Hand, House, Play, State
from games.catalogue.cottaging.rules.judging import hands_after, judge
from games.catalogue.cottaging.rules.notation import Order, parse
from games.catalogue.cottaging.rules.plays import HANDCUFFS, NO_EXTRA, WARRANT_CARD
from games.core.formats import minus
from games.engine.english import count
from games.engine.house import HOUSE_RULE

ANY_EXTRA = (NO_EXTRA, *EXTRAS)
NONE = "None"
"""How the form spells NO_EXTRA, since a radio button with no value cannot be told from none chosen."""
TIMES = ("zeroes", "keeps", "doubles", "trebles", "quadruples", "quintuples")

Row = tuple[Play, list[tuple[int, int]]]


class Pick(NamedTuple):
    """One radio button. A forbidden one can be chosen, since rule 7 lets a player be amended."""

    name: str
    is_chosen: bool
    effect: str
    why_not: str
    payoffs: dict[str, list[str]]
    """For an option: by the player's extra, what it scores against each option left to the opponent."""


@dataclass(frozen=True)
class Outlook:
    """What the four options would score with one extra."""

    extra: str
    rows: list[Row]
    """Each reply, with the player's points and the opponent's for each option."""

    @property
    def plain(self) -> list[Row]:
        return [row for row in self.rows if not row[0].extra]

    @property
    def with_extras(self) -> list[Row]:
        return [row for row in self.rows if row[0].extra]


def order_context(form_context: OrderFormContext) -> dict[str, Any]:
    state: State = form_context.state
    player, house = form_context.player, state.house
    if form_context.actor is None or form_context.ref is None:
        return {}
    number, first = form_context.ref.number, state.played + 1
    opponent = state.opponent(player, number)
    mine, theirs = state.hand(player), state.hand(opponent)
    earlier = [
        form_context.plan[turn].order.text if turn in form_context.plan else None
        for turn in range(first, number)
    ]
    replies = _replies(theirs, number == first)
    return {
        "opponent": opponent,
        "their_score": state.sheets[opponent].score,
        "their_plays": _history(form_context, opponent),
        "my_plays": _history(form_context, player),
        "mine": mine,
        "theirs": theirs,
        "is_ahead": number > first,
        "left": [(name, [_left(hand, name) for hand in (mine, theirs)]) for name in (*OPTIONS, *EXTRAS)],
        "picks": _picks(house, hands_after(mine, player, earlier), _chosen(form_context), replies),
        "their_options": _options_in(replies),
        "options": OPTIONS,
        "outlooks": [_outlook(house, extra, replies) for extra in ANY_EXTRA],
        "payoffs": [(option, [house.payoff(option, reply) for reply in OPTIONS]) for option in OPTIONS],
        "turn_notes": {turn: f"v {state.opponent(player, turn)}" for turn in range(first, mine.turns + 1)},
        "house": house,
        "card": TIMES[house.card_factor],
        "cuffs": (TIMES[house.cuffs_factor], TIMES[house.cuffed_factor]),
        "trap_fine": house.trap_fine,
        "nmr_fine": house.nmr_fine,
    }


def order_text(posted: QueryDict) -> str:
    if "option" not in posted:
        return posted.get("order", "")
    extra = posted.get("extra", NONE)
    return str(Play(posted.get("option", ""), NO_EXTRA if extra == NONE else extra))


def fine(form_context: OrderFormContext) -> str:
    return count(form_context.state.house.amendment_fine, "point")


def _picks(
    house: House, hands: set[Hand], chosen: dict[str, str], replies: list[Play]
) -> dict[str, list[Pick]]:
    """The buttons of the fields `option` and `extra`."""
    plays = {play for hand in hands for play in hand.legal_plays}
    hand, some = min(hands), min(hands).legal_plays[0]

    def pick(field: str, name: str, allowed: bool, order: Order) -> Pick:
        rule = None if allowed else judge(hand, order).error().rule
        why_not = "" if allowed else f"{_why_not(name, rule)} ({rule})"
        payoffs = _payoffs(house, name, replies) if field == "option" else {}
        return Pick(name, name == chosen[field], _effect(house, name), why_not, payoffs)

    options, extras = {play.option for play in plays}, {play.extra for play in plays}
    return {
        "option": [pick("option", each, each in options, Order(each, some.extra)) for each in OPTIONS],
        "extra": [
            pick("extra", each or NONE, each in extras, Order(some.option, each)) for each in ANY_EXTRA
        ],
    }


def _effect(house: House, extra: str) -> str:
    if extra == WARRANT_CARD:
        return f"{TIMES[house.card_factor].capitalize()} theirs" if house.card_factor else "They score 0"
    if extra == HANDCUFFS:
        return f"{TIMES[house.cuffs_factor].capitalize()} yours, {TIMES[house.cuffed_factor]} theirs"
    return ""


def _options_in(replies: list[Play]) -> list[str]:
    return [option for option in OPTIONS if any(reply.option == option for reply in replies)]


def _payoffs(house: House, option: str, replies: list[Play]) -> dict[str, list[str]]:
    """Against their plain play or, if they must add an extra, against each extra that they have."""
    likely = [reply for reply in replies if not reply.extra] or replies

    def against(play: Play, theirs: str) -> str:
        points = sorted({house.score(play, reply) for reply in likely if reply.option == theirs})
        return " or ".join(map(minus, points))

    return {
        extra or NONE: [against(Play(option, extra), theirs) for theirs in _options_in(replies)]
        for extra in ANY_EXTRA
    }


def _why_not(name: str, rule: str | None) -> str:
    if name in OPTIONS:
        return "barred by the Standoff" if rule == "rule 3" else "played enough"
    return "an extra is due" if name == NONE else "barred" if rule == HOUSE_RULE else "used up"


def _chosen(form_context: OrderFormContext) -> dict[str, str]:
    option, extra = parse(order_text(form_context.draft) or form_context.text, form_context.player)
    return {
        "option": option if isinstance(option, str) else "",
        "extra": extra if isinstance(extra, str) and extra else NONE,
    }


def _replies(hand: Hand, this_turn: bool) -> list[Play]:
    """In a later turn the opponent could play any option, with any extra that they still have."""
    possible = [play for play in PLAYS.values() if play.extra in (NO_EXTRA, *hand.extras)]
    return sorted(hand.legal_plays if this_turn else possible, key=lambda play: ANY_EXTRA.index(play.extra))


def _outlook(house: House, extra: str, replies: list[Play]) -> Outlook:
    plays = [Play(option, extra) for option in OPTIONS]
    rows = [
        (reply, [(house.score(play, reply), house.score(reply, play)) for play in plays]) for reply in replies
    ]
    return Outlook(extra, rows)


def _history(form_context: OrderFormContext, player: str) -> list[tuple[str, Play, Play, int]]:
    """For each turn played: the opponent, the play, the reply and the points."""
    state: State = form_context.state
    rows = []
    for turn, play in enumerate(state.sheets[player].plays, 1):
        other = state.opponent(player, turn)
        reply = state.sheets[other].plays[turn - 1]
        rows.append((other, play, reply, House.of(form_context.game.house_in(turn)).score(play, reply)))
    return rows


def _left(hand: Hand, name: str) -> str:
    if name in EXTRAS:
        return "1" if name in hand.extras else "0"
    least, most = hand.left_to_play[name]
    return str(least) if least == most else f"{least}–{most}"
