"""The numbers of the rules page, under a table's house rules or none."""

from collections.abc import Mapping
from typing import Any

from games.catalogue.cottaging.rules import OPTIONS, PAYOFFS, House


def rules_context(written: Mapping[str, Any]) -> dict[str, Any]:
    house = House.of(written)

    def row(own: str) -> list[tuple[int, bool]]:
        """Each score, and whether it has been changed."""
        return [(points := house.payoff(own, other), points != PAYOFFS[own][other]) for other in OPTIONS]

    return {
        "house": house,
        "changed": written,
        "payoffs": [(own, row(own)) for own in OPTIONS],
        "example": (house.payoff("Fingers", "Danglies"), house.payoff("Danglies", "Fingers")),
    }
