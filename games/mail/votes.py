"""A vote, or consent to a newcomer, in a reply."""

import re

from games.ballots import actions as ballots
from games.ballots.queries import present_votes
from games.core import reply_keys
from games.core.errors import Refused
from games.mail.context import ReplyContext
from games.models import Ballot
from games.schedule import in_a_later_second
from games.seats import actions as seats

YES = re.compile(r"\W*(i vote )?(yes|aye|for|in favou?r|agreed?)(,? please)?\W*", re.IGNORECASE)
NO = re.compile(r"\W*(i vote )?(no|nay|against)(,? thanks)?\W*", re.IGNORECASE)


def cast_vote(context: ReplyContext, text: str) -> str:
    is_yes = bool(YES.fullmatch(text))
    if not (is_yes or NO.fullmatch(text)):
        raise Refused("Write “yes” or “no” on a line by itself.")
    asking = list(context.game.applications.all())
    if not context.game.run_by_players and len(asking) == 1 and context.game.admission == "by consent":
        if not is_yes:
            return f"{asking[0].name} cannot join without your consent, and you have not given it here."
        seats.consent(context.game.pk, context.user, asking[0].pk)
        context.changes.append("consent")
        return f"You consent to {asking[0].name} joining."
    ballot_id = context.key.subject_id if context.key.kind == reply_keys.BALLOT else _only_ballot(context)
    ballot = ballots.vote(
        context.game.pk, context.user, ballot_id, is_yes=is_yes, sent_at=context.mail.sent_at
    )
    context.changes.append(f"vote {ballot_id}")
    result = "" if ballot.status == Ballot.Status.OPEN else f" It has {ballot.status}."
    return f"You voted {'for' if is_yes else 'against'} “{ballot.text}”.{result}"


def _only_ballot(context: ReplyContext) -> int:
    """Not one that opened after the reply came, which its writer cannot have meant."""
    theirs = present_votes().filter(voter=context.key.occupant_id, ballot__status=Ballot.Status.OPEN)
    found = [vote.ballot for vote in theirs.select_related("ballot")]
    if len(found) != 1 or in_a_later_second(found[0].opened_at, context.mail.arrived_at):
        raise Refused("Reply to the letter that asks for it." if found else "No ballot is open.")
    return found[0].pk
