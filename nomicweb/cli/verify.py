"""Check that a finished game's record replays to what was published."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from games.engine.record import RecordError, load
from games.engine.report import plain
from games.engine.verify import verify
from nomicweb.cli.output import show

DIFFERENT, INVALID = 1, 2
SIZE_LIMIT = 2**30
"""Far above that of other records, since a finished game's holds all its entries, reports and press."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("record", metavar="RECORD", help="the record downloaded from a finished game")


def run(args: Namespace) -> int:
    try:
        record = load(Path(args.record), strict=True, limit=SIZE_LIMIT)
        difference = verify(record)
    except RecordError as error:
        print(plain(f"{args.record}: {error}"), file=sys.stderr)
        return INVALID
    if difference:
        show(plain(f"{args.record} differs from what was published. {difference}"))
        return DIFFERENT
    show(plain(f"{args.record} is verified: every turn replays to the published result."))
    show(plain(f"Its seed has the hash {record.seed_hash}, which should be the one announced at gamestart."))
    return 0
