"""The account that a new site starts with."""

import secrets
from pathlib import Path

from nomicweb.players.models import User

OWNER = "owner"


def first_password(folder: Path) -> str | None:
    """Give a site with no accounts an owner, and return the owner's password until it is used or changed."""
    note = folder / "first-password"
    if not User.objects.exists():
        note.touch(mode=0o600)
        note.write_text("-".join(secrets.token_hex(3) for _ in range(4)))
        User.objects.create_superuser(OWNER, password=note.read_text())
        return note.read_text()
    if not note.exists():
        return None
    owner = User.objects.filter(username=OWNER, last_login=None).first()
    if owner and owner.check_password(note.read_text()):
        return note.read_text()
    note.unlink()
    return None
