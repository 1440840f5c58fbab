"""What an order would come to, judged before it is sent."""

from games.catalogue.mornington.board.controls import Verdict
from games.catalogue.mornington.board.dangers import WORTH, dangers, hanging, material
from games.catalogue.mornington.rules import (
    AntiMC,
    Czech,
    Game,
    Mornington,
    Order,
    State,
)
from games.catalogue.mornington.rules.events import Triggered, WentOut
from games.catalogue.mornington.rules.variants.czech.pieces import kind
from games.catalogue.mornington.rules.variants.czech.threats import Check
from games.catalogue.mornington.rules.variants.flag.flags import FlagCollected
from games.engine.english import count
from games.engine.protocol import Step


def verdict(rules: Game, state: State, played: Step[State]) -> Verdict | None:
    """What matters most about a previewed turn, from the side of the player who writes it."""
    me, outcome = rules.writer(state), played.state.outcome
    fallen = {event.player: event.reason for event in played.events if isinstance(event, WentOut)}
    if outcome and me in outcome.winners:
        return Verdict("win", "This order wins the game.")
    if me in fallen:
        return Verdict("lose", f"This order loses the game: you would be out, {_out(fallen[me])}.")
    if outcome and outcome.winners:
        return Verdict("lose", f"This order loses the game. {outcome.reason}")
    if outcome:
        return Verdict("warn", f"This is the last turn. {outcome.reason}")
    if fallen:
        return Verdict("good", f"This order puts {' and '.join(fallen)} out.")
    for event in played.events:
        if isinstance(event, Check) and event.attacker == me:
            return Verdict("good", f"This order puts {event.player} in check.")
    if isinstance(rules, Mornington) and played.state.mc_open and not state.mc_open:
        return Verdict("warn", f"This opens {rules.graph.goal} to your rivals as well.")
    for event in played.events:
        if isinstance(event, FlagCollected) and event.team != state.me.team:
            return Verdict("good", f"This order collects the {event.team} Flag.")
    return _fare_warning(rules, played.state, me) if isinstance(rules, AntiMC) else None


def full_verdict(rules: Game, state: State, played: Step[State]) -> Verdict | None:
    """`verdict`, unless a look at the rivals' replies finds something worse. Too slow for every button."""
    me, plain = rules.writer(state), verdict(rules, state, played)
    if played.state.outcome or played.state.player(me).out:
        return plain
    if danger := next(iter(dangers(rules, played.state, me)), None):
        return Verdict("warn", f"After this, {danger.player} can {danger.deed(me)}.")
    hang = _hang_warning(rules, state, played.state, me) if isinstance(rules, Czech) else None
    return hang or plain or _house_rule_warning(played)


def _house_rule_warning(played: Step[State]) -> Verdict | None:
    rules = dict.fromkeys(event.rule for event in played.events if isinstance(event, Triggered))
    if len(rules) > 1:
        return Verdict("warn", f"This sets off {len(rules)} house rules.")
    return Verdict("warn", f"House rule: {next(iter(rules))}.") if rules else None


def _hang_warning(rules: Czech, before: State, after: State, name: str) -> Verdict | None:
    for piece, attack in hanging(rules, after, name).items():
        if WORTH[kind(piece)] > _material_lost(before, after):
            where = f"your {kind(piece)} at {after.player(name).pieces[piece]}"
            return Verdict("warn", f"This hangs {where} to {attack.attacker}'s {kind(attack.piece)}.")
    return None


def _material_lost(before: State, after: State) -> int:
    """A piece that is given for as much or more is traded, not hung."""
    return sum(material(other) - material(after.player(other.name)) for other in before.others())


def _out(reason: str) -> str:
    return f"having {reason}" if reason.startswith("moved") else reason


def _fare_warning(rules: AntiMC, after: State, name: str) -> Verdict | None:
    later = rules.as_if_to_play(after, name)
    me = later.player(name)
    fare = rules.fare(later, me.station) if me.station else None
    # The next Move will take them at least a hop from there, and it may have to be outwards.
    if fare is None or me.tokens.total > fare:
        return None
    left = count(me.tokens.total, "token")
    return Verdict("warn", f"This leaves you {left}, and next turn's fare may be more.")


def verdict_on(rules: Game, state: State, order: Order) -> Verdict | None:
    return verdict(rules, state, rules.apply(state, order))
