"""`nomicweb manage`: Django's commands, as manage.py gives them in a checkout."""

import argparse

from django.core.management import execute_from_command_line

from nomicweb.cli.site import add_data_argument, site_in


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)
    parser.add_argument(
        "words", nargs=argparse.REMAINDER, metavar="COMMAND ...", help="such as: changepassword owner"
    )


def run(args: argparse.Namespace) -> int:
    with site_in(args.data):
        execute_from_command_line(["nomicweb manage", *args.words])
    return 0
