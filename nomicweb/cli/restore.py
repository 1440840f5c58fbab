"""`nomicweb restore FILE`."""

import argparse
from pathlib import Path

from nomicweb.cli import CommandError
from nomicweb.cli.site import add_data_argument, site_in


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file from `nomicweb backup`")
    add_data_argument(parser)
    parser.add_argument(
        "--replace", action="store_true", help="discard the site's present games and accounts"
    )


def run(args: argparse.Namespace) -> int:
    if not args.file.is_file():
        raise CommandError(f"There is no file {args.file}.")
    with site_in(args.data):
        from nomicweb.ops.backups import BackupError, restore, site_in_use  # Models need Django set up.

        try:
            if site_in_use() and not args.replace:
                raise CommandError("This site already has games or accounts. Add --replace to discard them.")
            count = restore(args.file)
        except BackupError as error:
            raise CommandError(f"{error} Nothing was restored.") from error
    print(f"Restored {count:,} rows. If the site is running, restart it to clear what it has cached.")
    return 0
