"""The engine's offers of actions, as buttons and as targets on the map."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from games.catalogue.mornington.board.controls import Ask, Button, Verdict
from games.catalogue.mornington.board.verdicts import verdict_on
from games.catalogue.mornington.rules import Choice, Game, Offer, Order, State
from games.catalogue.mornington.rules.actions import (
    BLOCKING,
    DISCARDING,
    EATING,
    LV,
    OPENING,
    PURCHASING,
    STACKING,
    WEARING,
)
from games.catalogue.mornington.rules.variants.czech.captures import PROMOTING
from games.catalogue.mornington.rules.variants.flag.flags import DROPPING_FLAG
from games.catalogue.mornington.rules.variants.ostrich.hunt import CLAIMING

MOST_JUDGED = 24
"""An action with more choices than this, such as Blocking, is not searched for one that wins."""

USUAL = (BLOCKING, PURCHASING, EATING, WEARING, DISCARDING, STACKING, LV, OPENING, CLAIMING, DROPPING_FLAG)
"""On offer turn after turn, so listed below whatever this turn has made possible."""

OPENERS = {STACKING: "Token on a station", LV: "Line Velocity"}


def offers_for(rules: Game, state: State, draft: Order) -> dict[str, Offer]:
    """By key. Once a Move is chosen, only what follows it; with a Farkle, whatever cannot follow it too."""
    offers = rules.offers(state, draft)
    later = [offer for offer in offers if offer.when == "after"]
    if draft.to or draft.stay:
        covered = {offer.action for offer in later}
        offers = later + [offer for offer in offers if draft.stay and offer.action not in covered]
    return {str(rules.actions.index(offer.action)): offer for offer in offers}


def action_buttons(rules: Game, state: State, draft: Order) -> tuple[tuple[Button, ...], tuple[Button, ...]]:
    """The special and the usual: a button for each action, and for each choice that decides something."""
    already = verdict_on(rules, state, draft) if draft.to or draft.stay else None
    special: list[Button] = []
    usual: list[Button] = []
    for key, offer in offers_for(rules, state, draft).items():
        for button in _buttons(rules, state, draft, key, offer, already):
            is_usual = offer.action in USUAL and button.tone not in ("win", "good")
            (usual if is_usual else special).append(button)
    special.sort(key=lambda button: (button.tone != "win", button.tone != "good"))
    return tuple(special), tuple(usual)


def _buttons(
    rules: Game, state: State, draft: Order, key: str, offer: Offer, already: Verdict | None
) -> Iterator[Button]:
    action, choices = offer.action, offer.choices
    summary = rules.reword(action.summary, rules.graph)
    judged = choice_buttons(rules, state, choices, already) if len(choices) <= MOST_JUDGED else []
    if action is PROMOTING:
        yield from (replace(button, tone=button.tone or "good") for button in judged)
    elif len(choices) == 1:
        yield replace(judged[0], help=judged[0].help or summary)
    else:
        yield from (button for button in judged if button.tone in ("win", "good"))
        prices = {choice.price for choice in choices}
        price = _price(choices[0]) if len(prices) == 1 else action.cost_note
        yield Button(f"{opener(offer)}…", Ask(str(draft), key), _cost(price, action.minutes), summary)


def choice_buttons(
    rules: Game, state: State, choices: Sequence[Choice], already: Verdict | None = None
) -> list[Button]:
    return [_choice_button(rules, state, choice, already) for choice in choices]


def _choice_button(rules: Game, state: State, choice: Choice, already: Verdict | None) -> Button:
    order, act = choice.order, choice.act
    if order.to or order.stay:
        verdict = verdict_on(rules, state, order)
    elif verdict := _wins_outright(rules, state, replace(order, stay="Farkle")):
        order = replace(order, stay="Farkle")
    button = Button(act.action.text(*act.args), Ask(str(order)), _cost(_price(choice), act.action.minutes))
    if verdict is None or verdict == already:
        return button
    return replace(button, tone=verdict.tone, help=verdict.text.replace("This order", "This"))


def _wins_outright(rules: Game, state: State, staying: Order) -> Verdict | None:
    """An action that wins from where the player stands needs no Move."""
    verdict = verdict_on(rules, state, staying) if rules.allows(state, staying) else None
    return verdict if verdict and verdict.tone == "win" else None


def opener(offer: Offer) -> str:
    """The words that all of an offer's choices begin with, such as "Shunting Bob to"."""
    texts = [offer.action.text(*choice.act.args).split() for choice in offer.choices]
    shared = [same[0] for same in takewhile(lambda words: len(set(words)) == 1, zip(*texts, strict=False))]
    return OPENERS.get(offer.action) or " ".join(shared) or offer.action.name


def _price(choice: Choice) -> str:
    return str(choice.price) if choice.price else "free"


def _cost(price: str, minutes: int) -> str:
    return " · ".join(filter(None, (price, f"{minutes} min" if minutes else "")))
