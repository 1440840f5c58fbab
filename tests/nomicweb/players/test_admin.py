import pytest

ACCOUNTS = "/admin/players/user/"


def test_the_owner_makes_a_gm_in_one_step_and_unmakes_one(admin_client, client, alice):
    client.force_login(alice)
    assert client.get("/admin/", follow=True).status_code == 403
    admin_client.post(ACCOUNTS, {"action": "make_gm", "_selected_action": alice.pk})
    assert client.get("/admin/").status_code == 200
    admin_client.post(f"{ACCOUNTS}{alice.pk}/change/", {"is_active": "on"})
    assert client.get("/admin/", follow=True).status_code == 403


@pytest.mark.parametrize("page", ["", "add/", "{}/change/", "{}/password/", "{}/history/"])
def test_a_gm_cannot_browse_accounts_or_mail(client, alice, admin_user, page):
    alice.is_gm = True
    alice.save()
    client.force_login(alice)
    assert client.get(ACCOUNTS + page.format(admin_user.pk)).status_code == 403
    assert client.get("/admin/notices/notice/").status_code == 403


def test_the_owner_cannot_learn_a_calendar_key(admin_client, alice):
    page = admin_client.get(f"{ACCOUNTS}{alice.pk}/change/").text
    assert alice.email in page and alice.calendar_key not in page
    assert admin_client.get(ACCOUNTS, {"calendar_key__startswith": "a"}).status_code == 400


def test_the_owner_can_add_an_account(admin_client, django_user_model):
    password = {"password1": "tufnell-park", "password2": "tufnell-park", "usable_password": "true"}
    admin_client.post(f"{ACCOUNTS}add/", {"username": "bob", **password})
    assert django_user_model.objects.get(username="bob").check_password("tufnell-park")
