"""What a player is told: the aim of the game, what to beware of, and what to do next."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.catalogue.mornington.board.controls import Button, Purse
from games.catalogue.mornington.board.dangers import Danger
from games.catalogue.mornington.board.scene import Mark
from games.catalogue.mornington.rules import (
    AntiMC,
    CaptureTheFlag,
    Czech,
    Game,
    HuntTheOstrich,
    Mornington,
    Player,
    State,
    Tokens,
)
from games.catalogue.mornington.rules.actions import OPENING, SHUNTING
from games.catalogue.mornington.rules.tokens import COLOURS, ONE
from games.catalogue.mornington.rules.variants.anti_mc import PaidFare
from games.catalogue.mornington.rules.variants.czech.pieces import kind
from games.catalogue.mornington.rules.variants.czech.rules import HOW_IT_MOVES
from games.catalogue.mornington.rules.variants.flag.rules import OUTER_ZONE
from games.catalogue.mornington.rules.variants.ostrich.hunt import OSTRICH, holder
from games.engine.english import count
from games.engine.protocol import Event

FIRST_RIDE = 2
"""The round after the one in which Homes are chosen."""
NOTICE = 5
"""How many rounds ahead the rush hour and the end of the game are announced."""


def aim(rules: Game, state: State) -> str:
    """One line, for the player to play."""
    goal = rules.graph.goal
    match rules:
        case AntiMC():
            attack = ", and shunt the others on to it" if SHUNTING in rules.actions else ""
            return f"Stay off {goal}{attack}. The last one left wins."
        case Czech():
            return "Check each rival's Commuter so that it cannot escape, and keep your own safe."
        case CaptureTheFlag():
            return _flag_aim(rules, state)
        case HuntTheOstrich():
            return _hunt_aim(state)
    if not rules.graph.open_lines_at(goal) or not (state.mc_open or OPENING in rules.actions):
        return f"The house rules keep {goal} shut. Unless they change, the game will be drawn."
    if state.mc_open:
        return f"{goal} is open: the first to end a turn there wins."
    price = rules.list_price(OPENING)
    if not price:
        return f"It costs nothing to open {goal}. Get within reach, then open it and ride in to win."
    if state.me.tokens.covers(price):
        return f"You have the {price} that opens {goal}. Get within reach, then open it and ride in to win."
    bonus = rules.house.terminus_bonus
    earning = f" Setting off from a terminus earns {_gold_or(bonus)}." if bonus else ""
    return f"Save {price} to open {goal}, then get there first.{earning}"


def _gold_or(tokens: Tokens) -> str:
    return "Gold" if tokens == ONE["Go"] else str(tokens)


def _flag_aim(rules: CaptureTheFlag, state: State) -> str:
    me = state.me
    if prizes := [team for team in rules.carried(me) if team != me.team]:
        return f"Ride to or through your HQ at {me.home}, and put the {prizes[0]} Flag down there."
    return "Ride through another team's Flag and collect it, then put it down at your own HQ."


def _hunt_aim(state: State) -> str:
    carrier = holder(state)
    if state.me.name == OSTRICH:
        return "You are steering the Ostrich, and spend its tokens. Keep it from your rivals, or Peck them."
    if carrier.name == state.me.name:
        return "You have the Stick, so steer the Ostrich near you. Give the Stick away, then Pounce to win."
    if carrier.allied_with(state.me):
        return f"Pounce on the Ostrich to win, but not while your team-mate {carrier.name} has the Stick."
    return f"End your Move on the Ostrich and Pounce to win. {carrier.name} has the Stick, and steers it."


def alerts(rules: Game, state: State, threats: Sequence[Danger]) -> list[str]:
    """What the player to play must know before choosing, gravest first."""
    me, writer = state.me, state.player(rules.writer(state))
    checks = rules.checks(state, me.name) if isinstance(rules, Czech) else []
    return [
        *(f"You are in check from {check.source}." for check in checks),
        *(
            f"{danger.player} can {danger.deed(writer.name)} next turn."
            for danger in threats
            if danger.victim in ("", writer.name) and not state.player(danger.player).allied_with(writer)
        ),
        *(["You were pecked, so you cannot Pounce this turn."] if me.pecked else []),
    ]


def countdown(rules: Game, state: State) -> str:
    """A rule that starts in a later round, or the end of the game, announced before it bites."""
    house, left = rules.house, rules.last_round - state.round
    if state.outcome:
        return ""
    if left < NOTICE:
        return f"The game ends after {count(left, 'more round')}." if left else "This is the last round."
    if isinstance(rules, AntiMC):
        return _fare_notice(rules, state)
    if isinstance(rules, CaptureTheFlag) and (wait := house.flag_round - state.round) > 0:
        return f"Flags can be collected in {count(wait, 'round')}."
    if isinstance(rules, Czech) and house.rush_round and (wait := house.rush_round - state.round) <= NOTICE:
        when = f" in {count(wait, 'round')}" if wait > 0 else ""
        return f"Rush hour{when}: in check, only free rides."
    return ""


def _fare_notice(rules: AntiMC, state: State) -> str:
    goal = rules.graph.goal
    for wait in range(rules.last_round - state.round + 1):
        fare = rules.fare(replace(state, round=state.round + wait), goal)
        if fare is not None and wait:
            return f"Fares start in {count(wait, 'round')}: a token for each stop from the goal."
        if fare is not None:
            return f"Fare each turn: a token for each stop from the goal{f', plus {fare}' if fare else ''}."
    return ""


def station_prompt(rules: Game, state: State, piece: str, any_moves: bool) -> str:
    me = state.me
    if me.station is None and me.home:
        return f"Tap {me.home}, your team's HQ, to start there."
    if me.station is None:
        place = "team's HQ" if isinstance(rules, CaptureTheFlag) else "Home"
        return f"Tap a station to make it your {place}."
    if piece:
        return (
            f"Tap a marked station for your {kind(piece)}."
            if any_moves
            else f"Your {kind(piece)} has no Move."
        )
    if not any_moves:
        return "You have no Move, so stay put."
    is_ostrich = isinstance(rules, HuntTheOstrich) and me.name == OSTRICH
    return (
        "You are steering the Ostrich, with its tokens. Tap where it goes."
        if is_ostrich
        else "Tap a marked station to go there."
    )


def station_help(rules: Game, state: State, piece: str) -> str:
    if state.me.station is None and isinstance(rules, CaptureTheFlag):
        return f"Your team and its Flag start at the HQ, which must be in zones 1 to {OUTER_ZONE - 1}."
    if state.me.station is None:
        return "Your piece starts at your Home. Next turn it rides from there."
    if piece and (how := HOW_IT_MOVES.get(kind(piece))):
        return f"The {kind(piece)} moves {how}."
    return f"{_line_velocity(rules, state.me)} A green ring is free, and a coin is a price."


def _line_velocity(rules: Game, me: Player) -> str:
    return (
        f"Your Line Velocity is {me.lv}: you ride that many stops. "
        f"One more or fewer is free, and each beyond that costs {rules.house.lv_point}."
    )


def primer(rules: Game, state: State) -> str:
    """What a newcomer needs in sight: first the aim, then how riding works, then the aim again."""
    if state.round == FIRST_RIDE and state.me.station and not isinstance(rules, Czech):
        return _line_velocity(rules, state.me)
    return aim(rules, state) if state.round <= FIRST_RIDE + 1 else ""


def review_prompt(special: Sequence[Button], summary: str, events: Sequence[Event]) -> str:
    if special and special[0].tone == "win":
        return "You can win: add the green action."
    fares = (f"The fare is {count(event.fare, 'token')}." for event in events if isinstance(event, PaidFare))
    return " ".join((summary, *fares))


def gold_marks(rules: Game, state: State) -> list[Mark]:
    """The termini that would still pay this player, in the game that Gold wins."""
    bonus = rules.house.terminus_bonus
    if not isinstance(rules, Mornington) or state.mc_open or not bonus:
        return []
    unclaimed = sorted(rules.graph.gold_termini.difference(state.me.termini, rules.graph.closed))
    return [Mark("gold", station, f"{_gold_or(bonus)} for setting off", symbol="G") for station in unclaimed]


def purse(rules: Game, player: Player) -> Purse:
    things = ", ".join((*player.luggage, *(f"wearing {item}" for item in player.wearing)))
    return Purse(
        player.name if player.name in rules.seatless else "", player.lv, coins(player.tokens), things
    )


def coins(tokens: Tokens) -> tuple[tuple[str, int], ...]:
    return tuple((COLOURS[code], number) for code, number in tokens.coins.items() if number)
