"""The editor's forms for an issue, and the owner's for the site."""

from typing import Any

from django import forms

from games.core import markup, validation
from games.core.errors import Refused, Stale
from games.core.gm.command import SeenField, text_field
from games.models import SiteSettings
from games.models.site import NAME_LIMIT, TAGLINE_LIMIT
from games.models.zine import ARTICLE_LIMIT, LETTER_LIMIT
from nomicweb.identity import DEFAULT

MARKDOWN = (
    "Markdown works: *italic*, **bold**, [a link](https://…), lists, > quotations, # headings and tables."
)
HIGHEST_NUMBER = 99_999


def long_field(label: str, limit: int, hint: str, *, rows: int, required: bool = True) -> forms.CharField:
    field = text_field(label, limit, hint=hint, required=required)
    field.widget.attrs["rows"] = rows
    return field


class IssueForm(forms.Form):
    """It names the issue and the version of a text that the editor saw, so that a stale tab harms neither."""

    day = forms.CharField(widget=forms.HiddenInput)
    seen = SeenField(required=False)

    def refuse(self, refusal: Refused) -> None:
        """Keep what was typed. A stale form is brought up to date, so that it can be sent again."""
        self.add_error(None, str(refusal))
        if isinstance(refusal, Stale):
            self.add_error(None, "Your text is below. If it still stands, send it again.")
            self.data = dict(self.data.items()) | {name: self.initial.get(name) for name in ("day", "seen")}


class ArticleForm(IssueForm):
    title = forms.CharField()
    byline = forms.CharField(
        label="By", required=False, help_text="The author’s name, if it is to be printed."
    )
    text = long_field("Text", ARTICLE_LIMIT, MARKDOWN, rows=16)


class CorrectionForm(forms.Form):
    text = text_field("Correction", LETTER_LIMIT, hint="It is dated, and set at the head of the issue.")


class SiteSettingsForm(forms.ModelForm[SiteSettings]):
    name = forms.CharField(
        label="The zine’s name", required=False, help_text="It heads every page, letter and feed."
    )
    tagline = forms.CharField(required=False)
    next_number = forms.IntegerField(
        label="Number of the next issue",
        required=False,
        min_value=1,
        max_value=HIGHEST_NUMBER,
        show_hidden_initial=True,
        help_text="Published issues keep theirs.",
    )
    about = long_field("About page", ARTICLE_LIMIT, MARKDOWN, rows=8, required=False)

    class Meta:
        model = SiteSettings
        fields = ["name", "tagline", "next_number", "about", "players_start_games", "open_games_each"]
        fields += ["clubs_allowed", "clubs_each", "club_members"]

    def clean_name(self) -> str:
        return self._tidied("name", validation.line, NAME_LIMIT) or DEFAULT.name

    def clean_tagline(self) -> str:
        return self._tidied("tagline", validation.line, TAGLINE_LIMIT)

    def clean_about(self) -> str:
        return self._tidied("about", validation.paragraphs, ARTICLE_LIMIT)

    @property
    def values(self) -> dict[str, Any]:
        typed = {name: value for name, value in self.cleaned_data.items() if name != "next_number"}
        return typed | {"about_html": markup.render_document(typed["about"])}

    @property
    def new_number(self) -> int | None:
        """None if it was left alone, since an issue may have come out while the page was open."""
        return self.cleaned_data["next_number"] if "next_number" in self.changed_data else None

    def _tidied(self, name: str, tidy: Any, limit: int) -> str:
        try:
            return str(tidy(self.cleaned_data[name], "text", limit, required=False))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
