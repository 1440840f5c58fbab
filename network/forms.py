"""The owner's forms for importing a network."""

from collections import Counter
from typing import Any

import msgspec
from django import forms

from network import drafts
from network.graph.checks import LONGEST_NAME, MOST_ROWS
from network.graph.encoding import DEFAULT_ENCODING
from network.importing.building import Choices
from network.importing.gtfs import FeedRoute
from network.importing.gtfs.feed import MOST_BYTES
from network.models import Draft

MOST_LISTED = 200
"""A mode with more routes than this is offered only as a whole."""


class ChoicesForm(forms.Form):
    name = forms.CharField(required=False, max_length=LONGEST_NAME, help_text="For a feed or a plain list.")
    goal = forms.CharField(
        required=False, max_length=200, help_text="The station to race to. If empty, one near the centre."
    )
    encoding = forms.CharField(
        required=False,
        max_length=40,
        help_text=f"For files that are not UTF-8, such as windows-1250. If empty, {DEFAULT_ENCODING}.",
    )

    def choices(self) -> Choices:
        typed = self.cleaned_data
        return Choices(typed["name"], typed["goal"], typed.get("routes", []), typed["encoding"])


class ImportForm(ChoicesForm):
    archive = forms.FileField(
        label="Zip or CSV file",
        help_text=f"At most {MOST_ROWS['stations']:,} stations. A feed may be up to {MOST_BYTES >> 20} MB.",
        widget=forms.FileInput(
            {"accept": ".zip,.csv,.tsv", "data-piece": drafts.PIECE_BYTES, "data-most": MOST_BYTES}
        ),
    )
    field_order = ["archive"]


class PieceForm(forms.Form):
    archive = forms.FileField()
    number = forms.IntegerField(min_value=1, max_value=drafts.MOST_PIECES - 1)


class DraftForm(ChoicesForm):
    def __init__(self, draft: Draft, data: Any) -> None:
        super().__init__(data, initial=draft.choices)
        routes = msgspec.convert(draft.feed_routes, list[FeedRoute])
        if modes := Counter(route.mode for route in routes):
            choices = [(mode, f"Every {mode} route ({count:,})") for mode, count in modes.items()]
            choices += [
                (each.id, f"{each} ({each.mode})") for each in routes if modes[each.mode] <= MOST_LISTED
            ]
            self.fields["routes"] = forms.MultipleChoiceField(
                choices=choices,
                required=False,
                widget=forms.CheckboxSelectMultiple,
                help_text="With none ticked: the metro and rail routes, or else the trams.",
            )
