"""Voting on a proposal by a reply to the letter that asks for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from games.core.errors import Busy, Refused
from games.mail.votes import NO, YES
from games.models import Member, Proposal, Vote
from games.proposals import actions, steps
from games.schedule import spell_out
from nomicweb.inbound import handlers
from nomicweb.inbound.handlers import Result, TryAgain
from nomicweb.inbound.models import IncomingMail
from nomicweb.notices import replies
from nomicweb.notices.models import Notice
from nomicweb.players.addresses import confirmed_address
from nomicweb.players.models import User

PASS = re.compile(r"\W*(i vote |i )?(pass|abstain)\W*", re.IGNORECASE)
WAYS = {Vote.Choice.FOR: YES, Vote.Choice.AGAINST: NO, Vote.Choice.PASS: PASS}
LONGEST_VOTE = 60
HOW = "To vote, reply with FOR, AGAINST or PASS on a line by itself."


def read_vote(words: str) -> Vote.Choice:
    lines = [line for line in map(str.strip, words.splitlines()) if len(line) <= LONGEST_VOTE]
    found = [choice for choice, way in WAYS.items() if any(way.fullmatch(line) for line in lines)]
    if len(found) != 1:
        raise Refused(f"Your reply has {'more than one' if found else 'no'} vote in it. {HOW}")
    return found[0]


@dataclass
class Voter:
    member: Member
    proposal: Proposal

    @property
    def user(self) -> User:
        return self.member.user

    @property
    def address(self) -> str:
        return confirmed_address(self.user)

    @property
    def topic(self) -> str:
        return self.member.club.topic

    @property
    def name(self) -> str:
        return self.member.name

    def take(self, mail: IncomingMail, words: str) -> Result:
        try:
            choice = read_vote(words)
            proposal = actions.vote(
                self.member.club_id, self.user, self.proposal.number, choice, mail.sent_at
            )
        except Busy as error:
            raise TryAgain from error
        except Refused as refusal:
            return Result(self.refusal(str(refusal)))
        said = [f"You voted {choice.label} on “{proposal.title}”."]
        if proposal.is_undecided:
            said.append(
                f"You can change that until {spell_out(proposal.open_ballot.closes_at, self.user.zone)}."
            )
        if len(words.strip().splitlines()) > 1:
            said.append("Nothing else in your reply was read. Comments are made on the proposal’s page.")
        return Result(self._answer("receipt for your vote on", " ".join(said)), [f"vote {proposal.number}"])

    def refusal(self, why: str) -> Notice:
        return self._answer("your reply was not counted for", why)

    def _answer(self, subject: str, body: str) -> Notice:
        return Notice(
            user=self.user,
            kind=Notice.Kind.ANSWER,
            subject=f"{self.member.club.name}: {subject} proposal {self.proposal.number}",
            body=body,
            path=self.proposal.get_absolute_url(),
            topic=self.topic,
            reply_key=steps.reply_key(self.member, self.proposal),
        )


def by_key(key: str) -> Voter | None:
    member_id, number = replies.numbers_in(key)
    member = Member.objects.filter(pk=member_id).first()
    proposal = member.club.proposals.filter(number=number).first() if member else None
    return Voter(member, proposal) if member and proposal else None


def slips(notices: Sequence[Notice]) -> dict[int, replies.Slip]:
    return {
        notice.pk: replies.Slip(notice.user.username, "" if notice.kind == Notice.Kind.ANSWER else HOW)
        for notice in notices
        if notice.user
    }


def register() -> None:
    replies.register(steps.REPLY_KIND, slips)
    handlers.register(steps.REPLY_KIND, handlers.Handler(by_key))
