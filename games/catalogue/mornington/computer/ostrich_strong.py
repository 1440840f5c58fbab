"""The strong player's hunt: it steers the Ostrich into its own trap, as well as out of its rivals' reach."""

from collections.abc import Iterator

from games.catalogue.mornington.computer.ostrich import THREAT, HunterSearch, OstrichSearch
from games.catalogue.mornington.computer.search import Candidate, Search
from games.catalogue.mornington.rules import Act, Game, Player, State
from games.catalogue.mornington.rules.actions import PURCHASING, WEARING
from games.catalogue.mornington.rules.variants.ostrich.hunt import CLAIMING, KNEECAPS, OSTRICH, holder
from games.engine.chance import Chance

TRAP = 4.0
"""What it is worth to cover every one of the Ostrich's escapes."""
PECK_PROOF = 0.3


def search(game: Game, state: State, chance: Chance) -> Search:
    return (StrongOstrichSearch if state.me.name == OSTRICH else StrongHunterSearch)(game, state, chance)


class StrongHunterSearch(HunterSearch):
    straddles = True

    def value(self, state: State) -> float:
        me = state.players[self.seat]
        hunting = state.players[-1].station and not holder(state).allied_with(me)
        trap = TRAP * _trapped(self, state, me) if hunting else 0
        return super().value(state) + trap + PECK_PROOF * (KNEECAPS in me.wearing)

    def extras(self, candidate: Candidate) -> Iterator[tuple[Act, ...]]:
        yield from super().extras(candidate)
        yield (CLAIMING(),)
        yield PURCHASING(KNEECAPS), WEARING(KNEECAPS)


class StrongOstrichSearch(OstrichSearch):
    straddles = True

    def value(self, state: State) -> float:
        hunters = self.hunters(state)
        danger = sum(THREAT for hunter in hunters if any(self.pounces(state, [hunter])))
        theirs = max((_trapped(self, state, hunter) for hunter in hunters), default=0)
        return TRAP * (_trapped(self, state, holder(state)) - theirs) - danger


def _trapped(search: HunterSearch | OstrichSearch, state: State, hunter: Player) -> float:
    """From 0 to 1, how nearly the hunter covers all of the Ostrich's escapes."""
    escapes = search.cover(state, state.players[-1])
    return 1 / (1 + 0.25 * (escapes & ~search.cover(state, hunter)).bit_count())
