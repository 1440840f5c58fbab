import gzip

import pytest

from tests.support import cast

pytestmark = pytest.mark.django_db


def order_page(client, site, mode, user=""):
    game = cast.running()
    client.force_login(cast.account("Ann"))
    headers = {
        "Accept-Encoding": "gzip",
        "Sec-Fetch-Site": site,
        "Sec-Fetch-Mode": mode,
        "Sec-Fetch-User": user,
    }
    return client.get(f"/games/{game.pk}/orders/", headers=headers)


@pytest.mark.parametrize(
    "asked", [("none", "navigate"), ("same-origin", "navigate"), ("cross-site", "navigate", "?1")]
)
def test_a_page_that_its_reader_asks_for_is_compressed(client, asked):
    assert b"Orders for Test game" in gzip.decompress(order_page(client, *asked).content)


@pytest.mark.parametrize("asked", [("same-origin", "cors"), ("cross-site", "navigate"), ("", "")])
def test_a_page_that_a_rival_could_have_fetched_again_and_again_is_not(client, asked):
    page = order_page(client, *asked)
    assert b"Orders for Test game" in page.content
    assert {"private", "no-transform"} <= set(page["Cache-Control"].split(", "))


def test_a_strangers_page_is_compressed_and_still_answers_not_modified(client):
    address, headers = f"/games/{cast.running().pk}/turns/0/", {"Accept-Encoding": "gzip"}
    page = client.get(address, headers=headers)
    assert page["Content-Encoding"] == "gzip"
    assert client.get(address, headers=headers | {"If-None-Match": page["ETag"]}).status_code == 304
