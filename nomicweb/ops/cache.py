"""A Redis cache that cannot take the site down."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2


class SharedRedisCache(RedisCache):
    def clear(self) -> None:
        """Django's would empty the whole database, with Celery's queues and any other program's keys."""
        client = self._cache.get_client(write=True)
        for key in client.scan_iter(f"{self.key_prefix}:*", count=1000):
            client.delete(key)


def _forgiving(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.retry_at:
            try:
                return getattr(SharedRedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Using this process's memory as the cache: %s", error)
                self.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(self.stand_in, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(SharedRedisCache):
    """While Redis is away, uses the process's memory: orders are still saved, and rate limits still count."""

    stand_in = LocMemCache("redis-stand-in", {"OPTIONS": {"MAX_ENTRIES": 100_000}})
    retry_at = 0.0

    add = _forgiving("add")
    clear = _forgiving("clear")
    delete = _forgiving("delete")
    delete_many = _forgiving("delete_many")
    get = _forgiving("get")
    get_many = _forgiving("get_many")
    has_key = _forgiving("has_key")
    incr = _forgiving("incr")
    set = _forgiving("set")
    set_many = _forgiving("set_many")
    touch = _forgiving("touch")
