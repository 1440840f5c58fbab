"""Amending a game's house rules: never in the middle of a round, and never at the cost of a fine."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from django.urls import reverse
from msgspec.structs import replace

from games.core import news, notify
from games.core.errors import setup_errors_refused
from games.core.locking import LockedGame
from games.engine.adjustments import Amendment, adjust
from games.engine.english import count
from games.engine.errors import OrderError
from games.engine.house import House
from games.engine.protocol import Rules
from games.models import Game, Seat, Turn
from games.models.amendments import HouseChange
from games.orders.queries import read_plan, texts_of
from games.orders.steps import orders_on_file


def check_house(game: Game, house: Any) -> House:
    """The `house` in its standard form, or a refusal if this game cannot have it."""
    with setup_errors_refused():
        return game.amendable().check_house(house)


def amend(locked: LockedGame, house: Mapping[str, Any], reason: str = "") -> bool:
    """Replace the whole of the house rules from the next round or, on a waiting list, at once.

    `reason` is a public sentence. Says whether anything changes, which it cannot in a game that is over.
    """
    game = locked.game
    house = check_house(game, house)
    changes = game.amendable().changes(game.coming_house, house)
    if not changes or game.status == Game.Status.FINISHED or _is_last_turn(game):
        return False
    if game.turn is None:
        game.set_starting_house(house)
        heading = "The house rules have changed."
    else:
        first = game.turn.round + 1
        kept = [each for each in game.house_changes if each.after is not None or each.round < first]
        _store(locked, kept)
        if house != game.coming_house:  # Otherwise it only calls off a change that was waiting.
            _store(locked, [*kept, HouseChange(first, house)])
        unit = "turn" if game.rules_class.info.simultaneous else "round"
        heading = f"The house rules change from {unit} {first}."
    said = [heading, *map(str, changes), *filter(None, [reason])]
    locked.log(" ".join(said), announcement=True)
    path = reverse("games:own_rules", args=[game.pk])
    notify.everyone(locked, notify.Kind.MESSAGE, "the rules change", "\n".join(said), path)
    news.post(locked, " ".join(said))
    return True


def bring_into_force(locked: LockedGame) -> list[Amendment]:
    """Between turns: take up the changes whose round has come, and return adjustments to be recorded."""
    game, made = locked.game, []
    for change in game.house_changes:
        is_due = change.after is None and change.round <= locked.rules.round(locked.state)
        if is_due and not locked.rules.outcome(locked.state):
            old_rules, old_state = locked.rules, locked.state
            made.append(Amendment(after=game.turns_played, house=change.house))
            take_up(locked, made[-1], change)
            step = adjust(locked.rules, old_state, made[-1])
            locked.move_to(step.state)
            story = [f"The new house rules are in force from turn {game.turns_played + 1}."]
            locked.log(" ".join(story + [event.describe() for event in step.events]))
            set_aside_orders(locked, old_rules, old_state, "The new house rules have")
    return made


def take_up(locked: LockedGame, amendment: Amendment, waiting: HouseChange | None = None) -> None:
    """Make an amendment's rules the game's own. An imported one was never `waiting`."""
    change = waiting or HouseChange(locked.rules.round(locked.state), amendment.house)
    others = [each for each in locked.game.house_changes if each != waiting]
    past = [each for each in others if each.after is not None]
    _store(locked, [*past, replace(change, after=amendment.after), *others[len(past) :]])


def rewind(locked: LockedGame, number: int) -> None:
    """Go back to the rules of a turn that is being replaced. Those made since wait for their rounds again."""
    changes = locked.game.house_changes
    _store(locked, (each if (each.after or 0) < number else replace(each, after=None) for each in changes))


def spare(seat: Seat, numbers: Iterable[int]) -> None:
    """The seat's orders for these turns have been set aside, so an NMR in them is not fined."""
    seat.spared_in = sorted({*seat.spared_in, *numbers})
    seat.save(update_fields=["spared_in"])


def rules_last_round(locked: LockedGame) -> Rules[Any] | None:
    """The rules that were replaced as this round began, if any were."""
    recent = [each.after for each in locked.game.house_changes if each.round == locked.turn.round]
    return locked.game.rules(recent[0]) if recent and recent[0] is not None else None


def _is_last_turn(game: Game) -> bool:
    if game.turn is None or not game.info.simultaneous:
        return False
    return game.turn.round >= game.rules_class.most_turns(game.size, game.options_in())


def _store(locked: LockedGame, changes: Iterable[HouseChange]) -> None:
    before = locked.game.options_in()
    locked.game.amendments = msgspec.to_builtins(list(changes))
    if locked.game.options_in() != before:
        locked.rules = locked.game.rules()


def set_aside_orders(locked: LockedGame, old_rules: Rules[Any], old_state: Any, cause: str) -> list[Seat]:
    """Void each order on file that only the change has made illegal, and tell its writer.

    Returns the seats that have lost their order for the coming turn.
    """
    game, left_without = locked.game, []
    turn = Turn(number=game.turns_played + 1, to_play=dict(locked.rules.to_play(locked.state)))
    for actor, plan in orders_on_file(locked, turn).items():
        before = read_plan(old_rules, old_state, turn, actor, texts_of(plan))
        faults = {
            number: reading
            for number, reading in read_plan(locked.rules, locked.state, turn, actor, texts_of(plan)).items()
            if isinstance(reading, OrderError) and isinstance(before.get(number), str)
        }
        if not faults:
            continue
        seat = locked.seat_named(turn.to_play[actor])
        game.orders.filter(occupant=seat.occupant_id, turn_number__in=faults).update(void=True)
        spare(seat, faults)
        left_without += [seat] if turn.number in faults else []
        lines = [f"Turn {number}, “{plan[number].text}”: {error}" for number, error in faults.items()]
        advice = (
            f"{cause} set aside {count(len(faults), 'order')} of yours. "
            "Send another in its place. If you do not, one is chosen for you, with no fine."
        )
        body = "\n".join([*lines, "", advice])
        notify.about_orders(locked, [seat], notify.Kind.ORDER_TROUBLE, "an order has been set aside", body)
    return left_without
