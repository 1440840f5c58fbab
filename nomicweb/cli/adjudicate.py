"""Replay game records and print their turn reports."""

import json
import sys
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from typing import Any

from games.engine.protocol import Ruling
from games.engine.record import Record, RecordError, load
from games.engine.replay import replay
from games.engine.report import game_report, plain
from nomicweb.cli.output import show

INVALID = 2


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help="a game record, as JSON")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def run(args: Namespace) -> int:
    status = 0
    for name in args.files:
        try:
            record = load(Path(name), warn=partial(_complain, f"{name}: warning"))
            show(json.dumps(_result(record)) if args.json else game_report(record) + "\n")
        except RecordError as error:
            status = INVALID
            _complain(name, str(error))
            if args.json:
                show(json.dumps({"error": str(error)}))
    return status


def _complain(heading: str, message: str) -> None:
    print(plain(f"{heading}: {message}"), file=sys.stderr)


def _result(record: Record) -> dict[str, Any]:
    game = replay(record)
    return {
        "turns": [{ruling.actor: _ruling(ruling) for ruling in turn} for turn in game.rulings],
        "position": game.rules.position(game.state),
        "to_play": list(game.to_play),
        "legal": {actor: list(game.rules.legal(game.state, actor)) for actor in game.to_play},
        "over": game.outcome is not None,
        "winners": game.winners,
    }


def _ruling(ruling: Ruling) -> dict[str, Any]:
    points = {} if ruling.points is None else {"points": ruling.points}
    return {
        "ruling": ruling.ruling,
        "played": ruling.played,
        "reason": ruling.reason,
        **points,
        "fines": ruling.fines,
    }
