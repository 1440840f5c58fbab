"""What one player may still play: rules 3 to 7."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from games.catalogue.cottaging.rules.plays import DANGLIES, EXTRAS, NO_EXTRA, OPTIONS, PLAYS, Play


class Hand(Struct, frozen=True, order=True):
    turns: int
    """The length of the game."""
    counts: tuple[int, ...] = (0,) * len(OPTIONS)
    """How often each of OPTIONS has been played."""
    extras: tuple[str, ...] = EXTRAS
    """Those not yet played."""
    barred: bool = False
    """Rule 3: the last turn was a Standoff, so Danglies may not be played."""
    banned: tuple[str, ...] = ()
    """The extras that a house rule bars. They are neither in `extras` nor owed."""

    @classmethod
    def of(
        cls, turns: int, plays: Iterable[Play], barred: bool = False, banned: tuple[str, ...] = ()
    ) -> "Hand":
        hand = cls(turns, extras=tuple(extra for extra in EXTRAS if extra not in banned))
        for play in plays:
            hand = hand.after(play)
        return cls(turns, hand.counts, hand.extras, barred, banned)

    def after(self, play: Play, standoff: bool = False) -> "Hand":
        counts = list(self.counts)
        counts[OPTIONS.index(play.option)] += 1
        extras = tuple(extra for extra in self.extras if extra != play.extra)
        return Hand(self.turns, tuple(counts), extras, standoff, self.banned)

    @property
    def turns_left(self) -> int:
        return self.turns - sum(self.counts)

    @property
    def released(self) -> bool:
        """A trap has broken rule 4 for good, so it binds no longer."""
        share, spare = divmod(self.turns, len(OPTIONS))
        return max(self.counts) > share + 1 or self.counts.count(share + 1) > spare

    @property
    def trapped(self) -> bool:
        """Rule 4 can be met by Danglies alone, which the player may not choose."""
        return self.barred and self._keeping_rule_4() == (DANGLIES,)

    @property
    def legal_options(self) -> tuple[str, ...]:
        options = OPTIONS if self.released or self.trapped else self._keeping_rule_4()
        return tuple(option for option in options if not (self.barred and option == DANGLIES))

    @property
    def legal_extras(self) -> tuple[str, ...]:
        """These include NO_EXTRA while there is a turn to spare."""
        return (NO_EXTRA, *self.extras) if self.turns_left > len(self.extras) else self.extras

    @property
    def legal_plays(self) -> tuple[Play, ...]:
        return _legal_plays(self)

    @property
    def left_to_play(self) -> dict[str, tuple[int, int]]:
        """For each option, the fewest and the most times that it can still be played under rule 4."""
        if self.released or self.trapped:
            return dict.fromkeys(OPTIONS, (0, self.turns_left))
        share, spare = divmod(self.turns, len(OPTIONS))
        spare -= self.counts.count(share + 1)
        return {
            option: (0, 0) if count > share else (share - count, share - count + (spare > 0))
            for option, count in zip(OPTIONS, self.counts, strict=True)
        }

    def _keeping_rule_4(self) -> tuple[str, ...]:
        return tuple(option for option in OPTIONS if not self.after(Play(option)).released)


@lru_cache(maxsize=1 << 14)
def _legal_plays(hand: Hand) -> tuple[Play, ...]:
    if not hand.turns_left:
        return ()
    options, extras = hand.legal_options, hand.legal_extras
    return tuple(play for play in PLAYS.values() if play.option in options and play.extra in extras)
