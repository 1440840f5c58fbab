"""Chromium, for the sections that time real pages."""

from contextlib import contextmanager
from unittest import mock

from django.db import connections
from playwright.sync_api import sync_playwright

from tests.support.browser import QUIET, find_chromium


@contextmanager
def chromium():
    # Playwright keeps an event loop in this thread, which Django would take for async code.
    with mock.patch.dict("os.environ", DJANGO_ALLOW_ASYNC_UNSAFE="true"), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield browser
        browser.close()
        connections.close_all()
        # The event loop may have its own, which would outlive this database.
        for connection in connections.all(initialized_only=True):
            del connections[connection.alias]


def slow_down(page, latency_ms, bits_a_second=None):
    rate = bits_a_second / 8 if bits_a_second else -1
    conditions = {
        "offline": False,
        "latency": latency_ms,
        "downloadThroughput": rate,
        "uploadThroughput": rate,
    }
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", conditions)
