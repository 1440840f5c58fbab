"""The subset of Markdown in which press, notes and statements are written."""

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

# Headings, images, tables and raw HTML stay as typed. Line breaks are kept, since press is often verse.
_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["emphasis", "strikethrough", "backticks", "link", "autolink", "blockquote", "list", "newline", "escape"]
)
_CLEANER = nh3.Cleaner(
    tags={"p", "br", "em", "strong", "s", "code", "a", "blockquote", "ul", "ol", "li"},
    attributes={"a": {"href"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow ugc noopener noreferrer",
)


def render(text: str) -> SafeString:
    """HTML that is safe in any page or feed, whatever the text holds."""
    return mark_safe(_CLEANER.clean(_MARKDOWN.render(text)))
