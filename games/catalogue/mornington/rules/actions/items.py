"""Actions with the things in a player's luggage."""

from collections.abc import Iterable

from games.catalogue.mornington.rules.events import Gave, Handled
from games.catalogue.mornington.rules.house import CHOCOLATE, FOOD
from games.catalogue.mornington.rules.tokens import Tokens
from games.catalogue.mornington.rules.turn import Action, Args, Turn, less_one
from games.engine.english import listed


class _WithLuggage(Action):
    def candidates(self, turn: Turn) -> Iterable[Args]:
        return [(item,) for item in dict.fromkeys(turn.me.luggage)]


class Eating(_WithLuggage):
    name = "Eating"
    forms = ("Eating {item}", "Eat {item}")
    phase = "Pre"
    minutes = 20
    summary = "Makes this turn's ride longer by the food's price in steps, to 10 at most."
    source = "archive"
    cost_note = "the food"

    def effect(self, turn: Turn, item: str) -> None:
        if item not in FOOD:
            raise self.refuse(f"The {item} cannot be eaten. The food is: {listed(FOOD)}.")
        self.need_item(turn, item)
        turn.unpack(item)
        turn.extra_steps = turn.game.shop[item]
        turn.tell(Handled(turn.me.name, "ate", item))


class Purchasing(Action):
    name = "Purchasing"
    forms = ("Purchasing {item}", "Purchase {item}", "Buying {item}", "Buy {item}")
    phase = "Neut"
    minutes = 10
    summary = "Buys an item at a National Rail station. Chocolate Bars are sold at every station."
    source = "archive"
    repeats = True
    cost_note = "its price"

    def price(self, turn: Turn, args: Args) -> Tokens:
        return Tokens(bronze=turn.game.shop.get(args[0], 0))

    def candidates(self, turn: Turn) -> Iterable[Args]:
        return [(item,) for item in turn.game.shop]

    def effect(self, turn: Turn, item: str) -> None:
        if item not in turn.game.shop:
            raise self.refuse(f"The {item} is not for sale. The shops sell: {listed(turn.game.shop)}.")
        if item != CHOCOLATE and not turn.game.graph.stations[turn.here].national_rail:
            raise self.refuse(
                f"{turn.here} is not a National Rail station, so it sells only the {CHOCOLATE}."
            )
        turn.pack(item)
        turn.tell(Handled(turn.me.name, "bought", item))


class Wearing(_WithLuggage):
    name = "Wearing"
    forms = ("Wearing {item}", "Wear {item}")
    phase = "Neut"
    minutes = 10
    summary = "Puts on a Garment from your luggage. What is worn cannot be looted."

    def effect(self, turn: Turn, item: str) -> None:
        if item not in turn.game.garments:
            raise self.refuse(
                f"The {item} is not a Garment: you could wear the {listed(turn.game.garments, 'or')}."
            )
        if item in turn.me.wearing:
            raise self.refuse(f"You are wearing the {item} already.")
        self.need_item(turn, item)
        turn.unpack(item)
        turn.update(wearing=(*turn.me.wearing, item))
        turn.tell(Handled(turn.me.name, "put on", item))


class Discarding(Action):
    name = "Discarding"
    forms = ("Discarding {item}", "Discard {item}")
    phase = "Neut"
    summary = "Throws an item away, unless it is Cursed."
    repeats = True

    def candidates(self, turn: Turn) -> Iterable[Args]:
        return [(item,) for item in dict.fromkeys(turn.me.luggage + turn.me.wearing)]

    def effect(self, turn: Turn, item: str) -> None:
        if item not in turn.game.shop:
            raise self.refuse(f"The {item} is Cursed, so it cannot be discarded.")
        if item in turn.me.wearing and item not in turn.me.luggage:
            turn.update(wearing=less_one(turn.me.wearing, item))
        else:
            self.need_item(turn, item)
            turn.unpack(item)
        turn.tell(Handled(turn.me.name, "discarded", item))


class Giving(Action):
    name = "Giving"
    forms = ("Giving {item} to {player}", "Give {item} to {player}")
    phase = "Neut"
    minutes = 10
    summary = "Hands an item from your luggage to a player at your station."

    def candidates(self, turn: Turn) -> Iterable[Args]:
        near = [player.name for player in turn.state.others() if player.station == turn.here]
        return [(item, name) for item in dict.fromkeys(turn.me.luggage) for name in near]

    def effect(self, turn: Turn, item: str, name: str) -> None:
        self.need_item(turn, item)
        if name == turn.me.name or turn.state.player(name).station != turn.here:
            raise self.refuse(f"You can give only to another player at your station, {turn.here}.")
        turn.hand_over(item, turn.me.name, name)
        turn.tell(Gave(turn.me.name, item, name))


EATING = Eating()
PURCHASING = Purchasing()
WEARING = Wearing()
DISCARDING = Discarding()
GIVING = Giving()
