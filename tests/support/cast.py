"""A fixed cast, and short ways to put it through the real use cases."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from games.clubs import actions as clubs
from games.core.locking import lock
from games.core.published.records import audit_record
from games.engine.protocol import Verdict
from games.engine.registry import GAMES
from games.engine.verify import verify
from games.hosting import actions as hosting
from games.lobby import actions as lobby
from games.models import Game, Order, Proposal, Vote
from games.orders import actions as orders
from games.proposals import actions as proposals
from games.rulesets.changes import Enact
from games.rulings import actions as rulings
from games.turns import actions as turns
from games.turns.steps import close_turn
from nomicweb.players.models import User

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou")


def account(name, **fields):
    """The account behind a pseudonym: Ann's is "ann-account"."""
    username = f"{name.lower()}-account"
    return User.objects.get_or_create(
        username=username, defaults={"email": f"{username}@example.com", **fields}
    )[0]


def gm(name="gm"):
    return account(name, is_gm=True)


def editor(name="editor"):
    return account(name, is_editor=True)


def waiting(kind="cottaging", size=6, joined=0, *, by_invitation=False, **fields):
    """A game on the waiting list, run by `gm()`, which the first `joined` of the cast have joined."""
    fields = {"title": "Test game", "turn_length": timedelta(days=7), **fields}
    game = lobby.open_game(gm(), Game(kind=kind, size=size, **fields), by_invitation=by_invitation)
    for name in NAMES[:joined]:
        lobby.join(game.pk, account(name), name, invitation=game.invitation)
    return fresh(game)


def running(kind="cottaging", size=6, **fields):
    return waiting(kind, size, size, **fields)


def table(kind="mornington", size=2, joined=None, *, computers=0, **fields):
    """A game with no GM, hosted by Ann, which the first `joined` of the cast (by default all) have joined."""
    talk = {"table_talk": True, "private_letters": True}
    draft = Game(
        kind=kind, size=size, **{"title": "Our table", "turn_length": timedelta(days=1), **talk, **fields}
    )
    game = hosting.host_game(account("Ann"), draft, "Ann", computers=computers)
    for name in NAMES[1 : joined or size - computers]:
        lobby.join(game.pk, account(name), name, invitation=game.invitation)
    return fresh(game)


def fresh(game):
    return Game.objects.select_related("turn").get(pk=game.pk)


def legal(game, actor):
    game = fresh(game)
    rules = game.rules()
    return ["An entry"] if game.info.free_text else sorted(rules.legal(rules.restore(game.position), actor))


def send(game, name, text=None, **how) -> Order:
    """Send `name`'s order for the open turn: by default the first legal one."""
    turn = fresh(game).turn
    text = text or legal(game, turn.actor_of(name))[0]
    return orders.submit_order(game.pk, account(name), turn.ref, text, **how)


def play_turn(game, written=None):
    """Have everyone who is to play send an order (none, where `written` has None), and run the turn."""
    turn = fresh(game).turn
    for name in turn.to_play.values():
        if (text := (written or {}).get(name, "")) is not None:
            send(game, name, text, insist=True)
    return run_turn(game)


def run_turn(game):
    """Play the open turn now. In a hand-run game the first player scores 1."""
    turn = fresh(game).turn
    if game.info.hand_run:
        rule(close(game), scores={min(turn.to_play): 1})
    else:
        turns.run_turn_now(game.pk, gm(), turn.ref)
    return fresh(game)


def close(game):
    """Do now what a hand-run game's deadline does."""
    with lock(game.pk) as locked:
        locked.turn.deadline = locked.now
        close_turn(locked)
    return fresh(game)


def rule(game, results=None, **verdict):
    verdict = Verdict(**{"report": "The report", **verdict})
    rulings.publish_ruling(game.pk, gm(), fresh(game).turn.ref, verdict, results or {})
    return fresh(game)


def play_out(game):
    while (game := fresh(game)).turn:
        play_turn(game)
    return game


def pass_deadline(game, clock, by=timedelta(seconds=1)):
    """Move the `time_machine` fixture past the deadline, and do what the sweep's task would."""
    turn = fresh(game).turn
    clock.move_to(max(turn.deadline + by, timezone.now()), tick=False)
    turns.resolve_turn(game.pk, turn.pk)
    return fresh(game)


def report(game, number):
    """Each actor's stored ruling in a published turn."""
    return {ruling["actor"]: ruling for ruling in game.turns.published().get(number=number).rulings}


def notices(name, kind):
    return list(account(name).notices.filter(kind=kind).order_by("id"))


def log(game):
    return "\n".join(game.log.values_list("text", flat=True))


def difference_on_replay(game):
    return verify(audit_record(fresh(game)))


def give_computer(monkeypatch, kind, computer):
    monkeypatch.setitem(GAMES.declarations, kind, replace(GAMES.declarations[kind], computer=computer))


def club(members=3, name="The Night Tube", **fields):
    """A club of the first `members` of the cast, whose Speaker is Ann."""
    founded = clubs.found_club(account("Ann"), name, **fields)
    for member in NAMES[1:members]:
        clubs.join(founded.pk, account(member), founded.invitation)
    return founded


def propose(club, name, *changes, **words):
    return proposals.propose(club.pk, account(name), proposals.Draft(list(changes), **words))


def votes(proposal, **choices):
    """As in `votes(proposal, Ann="for", Bob="pass")`. Gives the proposal as it then is."""
    for name, choice in choices.items():
        proposals.vote(proposal.club_id, account(name), proposal.number, Vote.Choice(choice))
    return Proposal.objects.get(pk=proposal.pk)


def adopt(club, *changes, **words):
    """In a club at the quick pace, Ann proposes and everyone votes for it."""
    names = [member.name.removesuffix("-account").title() for member in club.members.active()]
    return votes(propose(club, "Ann", *changes, **words), **dict.fromkeys(names, "for"))


def setting(key, value, game=""):
    return Enact({"kind": "setting", "key": key, "value": value}, game)


def in_words(text):
    return Enact({"kind": "words", "text": text})
