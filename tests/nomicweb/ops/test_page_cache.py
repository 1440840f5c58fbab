from nomicweb.ops.page_cache import SizedLocMemCache


def test_large_pages_push_out_those_least_lately_read():
    cache, page = SizedLocMemCache("sized", {}), "x" * (SizedLocMemCache.MOST_BYTES * 2 // 5)
    cache.set_many({"first": page, "second": page})
    cache.get("first")
    cache.set("third", page)
    assert set(cache.get_many(["first", "second", "third"])) == {"first", "third"}
    cache.clear()
