"""`{% module "path.js" %}`: a script, with all that it imports asked for at once and not level by level."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

IMPORT = re.compile(r'^import [^;]*"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
@cache
def module(name: str) -> SafeString:
    script = format_html('<script type="module" src="{}"></script>', static(name))
    imports = [[static(each)] for each in _imported_by(name)]
    return script + format_html_join("", '\n<link rel="modulepreload" href="{}">', imports)


def _imported_by(name: str) -> list[str]:
    found = [name]
    for each in found:
        for relative in IMPORT.findall(Path(str(finders.find(each))).read_text("utf-8")):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(each), relative))
            if path not in found:
                found.append(path)
    return found[1:]
