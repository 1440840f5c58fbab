from nomicweb.ops.cache import ForgivingRedisCache


def test_counting_goes_on_while_redis_is_down_and_returns_to_it(redis_server, settings):
    cache = ForgivingRedisCache(redis_server.url, {"OPTIONS": settings.REDIS_TIMEOUTS})
    cache.stand_in.clear()
    redis_server.kill()
    assert cache.add("tries", 1)
    assert cache.incr("tries") == 2

    redis_server.start()
    cache.retry_at = 0
    cache.set("report", "text")
    assert ForgivingRedisCache(redis_server.url, {}).get("report") == "text"
    assert cache.stand_in.get("report") is None
