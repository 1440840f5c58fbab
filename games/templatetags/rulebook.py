"""Marks on a rules page that say where the rule before them comes from."""

from django import template
from django.utils.html import format_html

register = template.Library()

MARKS = {"published": ("blue", "Published"), "archive": ("green", "Archive"), "house": ("yellow", "House")}


@register.simple_tag
def source(kind: str, rule: str = "") -> str:
    """`kind` is "published", with the rule's number, or "archive" or "house"."""
    colour, word = MARKS[kind]
    return format_html('<span class="tag source {}">{}</span>', colour, f"{word} {rule}".strip())
