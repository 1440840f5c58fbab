"""Replies as mail programs write them. Each quotes "Tongue", and means "Buns"."""

from base64 import b64encode

import pytest

from nomicweb.inbound.message import Message
from nomicweb.inbound.quoting import own_words
from nomicweb.notices.replies import LAST_LINE

US = "Nomicweb <orders+t-1-2-0-abcdefghijklmnop@example.org>"
OURS = f"Dear Ann,\n\nWrite only your order, such as:\n\n    Tongue\n\n-- \nNomicweb\n{LAST_LINE}"
QUOTED = "\n".join(f"> {line}" for line in OURS.splitlines())
OUTLOOK = f"From: {US}\nSent: 29 December 2026 10:00\nTo: ann@example.com\nSubject: Turn 2"

PLAIN = {
    "above": f"Buns\n\nOn Tue, 29 Dec 2026 at 10:00, {US} wrote:\n\n{QUOTED}",
    "right above": f"Buns\nOn Tue, 29 Dec 2026 at 10:00, {US} wrote:\n{QUOTED}",
    "folded": f"Buns\n\nOn Tue, Dec 29, 2026 at 10:00 AM Nomicweb <\no@example.org>\nwrote:\n\n{QUOTED}",
    "below": f"On 29/12/2026 10:00, Nomicweb wrote:\n{QUOTED}\n\nBuns\n",
    "within": "Nomicweb writes:\n\n> such as:\nBuns\n> Tongue",
    "no introduction": f"{QUOTED}\nBuns",
    "quoted introduction": f"Buns\n\n> On 29 Dec 2026, at 10:00, {US} wrote:\n>\n{QUOTED}",
    "German": f"Buns\n\nAm 29.12.26 um 10:00 schrieb Nomicweb:\n{QUOTED}",
    "French": f"Buns\n\nLe mar. 29 déc. 2026 à 10:00, {US} a\nécrit :\n\n{QUOTED}",
    "Japanese": f"Buns\n\n2026年12月29日(火) 10:00 {US}:\n\n{QUOTED}",
    "header block": f"Buns\n\n{OUTLOOK}\n\n{OURS}",
    "header block, cut short": f"Buns\n\n{OUTLOOK}\n\nTongue",
    "original message": f"Buns\n\n-----Original Message-----\n{OUTLOOK}\n\n{OURS}",
    "German header block": f"Buns\n\n*Von:* {US}\n*Gesendet:* Dienstag\n*An:* Ann\n\nTongue",
    "under a header block": f"{OUTLOOK}\n\n{OURS}\n\nBuns",
    "under a header block and marks": f"-----Original Message-----\n{OUTLOOK}\n\n{QUOTED}\n\nBuns",
    "introduced but unmarked": f"Buns\n\n    On Tuesday, 29 December 2026, {US} wrote:  \n \n Tongue",
    "pasted": f"Buns\n\n{OURS}",
    "folded quotation": f"Buns\n\n> {'Choose one of these ' * 3}now: Fingers or\nTongue\n> Then reply.",
}
HTML = {
    "Gmail": '<div dir="ltr">Buns</div><br><div class="gmail_quote"><div class="gmail_attr">On Tue:<br></div>'
    "<blockquote><p>Tongue</p></blockquote></div>",
    "Apple": "<html><head><style>p {x: Tongue}</style></head><body><b>Bu</b>ns<div><br><blockquote>"
    "On Tuesday, Nomicweb wrote:<div>Tongue</div></blockquote></div></body></html>",
    "Thunderbird, below": '<div class="moz-cite-prefix">On 29/12/2026 10:00, Nomicweb wrote:<br></div>'
    "<blockquote><p>a<blockquote>b</blockquote>Tongue</blockquote><p>Buns</p>",
    "Outlook": '<p>Buns<o:p></o:p></p><p>&nbsp;</p><hr><div id="divRplyFwdMsg"><b>From:</b> Nomicweb<br>'
    "<b>Sent:</b> Tuesday<br><b>To:</b> Ann</div><div>Tongue</div>",
    "Yahoo": '<div>Buns</div><div class="yahoo_quoted"><div>Tongue</div></div>',
    "struck out": "<s>Tongue</s> Buns",
    "bare": "Buns",
}


def words(body, content_type="text/plain", encoding="8bit"):
    head = f"Content-Type: {content_type}\r\nContent-Transfer-Encoding: {encoding}\r\n\r\n".encode()
    raw = body if isinstance(body, bytes) else body.replace("\n", "\r\n").encode()
    return own_words(Message(head + raw).body.text, "Dear Ann,")


@pytest.mark.parametrize("style", PLAIN)
def test_only_what_the_sender_wrote_is_read(style):
    assert words(PLAIN[style]) == "Buns"


@pytest.mark.parametrize("style", HTML)
def test_html_alone_reads_the_same(style):
    assert words(HTML[style], "text/html") == "Buns"


@pytest.mark.parametrize("text", [QUOTED, OURS, f"{OUTLOOK}\n\n{OURS}", f"{OUTLOOK}\n\nTongue"])
def test_a_reply_that_only_quotes_has_no_words(text):
    assert words(text) == ""


@pytest.mark.parametrize(
    "text",
    [
        "Press: Bob wrote:\nnothing at all",
        "On reflection, for turn 3:\nBuns",
        "To GM: when?\nFrom: here on, write to me at home",
    ],
)
def test_prose_that_resembles_an_introduction_is_kept(text):
    assert words(text) == text


def test_what_follows_a_quotation_as_well_as_a_reply_is_a_signature():
    assert words(f"Buns\n\n{OUTLOOK}\n\n{OURS}\n\nAcme Ltd") == "Buns\n-- \nAcme Ltd"


def test_a_list_and_a_signature_in_html_keep_their_marks():
    html = '<ol><li>Bank<li>Oval</ol><div class="gmail_signature">Ann</div>'
    assert words(html, "text/html") == "1. Bank\n2. Oval\n-- \nAnn"


def test_flowed_lines_are_joined_and_quoted_ones_stay_quoted():
    body = "Tongue + \nHandcuffs\n From me \n-- \nAnn\n> a \n> b"
    assert words(body, "text/plain; format=flowed") == "Tongue + Handcuffs\nFrom me \n-- \nAnn"
    assert words("Hand \ncuffs", "text/plain; format=Flowed; delsp=yes") == "Handcuffs"


@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [
        *((name, name, "Zoë’s") for name in ("utf-8", "windows-1252", "utf-16", "utf-7")),
        ("iso-2022-jp", "iso-2022-jp", "東京"),
        ("koi8-r", "koi8-r", "Привет"),
        ("utf-8", "utf-8-sig", "Zoë’s"),
        *((name, actual, "Zoë’s") for name in ("us-ascii", "unknown-8bit") for actual in ("utf-8", "cp1252")),
    ],
)
def test_any_charset_is_read(declared, actual, text):
    assert words(b64encode(text.encode(actual)), f"text/plain; charset={declared}", "base64") == text
