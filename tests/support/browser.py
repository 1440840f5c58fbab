"""Fixtures for Chromium. tests/conftest.py describes them."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.support.servers import find_program
from tests.support.site import skip_if_missing

MAC_NAMES = ["Chromium", "Google Chrome"]
# The headless shell comes first because it is the quickest.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", *MAC_NAMES]
MAC_FOLDERS = [f"/Applications/{name}.app/Contents/MacOS" for name in MAC_NAMES]
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Playwright's routing could refuse other hosts too, but it turns the cache off and holds up every request.
LOCAL_ONLY = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]


def find_chromium():
    return find_program(NAMES, "chromium", MAC_FOLDERS)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    with skip_if_missing():
        program = find_chromium()
    expect.set_options(timeout=20_000)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=program, args=QUIET + LOCAL_ONLY)
        yield chromium
        chromium.close()


def _is_local(url):
    return urlsplit(url).hostname in (None, "localhost", "127.0.0.1")


def _is_refusal(message):
    """Chromium logs a 4xx answer to the page itself as an error, though a refused form is meant."""
    return "status of 4" in message.text and message.location["url"] == message.page.url.partition("#")[0]


def _watch(context, problems):
    def note_console(message):
        if message.type == "error" and not _is_refusal(message):
            problems.append(f"{message.text} ({message.location['url']})")

    def note_failure(request):
        if not _is_local(request.url):
            problems.append(f"Request to another host: {request.url}")

    context.on("console", note_console)
    context.on("weberror", lambda error: problems.append(f"Uncaught: {error.error}"))
    context.on("requestfailed", note_failure)


@pytest.fixture
def browser_problems():
    return []


@pytest.fixture
def new_page(browser, browser_problems, request):
    if "site" in request.fixturenames:
        defaults = {"base_url": request.getfixturevalue("site").url}
    elif "live_server" in request.fixturenames:
        defaults = {"base_url": request.getfixturevalue("live_server").url}
    else:
        defaults = {}
    with ExitStack() as contexts:

        def open_page(**options):
            context = contexts.enter_context(browser.new_context(locale="en-GB", **defaults | options))
            _watch(context, browser_problems)
            return context.new_page()

        yield open_page
    assert not browser_problems, "\n".join(browser_problems)


@pytest.fixture
def page(new_page):
    return new_page()
