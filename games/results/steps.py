"""Working out a finished game's results."""

from itertools import groupby

from games.core.locking import LockedGame, is_out_in
from games.models import Game, Occupant, Result

Outcome = Result.Outcome
STANDARD_ADJUSTMENTS = ("admit", "refund", "excuse", "reseed", "end")


def results_of(locked: LockedGame) -> list[Result]:
    """Unsaved, and none unless the game is over."""
    game = locked.game
    if game.finished_at is None:
        return []
    rows = game.occupants.select_related("seat", "user").order_by("seat", "pk")
    seats = [list(spells) for _, spells in groupby(rows, lambda occupant: occupant.seat_id)]
    is_abandoned = not game.turns_played or game.adjustments.filter(data__result="abandoned").exists()
    results: list[Result] = []
    for spells in seats:
        for occupant in _last_spells(spells):
            outcome = Outcome.ABANDONED if is_abandoned else _outcome(locked, occupant)
            is_standby = occupant != spells[0] and not (occupant.user and occupant.user == spells[0].user)
            is_second_seat = occupant.user and any(each.occupant.user == occupant.user for each in results)
            is_known = occupant.user and not occupant.user.is_guest and game.shows_identities
            results.append(
                Result(
                    game=game,
                    occupant=occupant,
                    user=occupant.user if is_known else None,
                    kind=game.kind,
                    finished_at=game.finished_at,
                    side=occupant.seat.team or occupant.seat.name,
                    outcome=outcome,
                    counts=not (is_abandoned or is_second_seat)
                    and (not is_standby or outcome == Outcome.WON),
                )
            )
    began_with_people = all(spells[0].kind != Occupant.Kind.COMPUTER for spells in seats)
    sides_with_accounts = {result.side for result in results if result.counts and result.user}
    is_rated = began_with_people and len(sides_with_accounts) > 1 and _is_standard(game)
    for result in results:
        result.is_rated = is_rated and result.counts and result.occupant.kind != Occupant.Kind.COMPUTER
    return results


def _last_spells(spells: list[Occupant]) -> list[Occupant]:
    """Someone who resigned and came back is judged by how they finished."""
    return list({occupant.user_id or -occupant.pk: occupant for occupant in spells}.values())


def _outcome(locked: LockedGame, occupant: Occupant) -> Outcome:
    has_won = occupant.seat.name in locked.game.winners
    if occupant.has_deserted(has_won=has_won, was_out=_left_when_out(locked, occupant)):
        return Outcome.LEFT
    if has_won:
        return Outcome.WON
    return Outcome.LOST if locked.game.winners or locked.is_out(occupant.seat) else Outcome.DREW


def _left_when_out(locked: LockedGame, occupant: Occupant) -> bool:
    """By the last report that they could have read, since a correction publishes it again."""
    if occupant.left_at is None or not locked.is_out(occupant.seat):
        return False
    reports = locked.game.turns.readable().filter(published_at__lte=occupant.left_at)
    standings = reports.order_by("published_at", "pk").values_list("standings", flat=True).last()
    return is_out_in(standings, occupant.seat.name)


def _is_standard(game: Game) -> bool:
    """Public, and played here from the start under the usual rules."""
    if game.is_unlisted or game.info.hand_run or game.setup or game.options.get("house"):
        return False
    return not game.adjustments.exclude(data__kind__in=STANDARD_ADJUSTMENTS).exists()
