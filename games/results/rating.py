"""The arithmetic of ratings: OpenSkill's Plackett-Luce model, on a scale like Elo's."""

from collections.abc import Mapping, Sequence

from openskill.models import PlackettLuce

from games.models import Result

Skill = tuple[float, float]
"""The best guess at a player's strength, and the doubt about it."""

NEWCOMER: Skill = (1500, 300)
MODEL = PlackettLuce(mu=NEWCOMER[0], sigma=NEWCOMER[1], beta=NEWCOMER[1] / 2, tau=NEWCOMER[1] / 100)
PLACES: dict[str, int] = {
    Result.Outcome.WON: 0,
    Result.Outcome.DREW: 0,
    Result.Outcome.LOST: 1,
    Result.Outcome.LEFT: 2,
}


def shown(mu: float, sigma: float) -> int:
    """The guess less the doubt, so that one lucky game does not top the table. A newcomer has 1200."""
    return round(mu - sigma)


def rate(results: Sequence[Result], before: Mapping[int | None, Skill]) -> None:
    """Set `mu` and `sigma` on one game's results. `before` has each account that has a rating."""
    sides: dict[tuple[str, int], list[Result]] = {}
    for result in results:
        sides.setdefault((result.side, PLACES[result.outcome]), []).append(result)
    teams = [[MODEL.rating(*before.get(each.user_id, NEWCOMER)) for each in side] for side in sides.values()]
    after = MODEL.rate(teams, ranks=[float(place) for _, place in sides])
    for side, skills in zip(sides.values(), after, strict=True):
        for result, skill in zip(side, skills, strict=True):
            result.mu, result.sigma = skill.mu, skill.sigma
