from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.markup import render


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (
            "*Well* **now** ~~then~~ `Buns`",
            "<em>Well</em> <strong>now</strong> <s>then</s> <code>Buns</code>",
        ),
        ("roses\r\nviolets", "roses<br>\nviolets"),
        ("> said he", "<blockquote>\n<p>said he</p>"),
        ("1997. A good year", '<ol start="1997">'),
        ("[rules](https://example.org)", 'href="https://example.org" rel="nofollow ugc noopener noreferrer"'),
        ("<b>bold</b> & co", "&lt;b&gt;bold&lt;/b&gt; &amp; co"),
        ("# Not a heading", "<p># Not a heading</p>"),
        ("    indented", "<p>indented</p>"),
    ],
)
def test_press_is_set_as_written(text, html):
    assert html in render(text)


@pytest.mark.parametrize("address", ["javascript:alert(1)", "data:image/png;base64,AA", "ftp://example.org"])
def test_only_web_and_mail_addresses_become_links(address):
    assert "href" not in render(f"[here]({address}) <{address}>")


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names = set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.names |= {tag, *dict(attrs)}


PIECES = ["<script>", "<img src=x onerror=y>", "![a](/b)", "[a](", ")", '"', "*", "`", "\n", "> ", "- ", "\0"]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_no_text_yields_an_image_a_script_or_a_handler(pieces):
    allowed = {"p", "br", "em", "strong", "code", "a", "blockquote", "ul", "li", "href", "rel"}
    assert Markup(render("".join(pieces))).names <= allowed
