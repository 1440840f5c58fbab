"""`nomicweb receive-mail`, for a mail server's pipe. It stores the message, for the site to read."""

import argparse
import sys
from datetime import UTC, datetime

from nomicweb.cli import CommandError
from nomicweb.cli.site import add_data_argument, require_site, site_in

# From sysexits.h. A mail server bounces the message at the first, and keeps it to try again at the second.
EX_DATAERR = 65
EX_TEMPFAIL = 75


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    arrived_at = datetime.now(UTC)
    try:
        require_site(args.data)
        with site_in(args.data.expanduser()):
            from nomicweb.inbound import actions, message  # Models need Django set up.

            raw = sys.stdin.buffer.read(message.MOST_BYTES + 1)
            while sys.stdin.buffer.read(2**20):  # A server takes a closed pipe for a failure.
                pass
            if not raw.strip():
                print("nomicweb receive-mail: There is no message on standard input.", file=sys.stderr)
                return EX_DATAERR
            actions.store(raw, arrived_at)
    except Exception as error:  # Any other status would make the server give the message up.
        reason = error if isinstance(error, CommandError) else repr(error)
        print(f"nomicweb receive-mail: {reason}", file=sys.stderr)
        return EX_TEMPFAIL
    return 0
