"""The addresses in a list, whatever else a spreadsheet or an address book has put beside them."""

import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from games.core.validation import UNPRINTABLE

MOST_ADDRESSES = 5_000
LIST_LIMIT = 2**20
ADDRESS_LIMIT = 254
MOST_FAULTS = 20
WORD = re.compile(r"""[^\s,;:<>()\[\]|"“”]+""")
HANDLE = re.compile(r"@\w+")


@dataclass(frozen=True)
class AddressList:
    addresses: list[str]
    """In lower case, each once."""
    passed_over: list[int]
    """The lines that have words but no address, such as a title row."""


def read_address(typed: str) -> str:
    address = typed.strip("'‘’.").lower()
    if len(address) > ADDRESS_LIMIT or "=?" in address:
        raise ValidationError("That is not an e-mail address.")
    validate_email(address)
    return address


def read_list(text: str) -> AddressList:
    """A mistyped address is named by its line, and never dropped."""
    if len(text) > LIST_LIMIT:
        raise ValidationError(f"The limit is {LIST_LIMIT:,} characters.")
    addresses: dict[str, None] = {}
    passed_over, faults = [], []
    for number, line in enumerate(UNPRINTABLE.sub("", text).splitlines(), 1):
        words = WORD.findall(line)
        found = [word for word in words if "@" in word and not HANDLE.fullmatch(word)]
        if words and not found:
            passed_over.append(number)
        for word in found:
            try:
                addresses[read_address(word)] = None
            except ValidationError:
                faults.append(f"Line {number}: “{word[:60]}” is not an e-mail address.")
            if len(faults) == MOST_FAULTS:
                raise ValidationError([*faults, "There may be more."])
            if len(addresses) > MOST_ADDRESSES:
                raise ValidationError(f"The limit is {MOST_ADDRESSES:,} addresses in one list.")
    if faults or not addresses:
        raise ValidationError(faults or ["There is no e-mail address in that."])
    return AddressList(list(addresses), passed_over)
