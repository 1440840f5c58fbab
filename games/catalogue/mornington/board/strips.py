"""Each player's strip at the edge of the map: how near they are to winning, in their game's own terms."""

from collections.abc import Sequence

from msgspec import Struct

from games.catalogue.mornington.board.dangers import Danger, material
from games.catalogue.mornington.board.scene import Entry, entry_for
from games.catalogue.mornington.rules import (
    AntiMC,
    CaptureTheFlag,
    Czech,
    Game,
    HuntTheOstrich,
    Player,
    State,
)
from games.catalogue.mornington.rules.actions import OPENING
from games.catalogue.mornington.rules.tokens import GOLD
from games.catalogue.mornington.rules.variants.czech.captures import TAKING
from games.catalogue.mornington.rules.variants.czech.pieces import pieces_of
from games.catalogue.mornington.rules.variants.ostrich.hunt import OSTRICH, holder
from games.engine.english import count

FAR = 20
"""So many hops from the aim, a meter is empty."""


class Progress(Struct, frozen=True):
    main: str
    detail: str = ""
    share: float | None = None
    """For the meter, from 0 to 1."""


class Strip(Struct, frozen=True, kw_only=True):
    name: str
    piece: Entry
    progress: Progress
    stations: tuple[str, ...]
    """What a tap on the strip brings into view."""
    warning: str
    is_good_news: bool
    """The warning is of what the reader could do."""
    to_play: bool
    is_reader: bool
    out: bool


def strips(
    rules: Game, state: State, dangers: Sequence[Danger], reader: str = "", *, is_over: bool = False
) -> list[Strip]:
    """A game that its players or its GM have ended `is_over`, though its position shows no outcome."""
    return [
        Strip(
            name=player.name,
            piece=entry_for(state, player),
            progress=_progress(rules, state, player, reader),
            stations=tuple(pieces_of(player).values()),
            warning=_warning(rules, state, player, dangers, reader),
            is_good_news=player.name == reader and not _is_in_check(rules, state, player),
            to_play=player is state.me and not (state.outcome or is_over),
            is_reader=player.name == reader,
            out=player.out,
        )
        for player in state.players
    ]


def _is_in_check(rules: Game, state: State, player: Player) -> bool:
    return isinstance(rules, Czech) and not state.outcome and bool(rules.checks(state, player.name))


def _warning(rules: Game, state: State, player: Player, dangers: Sequence[Danger], reader: str) -> str:
    if _is_in_check(rules, state, player):
        return "In check"
    return next((f"Can {each.deed(reader)}" for each in dangers if each.player == player.name), "")


def _progress(rules: Game, state: State, player: Player, reader: str) -> Progress:
    if state.outcome and player.name in state.outcome.winners:
        return Progress("Won", share=1)
    if player.out:
        return Progress("Out")
    if player.station is None:
        return Progress("Not started", "has the Stick" if _has_stick(rules, state, player) else "")
    match rules:
        case AntiMC():
            return _fares(rules, state, player, player.station)
        case Czech():
            return _army(rules, state, player)
        case CaptureTheFlag():
            return _flags(rules, state, player, player.station)
        case HuntTheOstrich():
            return _hunt(rules, state, player, player.station, reader)
    return _gold(rules, state, player, player.station)


def _has_stick(rules: Game, state: State, player: Player) -> bool:
    return isinstance(rules, HuntTheOstrich) and holder(state) is player


def _nearness(hops: int) -> float:
    return max(1 - hops / FAR, 0)


def _gold(rules: Game, state: State, player: Player, station: str) -> Progress:
    hops, price = rules.graph.hops(rules.graph.goal, station), rules.list_price(OPENING)
    away = f"{count(hops, 'stop')} to go"
    if state.mc_open or not price or OPENING not in rules.actions:
        way = (
            "the way is open"
            if state.mc_open
            else "free to open"
            if OPENING in rules.actions
            else "shut for good"
        )
        return Progress(away, way, _nearness(hops))
    held = player.tokens.part_of(price).total
    in_gold = price.bronze == price.total and not price.bronze % GOLD
    saved = f"{player.tokens.bronze // GOLD} of {price}" if in_gold else f"{held} of {price.total} saved"
    return Progress(saved, away, held / price.total)


def _fares(rules: AntiMC, state: State, player: Player, station: str) -> Progress:
    fare = rules.fare(rules.as_if_to_play(state, player.name), station)
    hops = rules.graph.hops(rules.graph.goal, station)
    richest = max(each.tokens.total for each in state.players) or 1
    detail = f"{count(hops, 'stop')} clear" if fare is None else f"fare here {fare}"
    return Progress(count(player.tokens.total, "token"), detail, player.tokens.total / richest)


def _army(rules: Czech, state: State, player: Player) -> Progress:
    best = max((material(other) for other in state.players if other is not player), default=0)
    lead = material(player) - best
    main = count(len(pieces_of(player)), "piece") + (f", +{lead}" if lead > 0 else "")
    price = rules.list_price(TAKING)
    takings = f"can pay to Take {player.tokens.times(price, 99)}" if price else "Takes for nothing"
    detail = f"{player.tokens.red} Red to Take with" if price == TAKING.cost else takings
    return Progress(main, detail, material(player) / (material(player) + best or 1))


def _flags(rules: CaptureTheFlag, state: State, player: Player, station: str) -> Progress:
    hops = rules.graph.hops_from(station)
    carried = sorted(rules.carried(player), key=lambda team: team == player.team)
    if carried and carried[0] != player.team and player.home:
        home = hops[player.home]
        prize = f"{carried[0]} Flag" if len(carried) == 1 else f"{len(carried)} Flags"
        return Progress(f"Has {prize}", f"{count(home, 'stop')} to HQ", (1 + _nearness(home)) / 2)
    main = "Has own Flag" if carried else "No Flag"
    resting = [(hops[at], team) for team, at in state.flags.items() if team != player.team]
    if not resting:
        return Progress(main, "none at rest", 0)
    away, team = min(resting)
    return Progress(main, f"{count(away, 'stop')} to {team}", _nearness(away) / 2)


def _hunt(rules: Game, state: State, player: Player, station: str, reader: str) -> Progress:
    if player.name == OSTRICH:
        name = holder(state).name
        return Progress(
            count(player.tokens.total, "token"), "You steer" if name == reader else f"{name} steers"
        )
    bird = state.player(OSTRICH).station
    hops = rules.graph.hops(station, bird) if bird else FAR
    away = f"{count(hops, 'stop')} away" if bird else "No bird yet"
    if _has_stick(rules, state, player):
        return Progress("Has the Stick", away.lower(), 0)
    return Progress(away, "pecked" if player.pecked else "from the bird" if bird else "", _nearness(hops))
