"""Web Push: a player's devices, and sending to them."""

import json
from base64 import urlsafe_b64decode
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django.utils.text import Truncator
from urllib3.util import parse_url

from nomicweb.notices import outbound, presence
from nomicweb.notices.models import Device, Notice, Push
from nomicweb.players.models import User

if TYPE_CHECKING:
    from py_vapid import Vapid

SERVICES = (
    "fcm.googleapis.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
MOST_DEVICES = 10
BATCH = 64
RETRY = timedelta(seconds=30)
LIFETIME = timedelta(days=1)
LIVE_LIFETIME = timedelta(minutes=10)


def public_key() -> str:
    from nomicweb.notices.push_keys import public_point

    return urlsafe_base64_encode(public_point())


def subscribe(user: User, endpoint: str, p256dh: str, auth: str) -> Device:
    """Raises ValueError with the reason. A device belongs to whoever last subscribed on it."""
    from nomicweb.notices.push_keys import check_point

    outbound.check_address(endpoint, SERVICES)
    try:
        point = urlsafe_b64decode(p256dh + "==")
        check_point(point)
    except ValueError:
        raise ValueError("The browser’s key is not a P-256 point.") from None
    if len(secret := urlsafe_b64decode(auth + "==")) != 16:
        raise ValueError("The browser’s secret is of the wrong length.")
    Device.objects.filter(endpoint=endpoint).exclude(user=user).delete()
    # Stored as they were read: a key that pywebpush could not decode would stop everyone's pushes.
    keys = {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}
    device, _ = user.devices.update_or_create(endpoint=endpoint, defaults=keys)
    user.devices.filter(
        pk__in=list(user.devices.order_by("-pk").values_list("pk", flat=True)[MOST_DEVICES:])
    ).delete()
    return device


def deliver_due() -> None:
    now = timezone.now()
    due = Push.objects.exclude(due_at__gt=now, due_at__lte=now + 2 * RETRY)
    pushes = _sift(list(due.select_related("device__user", "notice").order_by("pk")[:BATCH]))
    if not pushes:
        return
    from nomicweb.notices.push_keys import site_key

    # Claimed by putting them off, so that a worker that dies leaves them for the next.
    _rows(pushes).update(due_at=timezone.now() + RETRY)
    outcomes = outbound.side_by_side(
        partial(_send, site_key()), [(push, _payload(push.notice)) for push in pushes]
    )
    results = list(zip(pushes, outcomes, strict=True))
    _rows([push for push, outcome in results if outcome.worked]).delete()
    Device.objects.filter(
        pk__in=[push.device_id for push, outcome in results if outcome.is_hopeless]
    ).delete()


def _sift(pushes: list[Push]) -> list[Push]:
    """Drop those that are no longer news, put off those that may prove not to be, and give the rest."""
    stale = [push for push in pushes if not push.device.user.is_active or _is_stale(push.notice)]
    put_off = [push for push in pushes if push not in stale and presence.is_about_to_see(push.notice)]
    _rows(stale).delete()
    _rows(put_off).update(due_at=timezone.now() + presence.LOOK_AGAIN)
    return [push for push in pushes if push not in stale and push not in put_off]


def _is_stale(notice: Notice) -> bool:
    is_old = timezone.now() - notice.created_at > _lifetime(notice)
    return is_old or notice.read_at is not None or presence.has_seen(notice)


def _lifetime(notice: Notice) -> timedelta:
    return LIVE_LIFETIME if notice.is_live else LIFETIME


def _payload(notice: Notice) -> str:
    """Well within the 4 kB that a push may have. A later one with the same tag replaces it on the screen."""
    text = notice.body or notice.postscript or notice.text
    shown = {"title": Truncator(notice.subject).chars(150), "body": Truncator(text[:600]).chars(300)}
    tag = f"{notice.topic} {notice.kind}"
    return json.dumps(shown | {"path": notice.path or "/inbox/", "tag": tag}, ensure_ascii=False)


def _send(key: "Vapid", parcel: tuple[Push, str]) -> outbound.Outcome:
    from pywebpush import WebPusher  # It brings aiohttp, which a site with no devices need not load.

    push, payload = parcel
    device, url = push.device, parse_url(push.device.endpoint)
    # The claim is who to ask about our pushes. Apple refuses "localhost", but then so would a phone.
    claims = {"sub": f"https://{parse_url(settings.SITE_URL).host}", "aud": f"{url.scheme}://{url.netloc}"}
    signed = key.sign(claims | {"exp": int(timezone.now().timestamp()) + 3600})
    subscription = {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
    with outbound.Session(SERVICES) as session:
        pusher = WebPusher(subscription, requests_session=session)
        seconds = int(_lifetime(push.notice).total_seconds())
        return outbound.attempt(lambda: pusher.send(payload, signed | {"Urgency": "high"}, ttl=seconds))


def _rows(pushes: list[Push]) -> QuerySet[Push]:
    return Push.objects.filter(pk__in=[push.pk for push in pushes])
