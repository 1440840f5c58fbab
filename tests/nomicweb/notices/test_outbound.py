"""Which addresses may be called. Only the stand-in is ever looked up or called here."""

import pytest

from nomicweb.notices import outbound
from nomicweb.notices.outbound import NotAllowed, check_address

KNOWN = ["chat.example", "*.push.example"]


@pytest.mark.parametrize(
    "address", ["https://chat.example/a", "HTTPS://Chat.Example:443/", "https://a.push.example"]
)
def test_a_known_host_is_allowed(address):
    assert check_address(address, KNOWN) is None


@pytest.mark.parametrize(
    "address",
    [
        "http://chat.example/",
        "https://chat.example:8443/",
        "https://chat.example.other.example/",
        "https://chat.example@other.example/",
        "https://other.example\\@chat.example/",
        "https://other.example/#.push.example",
        "https://[",
        "https://a..push.example",
        f"https://{'a' * 64}.push.example",
        "file:///chat.example",
        "",
    ],
)
def test_anything_else_is_not(address):
    with pytest.raises(NotAllowed):
        check_address(address, KNOWN)


def test_the_owner_can_allow_another_host(settings):
    settings.OUTBOUND_HOSTS = ["other.example"]
    assert check_address("https://other.example/", KNOWN) is None


def test_an_allowed_name_that_leads_to_a_private_address_is_not_called(settings, monkeypatch):
    settings.OUTBOUND_HOSTS = ["localhost"]
    monkeypatch.setattr(outbound.Session, "get_adapter", lambda *_: pytest.fail("It was called."))
    outcome = outbound.attempt(lambda: outbound.Session(KNOWN).post("https://localhost/"))
    assert outcome.is_hopeless and "private address" in outcome.words
