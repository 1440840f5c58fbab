"""Opening a ballot."""

from datetime import timedelta

from django.urls import reverse

from games.core import notify
from games.core.locking import LockedGame
from games.models import Ballot, Game, Seat, Vote
from games.schedule import DAY, round_up, spell_out

SHORTEST = timedelta(minutes=2)
LONGEST = 3 * DAY


def open_ballot(locked: LockedGame, ballot: Ballot) -> None:
    """Save it, with its proposer's yes, and ask the other voters."""
    ballot.game, ballot.turn = locked.game, locked.turn
    ballot.opened_at = ballot.counted_at = locked.now
    ballot.closes_at = round_up(locked.now + voting_time(locked.game))
    ballot.save()
    voters = [seat for seat in locked.seats if has_a_vote(locked, seat)]
    Vote.objects.bulk_create(
        Vote(ballot=ballot, voter=seat.occupant, is_yes=seat.occupant == ballot.proposer or None)
        for seat in voters
        if seat.occupant
    )
    who = ballot.proposer.seat.name if ballot.proposer else ballot.subject
    locked.log(f"{who} proposes: {ballot.text}.")
    notify.users(
        locked,
        (seat.user for seat in voters if seat.occupant != ballot.proposer),
        notify.Kind.BALLOT,
        "your vote is wanted",
        lambda user: (
            f"{who} proposes: {ballot.text}. {ballot.get_rule_display()} "
            f"Vote by {spell_out(ballot.closes_at, user.zone)}."
        ),
        reverse("games:orders", args=[locked.game.pk]),
        about=ballot,
    )


def has_a_vote(locked: LockedGame, seat: Seat) -> bool:
    """Not a computer, a dropout, or a player who is out."""
    return seat.user is not None and not seat.on_offer and not locked.is_out(seat)


def voting_time(game: Game) -> timedelta:
    """A turn's length, within bounds. In a pause nobody need be at the page."""
    shortest = DAY if game.status == Game.Status.PAUSED else SHORTEST
    return min(max(game.turn_length, shortest), LONGEST)
