"""The reason for a play, and the encounters that decided a game."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from games.catalogue.cottaging.rules import PLAYS, Play, State
from games.catalogue.cottaging.rules.plays import DANGLIES, HANDCUFFS, WARRANT_CARD
from games.engine.declaration import Moment
from games.engine.english import count, listed
from games.engine.protocol import Rules


def reason(rules: Rules[State], state: State, actor: str, order: str) -> str:
    play, opponent = PLAYS[order], state.opponent(actor)
    hand, theirs = state.hand(actor), state.hand(opponent)
    scores = {reply: state.house.score(play, reply) for reply in theirs.legal_plays}
    if len(hand.legal_plays) == 1:
        return "It is the only play that you have left."
    if play.option == DANGLIES and DANGLIES not in theirs.legal_options:
        return f"{opponent} cannot play Danglies, so there is no Standoff to fear and {_range(scores)}."
    if play.extra == WARRANT_CARD and not state.house.card_factor:
        return f"The Warrant Card stops {opponent} from scoring, and {_range(scores)}."
    if play.extra == HANDCUFFS and max(scores.values()) > 0:
        return f"The Handcuffs raise the stakes, so against {opponent} {_range(scores)}."
    if play.option != DANGLIES and DANGLIES in hand.legal_options and DANGLIES in theirs.legal_options:
        return f"It avoids a Standoff with {opponent}, and {_range(scores)}."
    return f"Against what {opponent} can still play, {_range(scores)}."


def _range(scores: dict[Play, int]) -> str:
    least, most = min(scores.values()), max(scores.values())
    if least == most:
        return f"it scores {most} whatever they do"
    best = dict.fromkeys(reply.option for reply, points in scores.items() if points == most)
    return f"it scores from {least} to {most}, doing best against {listed(best, 'or')}"


def moments(rules: Rules[State], states: Sequence[State]) -> Iterator[Moment]:
    """Each turn weighs what the winner gained in it on the runner-up. Only the last may be a loss."""
    if len(states) < 2:
        return
    sheets = states[-1].sheets
    first, second, *_ = sorted(sheets, key=lambda player: -sheets[player].score)
    for turn, (before, after) in enumerate(pairwise(states), 1):
        ours, theirs = (after.sheets[name].score - before.sheets[name].score for name in (first, second))
        if after.played > before.played and (ours > theirs or turn == len(states) - 1):
            opponent = before.opponent(first)
            play, reply = (after.sheets[name].plays[-1] for name in (first, opponent))
            encounter = f"{first} played {play} against {opponent}'s {reply} for {count(ours, 'point')}"
            yield Moment(turn, ours - theirs, f"{encounter}, while {second} made {theirs}.")
