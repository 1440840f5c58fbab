"""What a reply to a player's letter answers: always a seat's occupant and a turn, and perhaps more."""

from typing import NamedTuple, Self

from games.models import Ballot, Game, Message, TurnRef
from nomicweb.notices import replies

TURN, BALLOT, MESSAGE = "t", "b", "m"
KINDS = TURN + BALLOT + MESSAGE
ADDRESS_REQUEST = "a"
NO_TURN = TurnRef(0)


def open_turn(game: Game) -> TurnRef:
    return game.turn.ref if game.turn else NO_TURN


class SeatKey(NamedTuple):
    occupant_id: int
    ref: TurnRef
    """Turn 0 before the gamestart and after the end."""
    kind: str = TURN
    subject_id: int = 0
    """The ballot or the message that the letter was about."""

    def __str__(self) -> str:
        subject = [self.subject_id] if self.subject_id else []
        return replies.key_for(self.kind, self.occupant_id, *self.ref, *subject)

    @classmethod
    def read(cls, key: str) -> Self:
        occupant_id, number, revision, *subject = replies.numbers_in(key)
        return cls(occupant_id, TurnRef(number, revision), key[0], *subject)

    def about(self, subject: Ballot | Message | None) -> Self:
        if subject is None:
            return self
        return self._replace(kind=BALLOT if isinstance(subject, Ballot) else MESSAGE, subject_id=subject.pk)
