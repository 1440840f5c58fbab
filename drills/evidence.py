"""What is seen from outside the host while it is drilled."""

import math
import re
import secrets
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

NO_ANSWER = 0
FILED = 201
IN_THE_MAILBOX = 202
STRANGER = 0
"""In place of an account's id, for whoever has none: a visitor, a subscriber or a chat channel."""

RECEIPT = r"[0-9A-F]{4}-[0-9A-F]{4}-[0-9A-F]{4}"
SECRETS = re.compile(rf"\b(?:hush[0-9a-f]{{12}}|{RECEIPT}|[0-9a-f]{{64}})\b")


def marker() -> str:
    """A word for an order, press or a letter, by which it can be known wherever it turns up."""
    return f"hush{secrets.token_hex(6)}"


class Attempt(NamedTuple):
    """One order as its sender saw it."""

    text: str
    status: int
    receipt: str | None = None
    sent_at: float = math.inf
    """By the site's clock. If that has been put back since the turn was seen open, the latest it read."""
    way: str = "API"

    @property
    def in_doubt(self) -> bool:
        """The server died or failed, before or after saving it."""
        return self.status == NO_ANSWER or self.status >= 500


class Sighting(NamedTuple):
    at: float
    where: str


@dataclass
class Evidence:
    attempts: dict[tuple[int, int, str], list[Attempt]] = field(default_factory=lambda: defaultdict(list))
    """In sequence, by game, turn and actor."""
    votes: list[tuple[int, int, bool]] = field(default_factory=list)
    """The ballot, the account and the choice of each vote at a table that was acknowledged."""
    club_votes: list[tuple[int, int, int, bool]] = field(default_factory=list)
    """The same, with a club and a proposal's number in place of the ballot."""
    mailed: Counter[int] = field(default_factory=Counter)
    """The ids of the notices that the mail server took."""
    pushed: Counter[tuple[int, str]] = field(default_factory=Counter)
    """The account and the title of each push that was taken."""
    posted: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    """What each game's chat channel took."""
    sightings: dict[tuple[str, int], Sighting] = field(default_factory=dict)
    """The first time that each account was shown each thing that could be a secret."""
    outages: list[tuple[float, float]] = field(default_factory=list)
    """Each time that orders could not all be taken, however briefly."""
    first_fault: float = math.inf
    faults: Counter[str] = field(default_factory=Counter)
    mishaps: list[str] = field(default_factory=list)
    """What went wrong in the drill itself, or was an answer that nobody should get."""

    def note_shown(self, text: str, reader: int, sighting: Sighting) -> None:
        for word in set(SECRETS.findall(text)):
            self.sightings.setdefault((word, reader), sighting)
