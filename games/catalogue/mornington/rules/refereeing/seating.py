"""Draws the order of play."""

from collections.abc import Mapping, Sequence

from games.engine.chance import Chance


def draw_seats(players: Sequence[str], teams: Mapping[str, Sequence[str]], chance: Chance) -> list[str]:
    """A random order that keeps team-mates apart where it can, from one round into the next as well."""
    drawn = chance.shuffled("seating", players)
    team = {name: colour for colour, members in teams.items() for name in members}
    if any(name not in team for name in drawn):
        return drawn
    colours = chance.shuffled("seating/teams", sorted(teams))
    drawn.sort(key=lambda name: (-len(teams[team[name]]), colours.index(team[name])))
    # Dealt into every other seat, largest team first, team-mates meet only if they are over half the table.
    half = (len(drawn) + 1) // 2
    seats = list(drawn)
    seats[::2], seats[1::2] = drawn[:half], drawn[half:]
    first = 0 if team[seats[0]] == team[seats[-1]] else chance.below("seating/first", len(seats))
    return seats[first:] + seats[:first]
