"""`nomicweb backup FILE`."""

import argparse
from pathlib import Path

from nomicweb.cli import CommandError
from nomicweb.cli.site import add_data_argument, require_site, site_in


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new file, such as site.jsonl.gz")
    add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    if args.file.exists():
        raise CommandError(f"{args.file} already exists. Give the backup a new name.")
    if not args.file.parent.is_dir():
        raise CommandError(f"There is no folder {args.file.parent} to write in.")
    require_site(args.data)
    with site_in(args.data):
        from nomicweb.ops.backups import BackupError, back_up  # Models need Django set up.

        try:
            count = back_up(args.file)
        except BackupError as error:
            raise CommandError(str(error)) from error
    print(f"Wrote {count:,} rows to {args.file}. It holds secret orders: keep it private.")
    return 0
