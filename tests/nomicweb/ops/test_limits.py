import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import RequestFactory
from django.utils import timezone

from nomicweb.ops import limits
from nomicweb.players.models import User

TWO = limits.Limit(2, "letters", limits.HOUR)


def request_from(address="192.0.2.1", user=None, forwarded=None):
    headers = {"X-Forwarded-For": forwarded} if forwarded else {}
    request = RequestFactory().get("/", REMOTE_ADDR=address, headers=headers)
    request.user = user or AnonymousUser()
    return request


def allowed(request, tries=3):
    for done in range(tries):
        try:
            TWO.spend(request)
        except limits.TooOften:
            return done
    return tries


def test_a_limit_says_how_long_to_wait_and_then_lifts(time_machine):
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)
    assert allowed(request_from()) == 2
    time_machine.shift(20 * 60)
    with pytest.raises(limits.TooOften, match=r"The limit is 2 letters an hour\. Try again in 40 minutes"):
        TWO.spend(request_from())
    time_machine.shift(40 * 60)
    assert allowed(request_from()) == 2


def test_accounts_are_counted_apart_wherever_they_are():
    assert allowed(request_from(user=User(pk=1))) == 2
    assert allowed(request_from(user=User(pk=2))) == 2
    assert allowed(request_from("192.0.2.9", User(pk=1))) == 0


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "address"),
    [
        (0, "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        (1, "192.0.2.1", "203.0.113.5, 198.51.100.7", "198.51.100.7"),
        (2, "192.0.2.1", "203.0.113.5, 198.51.100.7", "203.0.113.5"),
        (1, "192.0.2.1", None, "192.0.2.1"),
        (3, "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        (1, "192.0.2.1", "unknown", "192.0.2.1"),
        (0, "2001:db8:0:1:2:3:4:5", None, "2001:db8:0:1::"),
        (0, "::ffff:192.0.2.1", None, "192.0.2.1"),
    ],
)
def test_only_our_own_proxies_are_believed(settings, proxies, peer, forwarded, address):
    settings.TRUSTED_PROXIES = proxies
    assert limits.client_address(request_from(peer, forwarded=forwarded)) == address


def test_limits_and_signing_in_still_work_while_redis_is_down(settings, tmp_path, client, admin_user):
    gone = {"BACKEND": "nomicweb.ops.cache.ForgivingRedisCache", "LOCATION": f"unix://{tmp_path}/redis.sock"}
    settings.CACHES = {"default": gone}
    assert allowed(request_from("192.0.2.77")) == 2
    assert client.post("/accounts/login/", {"login": "admin", "password": "password"}).status_code == 302
