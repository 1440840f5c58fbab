from tests.support.post import post  # noqa: F401
