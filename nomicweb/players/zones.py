"""The time zones that a player may choose from."""

from functools import cache
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError

DEFAULT_ZONE = "Europe/London"


@cache
def zone_names() -> frozenset[str]:
    # These two are files in a system's zone folder, but name no place.
    return frozenset(available_timezones() - {"localtime", "Factory"})


def validate_zone(name: str) -> None:
    if name not in zone_names():
        raise ValidationError("That is not a time zone. Choose one such as Europe/London.")


def zone_choices() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(zone_names())]
