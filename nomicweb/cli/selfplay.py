"""Let computer players play each other, at any strengths, and random players, and print the figures."""

import json
import os
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from multiprocessing import Pool
from signal import SIG_IGN, SIGINT, signal
from typing import Any

from tqdm import tqdm

from games.computers import STRENGTHS, figures
from games.computers.selfplay import Result, Trial, play, seats, sides
from games.engine.errors import SetupError
from games.engine.info import TEAM_COLOURS
from games.engine.registry import GAMES
from network.graph.bundle import DEFAULT, SLUGS
from nomicweb.cli import CommandError
from nomicweb.cli.output import show

MOST = 1_000_000
KINDS = ("computers", "random")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", choices=list(GAMES.automatic), help="one of %(choices)s")
    add("--games", type=_count, default=200, metavar="N", help="games of each kind (default: 200)")
    add("--seed", default="1", metavar="S", help="any text; the same seed plays the same games")
    add("--players", type=_count, metavar="N", help="default: the game's usual size")
    add("--teams", type=int, choices=(2, 3, 4), help="deal the players into this many teams")
    add(
        "--option", type=_option, action="append", metavar="KEY=VALUE", help="as in a record; may be repeated"
    )
    add("--network", type=str.lower, choices=SLUGS, help=f"for a game on a network (default: {DEFAULT})")
    add("--strength", choices=STRENGTHS, default="middle", help="of the computers (default: middle)")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--only", choices=KINDS, help="play only between computers, or only against random players")
    either("--against", choices=STRENGTHS, help="play only one side against the rest, who have this strength")
    add("--processes", type=_count, default=os.cpu_count() or 1, metavar="N", help="default: one a processor")


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MOST:
        raise ArgumentTypeError(f"give a whole number from 1 to {MOST}")
    return int(text)


def _option(text: str) -> tuple[str, Any]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError("write it as KEY=VALUE, such as rounds=40")
    try:
        return key.strip(), json.loads(value)
    except (ValueError, RecursionError):
        return key.strip(), value


def run(args: Namespace) -> int:
    trial = _trial(args)
    try:
        rules = trial.open_table()
    except SetupError as error:
        raise CommandError(error) from None
    kinds = ["against"] if args.against else [args.only] if args.only else KINDS
    jobs = [(number, kind != "computers") for kind in kinds for number in range(1, args.games + 1)]
    results = list(tqdm(_results(trial, jobs, args.processes), total=len(jobs), unit="game", disable=None))
    options = json.dumps(rules.table.options)
    show(f"{rules.info.title}: {trial.size} players, seed {trial.seed}, options {options}")
    sections = [
        figures.between_computers(results[: args.games])
        if kind == "computers"
        else figures.one_side(results[-args.games :], trial, len(sides(rules)))
        for kind in kinds
    ]
    for section in (*sections, figures.faults(results)):
        show("\n" + "\n".join(section))
    return int(any(result.crash or result.illegal for result in results))


def _trial(args: Namespace) -> Trial:
    """Options start as the GM's form offers them, since those are the games that people will play."""
    info = GAMES[args.game].info
    size = args.players or info.usual_size
    options = info.usual_options
    if args.teams:
        colours = TEAM_COLOURS[: args.teams]
        options["teams"] = {colour: seats(size)[place :: args.teams] for place, colour in enumerate(colours)}
    if args.network and not info.on_network:
        raise CommandError(f"{info.title} is not played on a network.")
    options |= dict(args.option or ())
    return Trial(args.game, size, options, args.seed, args.strength, args.against, args.network)


def _results(trial: Trial, jobs: Sequence[tuple[int, bool]], processes: int) -> Iterator[Result]:
    processes = min(processes, len(jobs), os.cpu_count() or 1)
    if processes == 1:
        yield from map(partial(_play, trial), jobs)
        return
    # Ctrl-C is left to this process, which ends the pool.
    with Pool(processes, signal, (SIGINT, SIG_IGN)) as pool:
        yield from pool.imap(partial(_play, trial), jobs)


def _play(trial: Trial, job: tuple[int, bool]) -> Result:
    return play(trial, *job, clock=time.process_time)
