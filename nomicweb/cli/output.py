"""Standard output for commands that print players' own words."""

import sys


def show(text: str) -> None:
    """Print text, escaping whatever the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))
