"""The demo's club, made by really proposing, voting and playing through the use cases."""

from datetime import timedelta

from games.clubs import actions as clubs
from games.demo import PSEUDONYMS, account, play
from games.hosting import actions as hosting
from games.lobby import actions as lobby
from games.models import Club, Game, Vote
from games.points_of_order import actions as points
from games.proposals import actions as proposals
from games.rulesets.changes import Change, Enact

KIND = "mornington"
NAMES = PSEUDONYMS[:3]
FOR, AGAINST, PASS = Vote.Choice
OPENING = {"kind": "setting", "key": "prices/Opening MC", "value": {"Go": 1}}
BANK = {"kind": "ban", "key": "closed", "value": "Bank"}
TOLL = {"kind": "trigger", "when": "ride", "if": {"zone": 1}, "then": {"pays": {"Re": 1}}}


def found_club() -> Club:
    """It changes the rules of a game in play, and finishes it. One vote is left open."""
    amber, basil, _ = members = [account(name) for name in NAMES]
    club = clubs.found_club(amber, "Demo: the Night Tube", about="A demo: no real person is a member.")
    Club.objects.filter(pk=club.pk).update(is_demo=True)
    for user in members[1:]:
        clubs.join(club.pk, user, club.invitation)
    draft = Game(title="Demo: the club’s first game", kind=KIND, size=3, turn_length=timedelta(days=1))
    draft.club, draft.is_demo = club, True
    game = hosting.host_game(amber, draft, NAMES[0])
    for name in NAMES[1:]:
        lobby.join(game.pk, account(name), name)

    play(game, rounds=1)
    _decide(club, 0, Enact(OPENING, KIND), "Games drag on. Let us open the Crescent sooner.", FOR, FOR, FOR)
    _decide(club, 1, Enact(BANK, KIND), "Engineering works.", AGAINST, FOR, FOR)
    _decide(club, 2, Enact({"kind": "words", "text": "All press must rhyme"}), "", FOR, PASS, FOR)
    play(game, rounds=2)
    _decide(club, 2, Enact(TOLL, KIND), "A congestion charge.", FOR, AGAINST, FOR)
    _decide(club, 1, Enact({**BANK, "value": "Oxford Circus"}, KIND), "More works.", AGAINST, FOR, AGAINST)
    _decide(club, 0, Enact({"kind": "setting", "key": "quorum", "value": "2/3"}), "", FOR, FOR, PASS)
    point = points.raise_point(club.pk, basil, "Does “Crescent” rhyme with “pleasant”?", game.pk)
    points.answer_point(club.pk, amber, point.number, "Near enough.")
    limit = {"kind": "setting", "key": "rounds", "value": 8}
    _decide(club, 0, Enact(limit, KIND), "The last train goes at midnight.", FOR, FOR, FOR)
    play(game, rounds=None)
    fine = {"kind": "setting", "key": "fine", "value": 1}
    _decide(club, 1, Enact(fine, KIND), "We all forget sometimes.", FOR)
    return club


def _decide(club: Club, author: int, change: Change, comment: str, *votes: Vote.Choice) -> None:
    proposal = proposals.propose(club.pk, account(NAMES[author]), proposals.Draft([change], comment=comment))
    for name, choice in zip(NAMES, votes, strict=False):
        proposals.vote(club.pk, account(name), proposal.number, choice)
