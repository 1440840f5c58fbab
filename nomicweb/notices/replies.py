"""The Reply-To address, whose secret says what a reply answers.

A key is a letter for its kind and some numbers, such as "t-12-3-0". The app that owns a kind gives the
numbers their meaning. The address is EMAIL_REPLY_TO with the key and its signature after a plus sign. It is
all in lower case, which some mail programs would make it anyway.
"""

import re
from base64 import b32encode
from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac

from nomicweb.notices.models import Notice

SECRET = re.compile(r"\+([a-z](?:-\d{1,12}){1,5})-([a-z2-7]{16})@", re.ASCII | re.IGNORECASE)
LAST_LINE = "In a reply, nothing that you quote is read."
"""It ends each letter that can be answered, and so shows where a quotation with no marks ends."""


class Slip(NamedTuple):
    """What goes into a notice's letter but not the inbox. It is written as the letter leaves."""

    name: str = ""
    """By which to greet the reader."""
    text: str = ""
    link: str = ""
    link_label: str = ""
    in_place_of: str = ""
    """Where the notice's text has this address, `link` goes there. Otherwise it replaces the notice's own."""


SlipWriter = Callable[[Sequence[Notice]], dict[int, Slip]]

_WRITERS: dict[str, SlipWriter] = {}


def register(kinds: str, writer: SlipWriter) -> None:
    """`writer` gives the slips for notices whose keys are of those kinds, by their ids."""
    _WRITERS[kinds] = writer


def slips_for(notices: Sequence[Notice]) -> dict[int, Slip]:
    slips: dict[int, Slip] = {}
    for kinds, writer in _WRITERS.items():
        if ours := [notice for notice in notices if notice.reply_key and notice.reply_key[0] in kinds]:
            slips |= writer(ours)
    return slips


def key_for(kind: str, *numbers: int) -> str:
    return "-".join([kind, *map(str, numbers)])


def numbers_in(key: str) -> list[int]:
    return [int(number) for number in key.split("-")[1:]]


def reply_address(key: str) -> str:
    name, _, domain = settings.EMAIL_REPLY_TO.rpartition("@")
    return f"{name}+{key}-{signature_of(key)}@{domain}"


def signature_of(key: str) -> str:
    """80 bits."""
    digest = salted_hmac("nomicweb.notices.replies", key, algorithm="sha256").digest()
    return b32encode(digest[:10]).decode().lower()


def is_signed(key: str, signature: str) -> bool:
    return bool(key) and constant_time_compare(signature, signature_of(key))
