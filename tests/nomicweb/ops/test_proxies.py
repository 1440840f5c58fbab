import re
from contextlib import closing
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from nomicweb import gunicorn
from nomicweb.players.models import User
from tests.support.cluster import Cluster
from tests.support.proxies import Caddy, Nginx
from tests.support.site import skip_if_missing

CADDY_IDLE_SECONDS = 120


def sign_up(proxy, username):
    """As a browser would. It fails unless the site is told the visitor's scheme, host and port."""
    with closing(proxy.connect()) as connection:
        connection.request("GET", "/accounts/signup/")
        page = connection.getresponse()
        assert page.status == 200
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.read().decode())[1]
        form = {"csrfmiddlewaretoken": token, "username": username, "email": f"{username}@example.org"}
        form |= {"password1": "tufnell-park", "password2": "tufnell-park"}
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": f"csrftoken={SimpleCookie(page.headers['Set-Cookie'])['csrftoken'].value}",
            "Origin": f"https://localhost:{proxy.port}",
        }
        connection.request("POST", "/accounts/signup/", urlencode(form), headers)
        return connection.getresponse().status


def test_a_player_signs_up_through_each_documented_proxy(postgres, redis_server, tmp_path):
    with skip_if_missing(), Cluster(tmp_path, postgres, redis_server.url, ["web"], WEB_CONCURRENCY=1) as site:
        for kind in (Caddy, Nginx):
            with kind(tmp_path, site.ports[0]) as proxy:
                assert sign_up(proxy, kind.__name__) == 302
    assert User.objects.count() == 2


def test_gunicorn_keeps_an_idle_connection_longer_than_caddy_does():
    """Otherwise it may close one just as Caddy sends a POST down it, which Caddy cannot send again."""
    assert gunicorn.keepalive > CADDY_IDLE_SECONDS
