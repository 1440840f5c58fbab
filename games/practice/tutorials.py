"""Following a guided first game. The learner is on its path while the rest of its script would win."""

from typing import Any

from games.engine.chance import Chance
from games.engine.declaration import Tutorial, TutorialTurn
from games.engine.protocol import Rules
from games.engine.registry import GAMES
from games.models import Game

OFF_THE_PATH = "That was not the move that the guide had in mind. Take it back, or play on by yourself."


def tutorial_of(kind: str) -> Tutorial | None:
    declaration = GAMES.declarations.get(kind)
    return declaration.tutorial if declaration else None


def scripted_turn(game: Game, rules: Rules[Any], state: Any) -> TutorialTurn | None:
    """What the guide has for the open turn, if it is a guided game that is still on its path."""
    tutorial = tutorial_of(game.kind) if game.is_tutorial else None
    rest = tutorial.turns[game.turns_played :] if tutorial else ()
    for turn in rest:
        if rules.outcome(state) or set(rules.to_play(state)) != set(turn.orders):
            return None
        step = rules.resolve(state, turn.orders, Chance(""))
        if any(ruling.reason for ruling in step.rulings):
            return None
        state = step.state
    outcome = rules.outcome(state) if rest else None
    return rest[0] if outcome and game.players[0] in outcome.winners else None


def guidance(game: Game, rules: Rules[Any], state: Any, actor: str | None) -> str:
    """What to tell the learner, whose turn it is if there is an `actor`."""
    tutorial = tutorial_of(game.kind) if game.is_tutorial else None
    if tutorial is None or game.turns_played > len(tutorial.turns):
        return ""
    if game.turn is None:
        return tutorial.last_words
    if actor is None:
        return ""
    if (turn := scripted_turn(game, rules, state)) is None:
        return OFF_THE_PATH
    steps = [place for place, each in enumerate(tutorial.turns) if each.words]
    return f"{steps.index(game.turns_played) + 1} of {len(steps)}. {turn.words}"
