"""Changes to a club's members."""

from games.core.club_locking import LockedClub
from games.core.errors import Refused
from games.models import Ballot, Member, Proposal, SiteSettings
from nomicweb.notices.models import ChatHook, Notice


def admit_member(locked: LockedClub, member: Member) -> None:
    """One who comes back keeps their Kudos."""
    if locked.club.members.current().count() >= (most := SiteSettings.load().club_members):
        raise Refused(f"The club is full: it can have {most} members.")
    member.joined_at = locked.now
    note_activity(locked, member)
    if locked.club.speaker_id is None:
        appoint_speaker(locked, member)


def note_activity(locked: LockedClub, member: Member) -> None:
    locked.changed |= member.status != Member.Status.ACTIVE
    member.status, member.acted_at = Member.Status.ACTIVE, locked.now
    member.save()


def appoint_speaker(locked: LockedClub, member: Member) -> None:
    locked.club.speaker, locked.changed = member.user, True
    body = "You are now the Speaker: you admit members, and answer Points of Order."
    locked.notify([member.user], Notice.Kind.CLUB, "you are the Speaker", body)


def remove_member(locked: LockedClub, member: Member, status: Member.Status) -> None:
    """They keep their seats. Their votes that are still to be counted go, and so do their chat channels."""
    club, locked.changed = locked.club, True
    Member.objects.filter(pk=member.pk).update(status=status)
    member.votes.filter(ballot__status=Ballot.Status.OPEN).delete()
    # Everyone who is left may now have voted.
    club.proposals.filter(status=Proposal.Status.VOTING).update(due_at=locked.now)
    ChatHook.objects.filter(topic=club.topic, owner=member.user_id).delete()
    if status == Member.Status.REMOVED:
        locked.notify(
            [member.user], Notice.Kind.CLUB, "you are expelled", "The members voted for it.", "/me/"
        )
    if club.speaker_id == member.user_id:
        club.speaker = None
        if heir := club.members.current().order_by("status", "joined_at", "pk").first():
            appoint_speaker(locked, heir)
