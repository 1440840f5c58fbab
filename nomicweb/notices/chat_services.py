"""How each chat service takes a message. Whatever players wrote in it must stay plain text."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote

from requests import Request

from nomicweb.notices.models import ChatHook

LONGEST_TEXT = 900
"""Escaping can double it, and Discord takes 2,000 characters."""


class Service(NamedTuple):
    hosts: tuple[str, ...]
    request: Callable[[ChatHook, str, str], Request]
    """From the hook, the text, and a name for this message that is the same on every try."""
    needs: tuple[str, ...] = ("address",)
    usual_address: str = ""


def request_for(hook: ChatHook, text: str, name: str) -> Request:
    """A zero-width space after each @ makes @everyone, @room and their like mere words."""
    return SERVICES[hook.service].request(hook, text.replace("@", "@\N{ZERO WIDTH SPACE}"), name)


def _discord(hook: ChatHook, text: str, name: str) -> Request:
    plain = re.sub(r"[\\*_~`|<>\[\]#]", r"\\\g<0>", text)[:2000]
    no_previews = 4
    body = {"content": plain, "allowed_mentions": {"parse": []}, "flags": no_previews}
    return Request("POST", hook.address, json=body)


def _slack(hook: ChatHook, text: str, name: str) -> Request:
    body = {"text": html.escape(text, quote=False), "mrkdwn": False, "unfurl_links": False}
    return Request("POST", hook.address, json=body)


def _telegram(hook: ChatHook, text: str, name: str) -> Request:
    address = f"{hook.address.rstrip('/')}/bot{quote(hook.token, safe=':')}/sendMessage"
    body = {"chat_id": hook.room, "text": text, "link_preview_options": {"is_disabled": True}}
    return Request("POST", address, json=body)


def _matrix(hook: ChatHook, text: str, name: str) -> Request:
    room = f"{hook.address.rstrip('/')}/_matrix/client/v3/rooms/{quote(hook.room, safe='')}"
    body = {"msgtype": "m.notice", "body": text, "m.mentions": {}}
    return Request("PUT", f"{room}/send/m.room.message/{name}", _bearer(hook), json=body)


def _ntfy(hook: ChatHook, text: str, name: str) -> Request:
    return Request("POST", hook.address, _bearer(hook), data=text.encode())


def _bearer(hook: ChatHook) -> dict[str, str]:
    return {"Authorization": f"Bearer {hook.token}"} if hook.token else {}


SERVICES: dict[str, Service] = {
    ChatHook.Service.DISCORD: Service(("discord.com", "*.discord.com", "discordapp.com"), _discord),
    ChatHook.Service.SLACK: Service(("hooks.slack.com",), _slack),
    ChatHook.Service.TELEGRAM: Service(
        ("api.telegram.org",), _telegram, ("room", "token"), "https://api.telegram.org"
    ),
    ChatHook.Service.MATRIX: Service(
        ("matrix.org", "matrix-client.matrix.org"), _matrix, ("room", "token"), "https://matrix.org"
    ),
    ChatHook.Service.NTFY: Service(("ntfy.sh",), _ntfy),
}
