"""Raising a Point of Order, and answering it."""

import msgspec
from django.db.models import Max

from games.core import permissions, validation
from games.core.club_locking import LockedClub, lock_club
from games.core.errors import Refused, Stale
from games.engine.english import listed
from games.engine.names import find_name
from games.models import PointOfOrder, Proposal
from games.points_of_order.steps import check_award, make_award
from games.proposals.steps import file_proposal
from games.rulesets.changes import Award
from games.rulesets.plan import Plan
from games.rulesets.queries import procedure_of
from nomicweb.notices.models import Notice
from nomicweb.players.models import User

TEXT_LIMIT = 2000
MOST_UNANSWERED = 3
"""From one member."""


def raise_point(club_id: int, user: User, text: str, game_id: int | None = None) -> PointOfOrder:
    permissions.check_clubs_allowed()
    with lock_club(club_id) as locked:
        club, member = locked.club, locked.member(user)
        text, theirs = (
            validation.paragraphs(text, "point", TEXT_LIMIT),
            member.points.filter(answered_at=None),
        )
        if game_id is not None and game_id not in club.games.values_list("pk", flat=True):
            raise Refused("That is not one of the club’s games.")
        if repeated := theirs.filter(text=text, game=game_id).first():
            return repeated
        if theirs.count() >= MOST_UNANSWERED:
            raise Refused(f"The Speaker has yet to answer {MOST_UNANSWERED} of yours.")
        number = (club.points.aggregate(last=Max("number"))["last"] or 0) + 1
        point = club.points.create(
            number=number, raiser=member, text=text, game_id=game_id, created_at=locked.now
        )
        story, path = f"{member.name} raises Point of Order {number}:\n\n{text}", point.get_absolute_url()
        speaker = club.speaker if club.speaker != user else None
        locked.notify([speaker], Notice.Kind.CLUB, f"Point of Order {number} awaits your answer", story, path)
        locked.post(story, path)
        locked.changed = True
    return point


def answer_point(
    club_id: int, user: User, number: int, text: str, *, player: str = "", amount: int = 0, unit: str = ""
) -> PointOfOrder:
    """The answer may award tokens or points, or take them if `amount` is negative, in the point's game."""
    with lock_club(club_id) as locked:
        permissions.check_is_speaker(user, locked.club)
        text = validation.paragraphs(text, "answer", TEXT_LIMIT)
        if (point := locked.club.points.filter(number=number).first()) is None:
            raise Stale(f"The club has no Point of Order {number}.")
        if point.answered_at:
            if point.answer == text:
                return point  # A double click.
            raise Stale("It has been answered already.")
        point.speaker, point.answer, point.answered_at = locked.member(user), text, locked.now
        story = f"The Speaker answers Point of Order {number}.\n\n“{point.text}”\n\n{text}"
        if player or amount:
            _award(locked, point, _checked(locked, point, player, amount, unit))
            upheld = f", if the members adopt proposal {point.proposal.number}" if point.proposal else ""
            story += f"\n\n{point.award}{upheld}."
        point.save()
        others = (member.user for member in locked.members() if member.user != user)
        path = point.get_absolute_url()
        locked.notify(others, Notice.Kind.CLUB, f"Point of Order {number} is answered", story, path)
        locked.post(story, path)
        locked.changed = True
    return point


def _checked(locked: LockedClub, point: PointOfOrder, player: str, amount: int, unit: str) -> Award:
    game, most = point.game, procedure_of(locked.club.pk).most_award
    if game is None or game.turn_id is None:
        raise Refused("An award needs a point about a game that is in play.")
    if not player or not amount:
        raise Refused("An award needs both a player and an amount.")
    if abs(amount) > most:
        raise Refused(f"The club lets its Speaker award or take up to {most} at once.")
    names, units = [seat.name for seat in game.seats.all()], game.rules_class.award_units
    if (name := find_name(player, names)) is None:
        raise Refused(f"The players of that game are {listed(names)}.")
    if (found := find_name(unit, units) if unit else next(iter(units), None)) is None:
        raise Refused(f"In {game.info.title} the Speaker can award {listed(units, 'or') or 'nothing'}.")
    award = Award(game.pk, name, amount, found)
    check_award(game, award)
    return award


def _award(locked: LockedClub, point: PointOfOrder, award: Award) -> None:
    assert point.game and point.speaker
    point.award = str(award)
    if not permissions.needs_vote_to_award(point.speaker.user, point.game):
        make_award(award, f"The club’s Speaker has answered Point of Order {point.number}.")
        return
    point.proposal = Proposal(
        author=point.speaker,
        title=f"Uphold the answer to Point of Order {point.number}",
        comment=point.answer,
        changes=msgspec.to_builtins([award]),
        wording=msgspec.to_builtins(Plan(locked.club, [award]).lines),
    )
    file_proposal(locked, point.proposal)
