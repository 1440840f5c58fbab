"""The `nomicweb` command. Each subcommand is a module with `add_arguments(parser)` and `run(args) -> int`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

COMMANDS = {
    "serve": "run the whole site in one process",
    "adjudicate": "play a game record and print the result",
    "verify": "check a finished game's record against its published result",
    "selfplay": "let computer players play each other",
    "backup": "copy the site's data to one file, even while it runs",
    "restore": "load a backup, on SQLite or PostgreSQL",
    "receive-mail": "store one message from standard input, for a mail server's pipe",
    "manage": "run one of Django's commands",
}


class CommandError(Exception):
    """A failure that the user can mend. Its message is printed, without a traceback."""


def main(argv: Sequence[str] | None = None) -> int:
    try:
        try:
            return _run(list(sys.argv[1:] if argv is None else argv))
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python flushes again as it exits, so that must succeed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="nomicweb", description="A host for postal games.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        # Only the chosen command is imported, so those that need no Django start quickly.
        if words[:1] == [name]:
            _module(name).add_arguments(command)
    args = parser.parse_args(words or ["--help"])
    try:
        return int(_module(words[0]).run(args))
    except CommandError as error:
        print(f"nomicweb {words[0]}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _module(command: str) -> ModuleType:
    return import_module(f"nomicweb.cli.{command.replace('-', '_')}")
