"""Using the admin as a browser would: fetch a page, fill in its form, and send it."""

from html.parser import HTMLParser

from django.test import Client

from tests.support import cast
from tests.support.pages import words


class _Fields(HTMLParser):
    """What the forms that post would send as they stand, and the value of each choice by its label."""

    def __init__(self, page):
        super().__init__()
        self.values, self.buttons, self.choices = {}, {}, {}
        self.posting, self.inputs, self.select, self.reading = False, {}, None, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form":
            self.posting = attrs.get("method") == "post"
        elif tag == "button" and name:
            self.buttons[name] = value
        elif not self.posting:
            return
        elif tag == "input":
            self.inputs[attrs.get("id")] = (name, value)
            if attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs:
                self.values.setdefault(name, []).append(value or ("on" * (attrs.get("type") == "checkbox")))
        elif tag == "select":
            self.select = name
        elif tag == "option":
            self.reading = (self.select, value)
            if "selected" in attrs or self.select not in self.values:
                self.values[self.select] = [value]
        elif tag == "label":
            self.reading = self.inputs.get(attrs.get("for"))
        elif tag == "textarea":
            self.reading = (name, None)

    def handle_data(self, data):
        if self.reading and data.strip():
            name, value = self.reading
            if value is None:
                self.values[name] = [data.removeprefix("\n")]
            else:
                self.choices.setdefault(name, {})[data.strip()] = value

    def handle_endtag(self, tag):
        self.reading = None


class Tab:
    """One open page."""

    def __init__(self, client, response):
        self.client, self.response, self.text = client, response, words(response)
        fields = _Fields(response.text)
        self.values, self.buttons, self.choices = fields.values, fields.buttons, fields.choices

    def send(self, **typed):
        """Post the form. A choice may be given by the start of its label, and None unticks a box."""
        data = dict(self.values)
        for name, value in typed.items():
            labelled = self.choices.get(name, {}).items()
            data[name] = next((v for label, v in labelled if value and label.startswith(str(value))), value)
        data = {name: value for name, value in data.items() if value is not None}
        return Tab(
            self.client, self.client.post(self.response.wsgi_request.get_full_path(), data, follow=True)
        )


class Admin:
    def __init__(self, user=None):
        self.client = Client()
        self.client.force_login(user or cast.gm())

    def open(self, address="/admin/"):
        return Tab(self.client, self.client.get(address, follow=True))

    def page(self, game, slug="change", query=""):
        return self.open(address(game, slug) + query)

    def do(self, game, slug, /, **typed):
        return self.page(game, slug).send(**typed)


def address(game, slug="change"):
    return f"/admin/games/game/{game.pk}/{slug}/"
