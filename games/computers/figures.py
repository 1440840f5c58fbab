"""What a run of self-play shows, as plain text."""

import math
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

from games.computers.selfplay import Result, Trial

FAULTS_SHOWN = 5
ROUTES_SHOWN = 3


def between_computers(results: Sequence[Result]) -> Iterator[str]:
    finished = [result for result in results if not result.crash]
    yield f"Between computers: {len(finished)} games finished"
    if not finished:
        return
    won = [result for result in finished if result.winners]
    rounds = [result.rounds for result in finished]
    yield f"  Won: {_share(len(won), len(finished))}"
    yield f"  Drawn: {_share(len(finished) - len(won), len(finished))}"
    yield f"  Rounds: median {statistics.median(rounds):g}, shortest {min(rounds)}, longest {max(rounds)}"
    yield from _first_out(finished)
    for kind in won[0].groups if won else ():
        yield f"  Wins by {kind} (a shared win is split):"
        yield from _wins(won, kind)
    yield from _opening_routes(finished)
    yield from _actions(finished)


def _first_out(finished: Sequence[Result]) -> Iterator[str]:
    if rounds := [result.first_out for result in finished if result.first_out]:
        yield f"  First player out: median round {statistics.median(rounds):g}, earliest {min(rounds)}"


def _opening_routes(finished: Sequence[Result]) -> Iterator[str]:
    """A route is the first terminus that paid a player, or the first two in either order."""
    visits = [termini for result in finished for termini in result.termini.values()]
    for length, where in ((1, "a terminus"), (2, "two termini")):
        routes = Counter(" and ".join(sorted(ends[:length])) for ends in visits if len(ends) >= length)
        # With less than one in a game, termini are not what the game is about.
        if routes.total() >= len(finished):
            yield f"  Commonest opening routes, of the {routes.total()} players who were paid at {where}:"
            for route, players in routes.most_common(ROUTES_SHOWN):
                yield f"    {route}: {players / routes.total():.1%}"


def _actions(finished: Sequence[Result]) -> Iterator[str]:
    yield "  Actions:"
    for action, count in sum((result.actions for result in finished), Counter()).most_common():
        games = sum(action in result.actions for result in finished)
        yield f"    {action:<18}{count / len(finished):7.2f} a game, in {games / len(finished):.0%} of games"


def _wins(won: Sequence[Result], kind: str) -> Iterator[str]:
    """A fair share counts only the games in which that seat, team or quadrant was played."""
    wins: dict[str, float] = {}
    fair: dict[str, float] = {}
    for result in won:
        playing = set(result.groups[kind].values())
        winning = {result.groups[kind][player] for player in result.winners}
        for group in playing:
            wins[group] = wins.get(group, 0) + (group in winning) / len(winning)
            fair[group] = fair.get(group, 0) + 1 / len(playing)
    for group in sorted(wins, key=lambda name: (len(name), name)):
        yield f"    {group:<18}{wins[group]:7.1f} wins, {wins[group] / fair[group]:.2f} times its fair share"


def one_side(results: Sequence[Result], trial: Trial, sides: int) -> Iterator[str]:
    finished = [result for result in results if not result.crash]
    others = trial.against or "playing at random"
    yield f"One {trial.strength} computer side against {sides - 1} {others}: {len(finished)} games finished"
    if not finished:
        return
    first = [result for result in finished if set(result.computers) & set(result.winners)]
    alone = sum(set(result.winners) <= set(result.computers) for result in first)
    yield f"  Won outright: {_share(alone, len(finished))}, {alone / len(finished) * sides:.2f} times chance"
    if decided := sum(bool(result.winners) for result in finished):
        yield f"  Won outright, of {decided} decided: {_share(alone, decided)}"
    yield f"  Shared the win: {_share(len(first) - alone, len(finished))}"
    yield f"  Drawn: {_share(sum(not result.winners for result in finished), len(finished))}"


def faults(results: Sequence[Result]) -> Iterator[str]:
    crashes = [f"game {result.number}: {result.crash}" for result in results if result.crash]
    illegal = [f"game {result.number}, {order}" for result in results for order in result.illegal]
    yield f"In all {len(results)} games"
    for name, found in (("Crashes", crashes), ("Illegal orders", illegal)):
        yield f"  {name}: {len(found)}"
        yield from (f"    {fault}" for fault in found[:FAULTS_SHOWN])
    yield f"  Positions without a legal order: {sum(result.stuck for result in results)}"
    yield f"  Slowest turn: {max(result.slowest for result in results):.3f} s of processor time"


def _share(count: int, total: int) -> str:
    """With Wilson's 95% interval, which holds near 0% and 100% too."""
    z = statistics.NormalDist().inv_cdf(0.975)
    middle = (count + z * z / 2) / (total + z * z)
    spread = z * math.sqrt(count * (total - count) / total + z * z / 4) / (total + z * z)
    return f"{count} ({count / total:.1%}; 95% interval {abs(middle - spread):.1%} to {middle + spread:.1%})"
