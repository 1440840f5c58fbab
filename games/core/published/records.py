"""A game's record, built from what was stored."""

import msgspec

from games.core.published.writings import published_press
from games.engine.adjustments import Reseed
from games.engine.protocol import Ruling
from games.engine.record import FORMAT, Press, Published, Record
from games.models import Game, Seed


def record(game: Game) -> Record | None:
    """The record of a finished game. Until then there is none, since it holds the seed."""
    return audit_record(game) if game.status == Game.Status.FINISHED else None


def audit_record(game: Game) -> Record:
    """The record so far, SEED INCLUDED: for checking a backup or a drill, and never for a reader."""
    first, *later = Seed.objects.filter(game=game)
    stored = game.turns.published().filter(number__gt=0).order_by("number").values_list("rulings", flat=True)
    rulings = msgspec.convert(list(stored), tuple[tuple[Ruling, ...], ...])
    reseeds = [Reseed(after=seed.after, seed=seed.secret) for seed in later]
    adjustments = [*reseeds, *(row.value for row in game.adjustments.all())]
    return Record(
        format=FORMAT,
        game=game.kind,
        title=game.title,
        rules=game.rules_version,
        network=game.network.for_record() if game.network else None,
        seed=first.secret,
        seed_hash=first.published_hash,
        players=tuple(game.players),
        options=game.options,
        setup=game.setup,
        turns=tuple({ruling.actor: ruling.ordered for ruling in turn} for turn in rulings),
        adjustments=tuple(sorted(adjustments, key=lambda adjustment: adjustment.after)),
        press=tuple(
            Press(
                turn=min(letter.turn or game.turns_played, game.turns_played),
                author=letter.author,
                text=letter.text,
                dateline=letter.dateline,
            )
            for letter in published_press(game.press.all())
            if not letter.hidden_because
        ),
        published=Published(
            rulings=rulings,
            position=game.position,
            winners=tuple(game.winners),
            later_seed_hashes=tuple(seed.published_hash for seed in later),
        ),
    )
