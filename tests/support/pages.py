"""Reading a response as a person would."""

import html
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext


def said(response):
    """A page's text without its markup, on one line, whatever its status."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", response.text)).split())


def words(response):
    assert response.status_code == 200
    return said(response)


def queries(client, address):
    with CaptureQueriesContext(connection) as made:
        assert client.get(address).status_code == 200
    return len(made)
