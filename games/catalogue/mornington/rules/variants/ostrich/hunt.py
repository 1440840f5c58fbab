"""The Ostrich, its Stick, and the actions of the hunt (4.3.2)."""

from collections.abc import Iterable

from games.catalogue.mornington.rules.actions.movement import change_lv
from games.catalogue.mornington.rules.events import Gave
from games.catalogue.mornington.rules.house import FOOD
from games.catalogue.mornington.rules.state import Player, State
from games.catalogue.mornington.rules.tokens import Tokens
from games.catalogue.mornington.rules.turn import Action, Args, Source, Turn
from games.engine.errors import Illegal
from games.engine.protocol import Event

OSTRICH = "Ostrich"
STICK = "Ostrich Stick"
KNEECAPS = "Kneecaps"


def holder(state: State) -> Player:
    """The player who carries the Stick."""
    return next(player for player in state.players if STICK in player.luggage)


class Pecked(Event, frozen=True):
    player: str
    food: str | None

    def describe(self) -> str:
        lost = f", who lost the {self.food} and" if self.food else ", who"
        return f"The Ostrich pecked {self.player}{lost} may not Pounce next turn."


class Pounced(Event, frozen=True):
    player: str
    station: str

    def describe(self) -> str:
        return f"{self.player} Pounced on the Ostrich at {self.station}."


class StickClaimed(Event, frozen=True):
    player: str
    previous: str

    def describe(self) -> str:
        return f"{self.player} claimed the Ostrich Stick from {self.previous}."


class _HuntAction(Action):
    rule = "rule 4.3.2"
    source: Source = "published"

    def need_ostrich(self, turn: Turn, wanted: bool) -> None:
        if (turn.me.name == OSTRICH) != wanted:
            raise self.refuse(
                f"{'Only the Ostrich can' if wanted else 'The Ostrich cannot'} play {self.notation}."
            )


class Pecking(_HuntAction):
    name = "Pecking"
    forms = ("Pecking {player} for {item}", "Pecking {player}", "Peck {player} for {item}", "Peck {player}")
    phase = "Post"
    cost = Tokens(red=1)
    summary = (
        "The Ostrich only, at a player's station and on their line. They lose one item of food, "
        "their LV is halved, rounding up, and they may not Pounce next turn."
    )

    def text(self, *args: str) -> str:
        return f"Pecking {' for '.join(args)}"

    def candidates(self, turn: Turn) -> Iterable[Args]:
        for player in turn.state.others():
            if player.station == turn.here:
                meals: list[Args] = [(player.name, food) for food in FOOD if food in player.luggage]
                yield from meals or [(player.name,)]

    def effect(self, turn: Turn, name: str, food: str | None = None) -> None:
        self.need_ostrich(turn, True)
        me, victim = turn.me, turn.state.player(name)
        if name == OSTRICH or (victim.station, victim.line) != (me.station, me.line):
            raise self.refuse(f"The Ostrich pecks only a player at its station and on its line, {me.line}.")
        if KNEECAPS in victim.wearing:
            raise Illegal(f"{name} is wearing Kneecaps, so cannot be pecked.", "rule 4.3.4")
        foods = [item for item in FOOD if item in victim.luggage]
        if food and food not in foods:
            raise self.refuse(f"{name} has no {food} to eat. Their food is: {', '.join(foods) or 'none'}.")
        food = food or max(foods, key=turn.game.shop.__getitem__, default=None)
        if food:
            turn.unpack(food, name)
        turn.update(name, pecked=True)
        turn.tell(Pecked(name, food))
        turn.set_lv((victim.lv + 1) // 2, name)


class Pouncing(_HuntAction):
    name = "Pouncing"
    essential = True
    forms = ("Pouncing Ostrich", "Pouncing the Ostrich", "Pouncing on the Ostrich", "Pouncing", "Pounce")
    phase = "Neut"
    summary = (
        "Wins the game, at the Ostrich's station. Not if you or a team-mate carry the Stick, "
        "if you gave it away this turn, or if you were pecked since your last turn."
    )

    def effect(self, turn: Turn) -> None:
        self.need_ostrich(turn, False)
        me, carrier, target = turn.me, holder(turn.state), turn.state.player(OSTRICH).station
        if carrier.name == me.name:
            raise self.refuse("You cannot Pounce while you carry the Stick. Give it away a turn earlier.")
        if turn.played(GIVING_STICK):
            raise self.refuse("You cannot Pounce in the turn in which you give the Stick away.")
        if carrier.allied_with(me):
            raise Illegal(
                f"You cannot Pounce while your team-mate {carrier.name} has the Stick.", "rule 4.3.3"
            )
        if me.pecked:
            raise self.refuse("You were pecked, so you cannot Pounce until your next turn.")
        if target != me.station:
            raise self.refuse(
                f"To Pounce you must be with the Ostrich, {f'at {target}' if target else 'once it is out'}."
            )
        turn.tell(Pounced(me.name, turn.here))


class GivingStick(_HuntAction):
    name = "Giving Stick"
    forms = tuple(
        f"{verb} {stick} to {{player}}"
        for verb in ("Giving", "Give")
        for stick in ("Stick", "the Stick", "Ostrich Stick", "the Ostrich Stick")
    )
    phase = "Neut"
    summary = (
        "Hands the Stick to any other player, anywhere, if you have carried it since your previous turn."
    )

    def candidates(self, turn: Turn) -> Iterable[Args]:
        return [(player.name,) for player in turn.state.others()] if STICK in turn.me.luggage else []

    def effect(self, turn: Turn, name: str) -> None:
        self.need_item(turn, STICK)
        if not turn.state.stick_settled:
            raise self.refuse("You can give the Stick only if you have carried it since your previous turn.")
        if name in (OSTRICH, turn.me.name) or turn.state.player(name).out:
            raise self.refuse("The Stick goes to another player who is still in, and never to the Ostrich.")
        turn.hand_over(STICK, turn.me.name, name)
        turn.tell(Gave(turn.me.name, STICK, name))


class Running(_HuntAction):
    name = "Run Run Run"
    forms = ("Run Run Run",)
    phase = "Pre"
    cost = Tokens(black=1)
    summary = "The Ostrich only. Adds 1 to its LV, on top of the usual change."

    def effect(self, turn: Turn) -> None:
        self.need_ostrich(turn, True)
        change_lv(turn, 1)


class ClaimingStick(_HuntAction):
    name = "Claiming Stick"
    forms = ("Claiming Stick", "Claiming the Stick", "Claiming Ostrich Stick", "Claim Stick")
    phase = "Neut"
    minutes = 10
    summary = "Takes the Stick, wherever you are, if the Ostrich has played since it last changed hands."
    rule = "Claiming the Stick"
    source = "archive"

    def effect(self, turn: Turn) -> None:
        self.need_ostrich(turn, False)
        previous = holder(turn.state).name
        if previous == turn.me.name:
            raise self.refuse("You have the Stick already.")
        if not turn.state.stick_claimable:
            raise self.refuse(
                f"The Stick cannot be claimed until the Ostrich has had a turn under {previous}."
            )
        turn.hand_over(STICK, previous, turn.me.name)
        turn.tell(StickClaimed(turn.me.name, previous))


PECKING = Pecking()
POUNCING = Pouncing()
GIVING_STICK = GivingStick()
RUNNING = Running()
CLAIMING = ClaimingStick()
