from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from nomicweb.players.models import User


def test_other_threads_see_what_a_postgres_test_commits(admin_user, postgres):
    def count():
        try:
            return connection.vendor, User.objects.count()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert pool.submit(count).result() == ("postgresql", 1)


def test_the_site_and_the_test_share_a_database(site, page):
    site.sign_in(page, User.objects.create_superuser("ada"))
    page.goto("/account/")
    assert "ada" in page.locator("main").text_content()


def test_a_page_notes_console_errors(page, browser_problems):
    page.set_content("<script>console.error('oops')</script>")
    page.wait_for_timeout(50)
    assert "oops" in browser_problems.pop()


def test_a_page_reaches_no_other_host(page, browser_problems, stand_in):
    """Chromium would otherwise take any name under "localhost" to the stand-in."""
    address = stand_in.url.replace("127.0.0.1", "other.localhost") + "/"
    with page.expect_event("requestfailed"), page.expect_console_message():
        page.evaluate("address => { fetch(address, {method: 'POST', body: 'x'}).catch(() => {}) }", address)
    assert f"Request to another host: {address}" in browser_problems and not stand_in.calls
    browser_problems.clear()
