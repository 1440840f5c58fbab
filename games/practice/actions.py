"""Practice games and sandboxes: private, with no GM and no deadline, and each with a seed of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import cycle, islice

from django.db import transaction
from django.utils import timezone

from games.core.errors import Forbidden, Refused, Stale
from games.core.locking import LockedGame, lock
from games.core.published import PublicGame, Report
from games.deadlines.steps import schedule_turn
from games.engine.info import PACE
from games.lobby import actions as lobby
from games.lobby.steps import begin_game, computer_names, put_in_team
from games.models import Game, Guest, Occupant, Seat, Turn
from games.practice.queries import practice_games
from games.practice.tutorials import tutorial_of
from games.seats.steps import add_seat
from games.turns.steps import drop_open_turn, open_turn

LIFETIME = timedelta(days=7)
MOST_GAMES = 8
"""For one visitor. Another takes the place of the one least recently played."""
VISITOR = "Visitor"


def delete_expired_practice() -> None:
    expired = Game.objects.filter(is_practice=True, expires_at__lte=timezone.now())
    Game.objects.filter(pk__in=list(expired.values_list("pk", flat=True)[:100])).delete()


def start_practice(guest: Guest, draft: Game, *, in_teams: bool = False) -> Game:
    """Start an unsaved game against computers, in which the visitor plays first."""
    lobby.fill_in_draft(draft, in_teams=in_teams)
    draft.title = f"Practice: {draft.info.title}"[: lobby.TITLE_LIMIT]
    draft.players = [VISITOR, *islice(computer_names(), draft.size - 1)]
    return _start(guest, draft)


def start_tutorial(guest: Guest, kind: str) -> Game:
    tutorial = tutorial_of(kind)
    if tutorial is None:
        raise Refused("That game has no guided game. Try a practice game, which gives hints.")
    draft = Game(kind=kind, size=len(tutorial.players), is_tutorial=True, computer_strength="easy")
    draft.title = f"Learn: {draft.info.title}"[: lobby.TITLE_LIMIT]
    draft.players, draft.setup = list(tutorial.players), tutorial.setup
    draft.options = dict(tutorial.options)
    return _start(guest, draft)


def _start(guest: Guest, draft: Game) -> Game:
    lobby.check_draft(draft)
    colours = cycle(draft.team_sizes or [""])  # So that team-mates do not play one after another.
    with _opened(guest, draft) as locked:
        for name in draft.players:
            if name == draft.players[0]:
                seat = add_seat(locked, name, Occupant.Kind.GUEST, guest_key=guest.key)
            else:
                seat = add_seat(locked, name, Occupant.Kind.COMPUTER)
            put_in_team(locked, seat, next(colours))
    return locked.game


def open_sandbox(guest: Guest, source: PublicGame, report: Report) -> Game:
    """A copy of a published position, with the visitor in every seat. It takes nothing unpublished."""
    original = Game.objects.get(pk=source.id)
    check_sandbox(original, report)
    # A newcomer is in the position from their admission on, and never among the table's players.
    present = {*original.players, *(line.player for line in report.standings.rows)}
    seats = [seat for seat in source.seats if seat.name in present]
    options = source.options_in(report.number + 1)
    draft = Game(
        title=f"Sandbox: {source.title}"[: lobby.TITLE_LIMIT],
        kind=source.kind,
        size=len(seats),
        options={key: value for key, value in options.items() if key != PACE.key},
        network_id=source.network_id,
        rules_version=original.rules_version,
        players=original.players,
        setup=report.position,
    )
    with _opened(guest, draft) as locked:
        for seat in seats:
            copy = add_seat(locked, seat.name, Occupant.Kind.GUEST, guest_key=guest.key)
            copy.team = seat.team
            copy.save(update_fields=["team"])
    return locked.game


def check_sandbox(game: Game, report: Report) -> None:
    if game.rules_class.info.simultaneous:
        raise Refused("Only a game that is played in turn has a sandbox.")
    rules = game.rules(report.number + 1)
    if rules.outcome(rules.restore(report.position)):
        raise Refused("The game was over in that position. Open the turn before it.")


def ask_for_hint(game_id: int, guest: Guest) -> None:
    """A worker puts in the turn what a computer would order in the visitor's place."""
    with lock(game_id) as locked:
        if not locked.game.is_practice:
            raise Forbidden("There are hints only in your own practice games.")
        if locked.seat_of(guest).duty != Seat.Duty.AWAITED:
            raise Stale("It is not your turn yet.")
        locked.turn.wants_hint, locked.turn.hint = True, ""
        schedule_turn(locked)


def take_back(game_id: int, guest: Guest, number: int) -> None:
    """Go back to before the visitor's last turn, which `number` must name, even after the end."""
    with lock(game_id) as locked:
        game = locked.game
        locked.seat_of(guest)
        turn = _last_turn_of(locked, guest)
        if turn is None or turn.number != number:
            raise Stale(f"Turn {number} is not your last turn now, so nothing more was taken back.")
        assert turn.before is not None
        drop_open_turn(locked)
        # The rows stay, unreadable, so that a stale tab's TurnRef names none of the turns to come.
        game.turns.filter(number__gte=number).update(status=Turn.Status.SUPERSEDED, published_at=None)
        game.orders.filter(turn_number__gte=number).delete()
        game.status, game.finished_at, game.winners, game.outcome = Game.Status.RUNNING, None, [], ""
        game.turns_played = number - 1
        locked.move_to(locked.rules.restore(turn.before))
        open_turn(locked, locked.now)


def discard(game_id: int, guest: Guest) -> None:
    if practice_games(guest).filter(pk=game_id).exists():
        _delete(game_id)


def _last_turn_of(locked: LockedGame, guest: Guest) -> Turn | None:
    names = {seat.name for seat in locked.seats if seat.is_held_by(guest)}
    played = locked.game.turns.published().filter(number__gt=0).order_by("-number")
    for pk, to_play in played.values_list("pk", "to_play"):
        if names & set(to_play.values()):
            return played.get(pk=pk)
    return None


@contextmanager
def _opened(guest: Guest, draft: Game) -> Iterator[LockedGame]:
    """Save the game, let the caller seat its players, and start it."""
    draft.is_practice = draft.early_resolution = True
    draft.created_at = draft.updated_at = timezone.now()
    draft.expires_at = draft.created_at + LIFETIME
    with transaction.atomic():
        for game_id in practice_games(guest).values_list("pk", flat=True)[MOST_GAMES - 1 :]:
            _delete(game_id)
        draft.save(force_insert=True)
        with lock(draft.pk) as locked:
            yield locked
            begin_game(locked)


def _delete(game_id: int) -> None:
    """Under the game's lock, since a computer may be filing an order in it."""
    with transaction.atomic():
        for game in Game.objects.select_for_update().filter(pk=game_id):
            game.delete()
