"""Making a running game of a past that was played elsewhere."""

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from games.core import permissions
from games.core.locking import LockedGame, lock
from games.engine.adjustments import Adjustment, Amendment, Import, Refund, Reseed
from games.engine.chance import commitment
from games.house_rules.steps import check_house, take_up
from games.imports.past import Past
from games.lobby.actions import check_draft
from games.models import Game, Occupant, Press, Seed, Turn
from games.seats.steps import add_seat
from games.turns.steps import new_seed, open_turn, publish_turn, record_adjustment
from nomicweb.players.models import User, lock_account


def import_game(gm: User | None, draft: Game, past: Past, *, key: str = "") -> Game:
    """The game arrives paused, with postal seats. `draft` has its title, deadlines and house rules.

    With no `gm` it is left to the site's owner. A request with the `key` of an earlier one gets that game.
    """
    if gm:
        permissions.check_may_open_games(gm)
    fit_draft(draft, past)
    draft.created_at = draft.updated_at = draft.started_at = timezone.now()
    draft.status, draft.request_key = Game.Status.PAUSED, key
    with transaction.atomic():
        if gm and key:
            lock_account(gm)
            if repeated := gm.games_run.filter(request_key=key).first():
                return repeated
        draft.save(force_insert=True)
        draft.gms.set([gm] if gm else [])
        with lock(draft.pk) as locked:
            locked.gm = gm
            _seat_players(locked, past)
            _store_turns(locked, past)
            _store_press(locked, past)
            _take_over(locked)
    return locked.game


def fit_draft(draft: Game, past: Past) -> None:
    """Give an unsaved game all that its past fixes, or refuse it."""
    table, info = past.rules.table, past.rules.info
    teams = table.options.get("teams", {})
    draft.title = draft.title.strip() or past.record.title or info.title
    draft.kind, draft.size, draft.network = info.slug, len(past.names), past.network
    draft.options, draft.team_sizes = dict(table.options), {team: len(names) for team, names in teams.items()}
    draft.options["house"] = past.record.options.get("house")  # The table's is the one that came last.
    draft.rules_version, draft.players, draft.setup = table.version, list(table.players), past.record.setup
    check_draft(draft)


def _seat_players(locked: LockedGame, past: Past) -> None:
    teams = {name: team for team, names in locked.game.options.get("teams", {}).items() for name in names}
    for name in past.names:
        seat = add_seat(locked, name, Occupant.Kind.POSTAL)
        seat.team = teams.get(name, "")
        seat.save(update_fields=["team"])


def _store_turns(locked: LockedGame, past: Past) -> None:
    game, rules = locked.game, past.rules
    turns: list[Turn] = []
    _store_adjustment(locked, Reseed(after=0, seed=past.record.seed))
    for number, step, adjustment in past.stages:
        if adjustment is None:
            turn = Turn(game=game, number=number, round=number, opened_at=locked.now, is_imported=True)
            if step.rulings:
                turn.round, turn.to_play = rules.round(locked.state), dict(rules.to_play(locked.state))
            publish_turn(locked, turn, step)
            turns.append(turn)
            continue
        if isinstance(adjustment, Amendment):
            adjustment = replace(adjustment, house=check_house(game, adjustment.house))
            take_up(locked, adjustment)
        _store_adjustment(locked, adjustment)
        locked.move_to(step.state)
        if isinstance(adjustment, Refund):
            turns[adjustment.turn].waived.append(adjustment.actor)
            turns[-1].position, turns[-1].standings = game.position, game.standings
    Turn.objects.bulk_create(turns, batch_size=100)


def _store_adjustment(locked: LockedGame, adjustment: Adjustment) -> None:
    if isinstance(adjustment, Reseed):
        seed = adjustment.seed
        Seed.objects.create(
            game=locked.game, after=adjustment.after, secret=seed, published_hash=commitment(seed)
        )
    else:
        record_adjustment(locked, adjustment)


def _store_press(locked: LockedGame, past: Past) -> None:
    """Unsigned press goes to someone who has left, so that no seat's claimant is given it as theirs."""
    writers = {seat.name: seat.occupant for seat in locked.seats if seat.occupant}
    unknown = Occupant(
        game=locked.game,
        seat=locked.seats[0],
        kind=Occupant.Kind.POSTAL,
        joined_at=locked.now,
        left_at=locked.now,
    )
    if any(author is None for author, _ in past.press):
        unknown.save()
    for author, row in past.press:
        row.game, row.occupant = locked.game, writers[author] if author else unknown
        row.created_at = row.published_at = locked.now
    Press.objects.bulk_create((row for _, row in past.press), batch_size=100)


def _take_over(locked: LockedGame) -> None:
    game = locked.game
    imported = Import(after=game.turns_played)
    record_adjustment(locked, imported)
    new_seed(locked)
    open_turn(locked, game.schedule.deadline(locked.now))
    locked.log(f"{imported.describe()} The game is paused, with deadlines {game.schedule.describe()}.")
    locked.gm = None
    locked.log(f"A new seed draws from turn {locked.turn.number}. Its SHA-256 hash is {game.seed_hash}.")
