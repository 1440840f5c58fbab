import json
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode
from py_vapid import Vapid

from nomicweb.notices import outbox, presence, push
from nomicweb.notices.models import Device, Notice, Push
from tests.support.stand_in import HANG, Phone


def tell(user, kind="your_turn", **fields):
    outbox.send([Notice(user=user, kind=kind, subject="Our game: your turn", topic="game:1", **fields)])
    push.deliver_due()


def subscribed(client, user, endpoint):
    client.force_login(user)
    phone = Phone(endpoint)
    assert client.post("/inbox/device/", phone.subscription).json()["on"]
    return phone


def test_a_push_is_encrypted_for_the_phone_and_signed_with_the_key_that_it_was_given(client, alice, stand_in):
    phone = subscribed(client, alice, f"{stand_in.url}/phone")
    tell(alice, body="Zoë moved to Oval. " * 500, path="/games/1/orders/")
    (call,) = stand_in.calls
    shown = phone.read(call)
    assert (shown["title"], shown["path"]) == ("Our game: your turn", "/games/1/orders/")
    assert shown["body"].startswith("Zoë moved") and b"Oval" not in call.body and len(call.body) < 4096
    key = client.get("/inbox/device/").json()["key"]
    token, signer = call.headers["Authorization"].removeprefix("vapid t=").split(",k=")
    assert signer == key and Vapid.verify(call.headers["Authorization"])
    assert json.loads(urlsafe_base64_decode(token.split(".")[1]))["aud"] == stand_in.url
    assert ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
    assert not Push.objects.exists()


def test_each_kind_of_notice_goes_by_the_channels_chosen_for_it(client, alice, stand_in):
    subscribed(client, alice, f"{stand_in.url}/phone")
    client.post("/account/", {"time_zone": "UTC", "mail": ["report"], "push": ["message"]})
    for kind in ("report", "message", "your_turn", "account"):
        tell(alice, kind)
    assert len(stand_in.calls) == 1


@pytest.mark.parametrize("status", [500, 429, HANG])
def test_a_service_that_fails_or_hangs_is_tried_again_and_holds_up_no_other(
    client, alice, stand_in, time_machine, status
):
    stand_in.statuses["/bad"] = status
    for path in ("/bad", "/good"):
        subscribed(client, alice, stand_in.url + path)
    tell(alice)
    push.deliver_due()
    assert sorted(call.path for call in stand_in.calls) == ["/bad", "/good"]
    stand_in.statuses.clear()
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    push.deliver_due()
    assert stand_in.calls[2].path == "/bad" and not Push.objects.exists()


@pytest.mark.parametrize("status", [404, 410, 307])
def test_a_device_that_is_gone_is_forgotten_and_no_redirect_is_followed(client, alice, stand_in, status):
    subscribed(client, alice, f"{stand_in.url}/phone")
    stand_in.statuses["/phone"] = status
    tell(alice)
    assert len(stand_in.calls) == 1 and not Device.objects.exists()


def test_nothing_is_pushed_that_the_page_has_shown(client, alice, stand_in):
    subscribed(client, alice, f"{stand_in.url}/phone")
    presence.note(alice.pk, "game:1", 10**9, shows_messages=True)
    tell(alice)
    assert not stand_in.calls and not Push.objects.exists()


def test_signing_out_stops_that_devices_pushes(client, alice, stand_in):
    subscribed(client, alice, f"{stand_in.url}/phone")
    client.post("/accounts/logout/")
    assert not Device.objects.exists()


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"p256dh": "AAAA"}, "key"), ({"auth": "AAAA"}, "length"), ({"auth": ""}, "incomplete")],
)
def test_a_bad_subscription_is_refused(client, alice, stand_in, change, reason):
    client.force_login(alice)
    answer = client.post("/inbox/device/", Phone(stand_in.url).subscription | change)
    assert reason in answer.json()["refusal"] and not Device.objects.exists()


def test_a_key_with_stray_characters_is_pushed_to_as_it_was_read(client, alice, stand_in):
    client.force_login(alice)
    phone = Phone(stand_in.url)
    client.post("/inbox/device/", phone.subscription | {"auth": phone.subscription["auth"] + ".."})
    tell(alice)
    assert phone.read(stand_in.calls[0])["title"] == "Our game: your turn"


def test_an_endpoint_at_a_host_that_is_not_allowed_is_refused(client, alice, stand_in, settings):
    settings.OUTBOUND_HOSTS = []
    client.force_login(alice)
    assert client.post("/inbox/device/", Phone(stand_in.url).subscription).status_code == 400


def test_the_manifest_has_what_a_phone_needs_to_install_the_site(client, db):
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["display"] == "standalone" and 'rel="manifest"' in client.get("/").text
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert {client.get(icon["src"]).status_code for icon in manifest["icons"]} == {200}
