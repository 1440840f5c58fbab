"""The subsets of Markdown: one for press, notes and statements, and a larger one for a GM's documents."""

from functools import lru_cache

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# Headings, images, tables and raw HTML stay as typed. Line breaks are kept, since press is often verse.
_RULES = [
    "emphasis",
    "strikethrough",
    "backticks",
    "link",
    "autolink",
    "blockquote",
    "list",
    "newline",
    "escape",
]
_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(_RULES)
_DOCUMENT = MarkdownIt("zero", {"breaks": True}).enable([*_RULES, "heading", "table", "fence", "hr"])
_CLEANER = nh3.Cleaner(
    tags={"p", "br", "em", "strong", "s", "code", "a", "blockquote", "ul", "ol", "li"}
    | {"h3", "h4", "hr", "pre", "table", "thead", "tbody", "tr", "th", "td"},
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow ugc noopener noreferrer",
)


def render(text: str) -> SafeString:
    """HTML that is safe in any page or feed, whatever the text holds."""
    return mark_safe(_CLEANER.clean(_MARKDOWN.render(text)))


@lru_cache(maxsize=256)
def render_document(text: str) -> SafeString:
    """As `render`, with headings, tables, rules and fenced blocks. Its headings go beneath the page's own."""
    tokens = _DOCUMENT.parse(text)
    headings = [token for token in tokens if token.type.startswith("heading_")]
    top = min((token.tag for token in headings), default="")
    for token in headings:
        token.tag = "h3" if token.tag == top else "h4"
    return mark_safe(_CLEANER.clean(_DOCUMENT.renderer.render(tokens, _DOCUMENT.options, {})))
