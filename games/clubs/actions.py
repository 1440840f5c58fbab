"""Founding a club, joining and leaving it, and keeping its games under its rules."""

import logging
import secrets
from contextlib import suppress

from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from games.clubs.steps import admit_member, remove_member
from games.core import permissions, validation
from games.core.club_locking import lock_club
from games.core.errors import Busy, Forbidden, Refused, Stale, setup_errors_refused
from games.core.locking import TASK_WAIT, lock
from games.house_rules.steps import amend
from games.models import Club, Game, Member
from games.rulesets.procedure import PROCEDURE, QUICK
from games.rulesets.queries import rules_for
from nomicweb.notices.models import Notice
from nomicweb.players.models import User, lock_account

logger = logging.getLogger(__name__)

NAME_LIMIT = 60
ABOUT_LIMIT = 1000
MOST_APPLICANTS = 50
MOST_MEMBERSHIPS = 50
Status = Member.Status


def found_club(
    user: User, name: str, *, about: str = "", is_unlisted: bool = False, pace: str = QUICK, key: str = ""
) -> Club:
    """Its founder is its first member and Speaker, and its pace is rule 1. A repeated `key` gets the same."""
    now = timezone.now()
    club = Club(
        name=validation.line(name, "name", NAME_LIMIT),
        about=validation.paragraphs(about, "description", ABOUT_LIMIT, required=False),
        is_unlisted=is_unlisted,
        invitation=secrets.token_urlsafe(12),
        speaker=user,
        time_zone=user.time_zone,
        request_key=key,
        created_at=now,
        updated_at=now,
    )
    with setup_errors_refused():
        rule = PROCEDURE.check_rule({"kind": "setting", "key": "pace", "value": pace})
    with transaction.atomic():
        lock_account(user)
        if key and (repeated := user.clubs_chaired.filter(request_key=key).first()):
            return repeated
        permissions.check_may_found_club(user)
        club.save()
        club.members.create(user=user, status=Status.ACTIVE, joined_at=now, acted_at=now)
        club.rule_changes.create(number=1, rule=rule, text=PROCEDURE.say(rule).sentence, at=now)
    return club


def join(club_id: int, user: User, invitation: str = "") -> Member:
    """With the club's invitation, join it. Without it, ask its Speaker."""
    permissions.check_clubs_allowed()
    with lock_club(club_id) as locked:
        club, is_invited = locked.club, permissions.is_invited(locked.club, invitation)
        member = club.members.filter(user=user).first() or Member(club=club, user=user, status=Status.LEFT)
        if member.is_current:
            return member
        if user.is_guest:
            raise Forbidden("Sign up to join a club. You will keep the seats that you have.")
        if member.status == Status.REMOVED:
            raise Forbidden("The members expelled you, so you cannot join again.")
        if not is_invited and (club.is_unlisted or club.speaker_id is None):
            raise Forbidden("This club is joined by its link. Ask a member for it.")
        if user.memberships.current().count() >= MOST_MEMBERSHIPS:
            raise Refused(f"You can be in {MOST_MEMBERSHIPS} clubs. Leave one first.")
        if is_invited:
            admit_member(locked, member)
        elif member.status != Status.APPLIED:
            if club.members.filter(status=Status.APPLIED).count() >= MOST_APPLICANTS:
                raise Refused("Many are already waiting for the Speaker’s answer. Try again later.")
            member.status, member.joined_at, member.acted_at = Status.APPLIED, locked.now, locked.now
            member.save()
            locked.changed = True
            locked.notify(
                [club.speaker], Notice.Kind.CLUB, "a request to join", f"{member.name} asks to join."
            )
    return member


def answer_applicant(club_id: int, speaker: User, member_id: int, *, admit: bool) -> None:
    with lock_club(club_id) as locked:
        permissions.check_is_speaker(speaker, locked.club)
        for member in locked.club.members.filter(pk=member_id, status=Status.APPLIED):
            if admit:
                admit_member(locked, member)
            else:
                remove_member(locked, member, Status.LEFT)
            did = "admitted" if admit else "declined to admit"
            locked.notify(
                [member.user], Notice.Kind.CLUB, "your request to join", f"The Speaker has {did} you."
            )


def leave(club_id: int, user: User) -> None:
    """Or take back a request to join. A Speaker is followed by the longest-standing Active member."""
    with lock_club(club_id) as locked:
        for member in locked.club.members.filter(user=user).exclude(status__in=[Status.LEFT, Status.REMOVED]):
            remove_member(locked, member, Status.LEFT)


def renew_link(club_id: int, speaker: User) -> None:
    with lock_club(club_id) as locked:
        permissions.check_is_speaker(speaker, locked.club)
        locked.club.invitation, locked.changed = secrets.token_urlsafe(12), True


def announce_game(game: Game, host: User) -> None:
    """Tell the other members of a waiting list, once. It does not say who opened it, which would unmask."""
    assert game.club_id is not None
    with suppress(Busy), lock_club(game.club_id) as locked:
        path = reverse("games:detail", args=[game.pk])
        people = [member.user for member in locked.members() if member.user != host]
        if game.status == Game.Status.OPEN and not Notice.objects.filter(user__in=people, path=path).exists():
            news = f"“{game.title}”, a game of {game.info.title} for {game.size}, wants players."
            locked.notify(people, Notice.Kind.CLUB, "a new game", news, path)
            locked.post(news, path)


def amend_games(club_id: int | None = None) -> None:
    """Bring each game up to its club's rules, under its own lock, so that one busy game delays no other."""
    unfinished = [Game.Status.OPEN, Game.Status.RUNNING, Game.Status.PAUSED]
    games = Game.objects.filter(club=club_id) if club_id else Game.objects.exclude(club=None)
    behind = games.filter(status__in=unfinished, club_rules_edition__lt=F("club__rules_edition"))
    for game_id in list(behind.values_list("pk", flat=True)):
        try:
            with suppress(Busy, Stale), lock(game_id, TASK_WAIT) as locked:
                game = locked.game
                if game.is_installed and behind.filter(pk=game_id).exists():
                    game.club_rules_edition, house = rules_for(game)
                    locked.changed = True
                    amend(locked, house, "The club has voted for it.")
        except Exception:
            logger.exception("Could not bring game %s up to its club's rules", game_id)
