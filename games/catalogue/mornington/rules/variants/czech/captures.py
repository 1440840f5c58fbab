"""Taking and Promoting, and how pieces are written (4.2.1, 4.2.3, 4.2.7)."""

import re
from collections.abc import Iterable
from itertools import count

from games.catalogue.mornington.rules.notation.arguments import LAST_BRACKET, ArgumentReader
from games.catalogue.mornington.rules.tokens import Tokens
from games.catalogue.mornington.rules.turn import Action, Args, Turn, without
from games.catalogue.mornington.rules.variants.czech.pieces import (
    CODE,
    MAJORS,
    PROMOTIONS,
    TOURIST,
    in_order,
    kind,
)
from games.catalogue.mornington.rules.wording import ARTICLE, bare
from games.engine.english import listed, quoted
from games.engine.errors import Unreadable
from games.engine.names import find_name
from games.engine.protocol import Event

KINDS = (*MAJORS.values(), TOURIST)
OWNED = re.compile(r"(.+)['’]s? (.+)", re.IGNORECASE)
LEADING_PIECE = re.compile(r"\W*?(?:\(([^()]{1,12})\)|([CIDB][T0-9]?|[cidb][t0-9]?)[ :]+(?=\w))")


def find_piece(text: str) -> str | None:
    said = bare(text)
    code = next((code for code, name in MAJORS.items() if name.lower() == said), said.upper())
    return code if CODE.fullmatch(code) else None


class CzechArgumentReader(ArgumentReader):
    def piece(self, move: str) -> tuple[str, str]:
        found = LEADING_PIECE.match(move)
        if not found or self.graph.find_station(move):
            return "", move
        if piece := find_piece(found[1] or found[2]):
            return piece, move[found.end() :]
        own = listed(("C", *self.state.me.pieces))
        raise Unreadable(f"There is no piece {quoted(found[1] or found[2])}. Yours are {own}.", "rule 4.2.1")

    def kind(self, text: str) -> str:
        """A kind of piece, by its name or a piece's code, perhaps after its owner: "Bob's Tourist"."""
        for said in (text, *text.split()[::-1][:2]) if self.drops_words else self._without_owner(text):
            if bare(said) == TOURIST.lower():
                return TOURIST
            if piece := find_piece(said):
                return kind(piece)
        raise Unreadable(f"There is no piece {quoted(text)}. The kinds are {listed(KINDS)}.", "rule 4.2.1")

    def _without_owner(self, text: str) -> tuple[str, ...]:
        owned = OWNED.fullmatch(text)
        if owned and find_name(owned[1], self.state.names):
            text = owned[2]
        text = ARTICLE.sub("", text)
        # As in "Tourist (IT)", where the name and the code must agree.
        if (both := LAST_BRACKET.fullmatch(text)) and (piece := find_piece(both[2])):
            return (piece,) if bare(both[1]) in ("", bare(kind(piece))) else ()
        return (text,)


class Took(Event, frozen=True):
    player: str
    victim: str
    piece: str
    station: str

    def describe(self) -> str:
        return f"{self.player} took {self.victim}'s {kind(self.piece)} at {self.station}."


class Promoted(Event, frozen=True):
    player: str
    was: str
    piece: str
    station: str

    def describe(self) -> str:
        return f"{self.player}'s Tourist at {self.station} was promoted to {kind(self.piece)} ({self.piece})."


class Taking(Action):
    name = "Taking"
    forms = ("Taking {kind}", "Taking", "Take {kind}")
    phase = "Post"
    minutes = 20
    cost = Tokens(red=1)
    essential = True
    summary = "Removes the enemy piece at the station that your piece moved to. A Commuter is never Taken."
    rule = "rule 4.2.3"
    source = "published"

    @property
    def notation(self) -> str:
        return "[Taking piece]"

    def text(self, *args: str) -> str:
        return " ".join(("Taking", *args))

    def candidates(self, turn: Turn) -> Iterable[Args]:
        """None: a Move on to an enemy piece comes with its Taking."""
        return []

    def effect(self, turn: Turn, named: str | None = None) -> None:
        station = turn.ride.end if turn.ride else None
        found = [(p, piece) for p in turn.state.others() for piece, at in p.pieces.items() if at == station]
        if not found or station is None:
            raise self.refuse("There is nothing to Take: your Move must end on an enemy piece.")
        ((victim, piece),) = found
        if named not in (None, kind(piece)):
            raise self.refuse(
                f"The piece at {station} is {victim.name}'s {kind(piece)}: play {self(kind(piece))}."
            )
        turn.update(victim.name, pieces=without(victim.pieces, piece), unmoved=victim.unmoved - {piece})
        turn.tell(Took(turn.me.name, victim.name, piece, station))


class Promoting(Action):
    name = "Promoting"
    forms = ("Promoting to {kind}", "Promoting Tourist to {kind}", "Promote to {kind}")
    phase = "Post"
    summary = "Turns a Tourist whose Move ends at the Meridian into an Inspector, a Driver or a Busker."
    rule = "rule 4.2.7"
    has_list_price = False  # Only the Commuter pays for an action that has no `cost`.
    source = "published"

    @property
    def notation(self) -> str:
        return "[Promoting to piece]"

    def candidates(self, turn: Turn) -> Iterable[Args]:
        return [(name,) for name in PROMOTIONS]

    def effect(self, turn: Turn, new_kind: str) -> None:
        meridian, pieces = turn.game.graph.meridian, turn.me.pieces
        if not turn.piece.endswith("T") or turn.passed[-1:] != (meridian,):
            raise self.refuse(f"Only a Tourist whose Move ends at the Meridian, {meridian}, can be promoted.")
        if new_kind not in PROMOTIONS:
            raise self.refuse(f"A Tourist is promoted to {listed(PROMOTIONS, 'or')}.")
        piece = next(code for number in count(2) if (code := f"{new_kind[0]}{number}") not in pieces)
        turn.update(pieces=in_order({**without(pieces, turn.piece), piece: meridian}))
        turn.tell(Promoted(turn.me.name, turn.piece, piece, meridian))


TAKING = Taking()
PROMOTING = Promoting()
