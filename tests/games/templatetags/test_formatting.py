from datetime import UTC, datetime

import pytest
from django.template import Context, Template
from django.utils import timezone


def deadline(moment):
    return Template("{% load formatting %}{% deadline moment %}").render(Context({"moment": moment}))


@pytest.mark.parametrize(
    ("zone", "month", "shown"),
    [
        ("Europe/London", 1, "Fri 15 Jan 2027, 18:00 GMT"),
        ("Europe/London", 7, "Thu 15 Jul 2027, 19:00 BST"),
        ("Pacific/Auckland", 1, "Sat 16 Jan 2027, 07:00 NZDT"),
        ("Asia/Dubai", 1, "Fri 15 Jan 2027, 22:00 UTC+04"),
    ],
)
def test_a_deadline_is_shown_in_the_readers_zone_and_names_it(zone, month, shown):
    moment = datetime(2027, month, 15, 18, tzinfo=UTC)
    with timezone.override(zone):
        html = deadline(moment)
    assert f">{shown}</time>" in html
    assert f'datetime="{moment.isoformat()}"' in html


def test_no_deadline_shows_nothing():
    assert deadline(None) == ""


def test_only_this_sites_order_pages_become_links(settings):
    settings.SITE_URL = "https://post.example"
    text = "<b>https://post.example/games/7/orders/ https://other.example/games/7/orders/"
    assert Template("{% load formatting %}{{ text|order_links }}").render(Context({"text": text})) == (
        '&lt;b&gt;<a href="/games/7/orders/">https://post.example/games/7/orders/</a> '
        "https://other.example/games/7/orders/"
    )
