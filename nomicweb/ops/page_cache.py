"""The cache of drawn pages, which each process keeps in its own memory."""

from collections import OrderedDict
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache


class SizedLocMemCache(LocMemCache):
    """Django's counts entries, and a page may be a thousand times the size of a fragment."""

    MOST_BYTES = 3 * 2**20
    _cache: OrderedDict[str, bytes]
    _expire_info: dict[str, float | None]

    def _set(self, key: str, value: bytes, timeout: Any = DEFAULT_TIMEOUT) -> None:
        super()._set(key, value, timeout)  # type: ignore[misc]
        excess = sum(map(len, self._cache.values())) - self.MOST_BYTES
        while excess > 0:
            oldest, dropped = self._cache.popitem()
            del self._expire_info[oldest]
            excess -= len(dropped)
