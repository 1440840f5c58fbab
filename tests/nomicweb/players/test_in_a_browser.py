import pytest
from playwright.sync_api import expect

from nomicweb.players.models import User
from tests.support.mail import text_of


@pytest.fixture
def site_environment(smtp):
    return {"EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}"}


def test_a_newcomer_is_offered_their_zone_and_can_reset_their_password_by_mail(site, smtp, new_page):
    # Chromium reports this zone by its old name, Asia/Calcutta.
    page = new_page(timezone_id="Asia/Kolkata")
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("bob")
    page.get_by_label("E-mail address").fill("bob@example.org")
    for field in page.locator("[type=password]").all():
        field.fill("tufnell-park")
    page.get_by_role("button", name="Sign up").click()
    expect(page).to_have_url(f"{site.url}/me/")
    assert User.objects.get(username="bob").time_zone in {"Asia/Kolkata", "Asia/Calcutta"}

    page = new_page(java_script_enabled=False)
    page.goto("/accounts/password/reset/")
    page.locator("[type=email]").fill("bob@example.org")
    page.get_by_role("button", name="Send me a link").click()
    (letter,) = site.wait_until(lambda: [each for each in smtp.letters if "Reset" in each["Subject"]])
    page.goto(next(word for word in text_of(letter).split() if word.startswith("http")))
    for field in page.locator("[type=password]").all():
        field.fill("mornington-crescent")
    page.get_by_role("button", name="Change password").click()
    expect(page.get_by_role("link", name="Sign out")).to_be_visible()
    assert User.objects.get(username="bob").check_password("mornington-crescent")
