"""The form that moves a game in. It is the one that opens a game, less what the past decides."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.datastructures import MultiValueDict
from msgspec.structs import replace

from games.core.errors import Refused
from games.core.uploads import text_of
from games.engine.errors import Faults
from games.engine.json_file import SIZE_LIMIT
from games.engine.registry import GAMES
from games.imports import actions
from games.imports.past import Past, check_past
from games.imports.sources import Source, names_in, read_source
from games.lobby.forms import OpenForm
from games.models import Game
from nomicweb.players.models import User


class ImportForm(OpenForm):
    text = forms.CharField(
        label="Paste it here",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label="Or choose a file", required=False, help_text=f"Up to {SIZE_LIMIT >> 20} MB."
    )
    players = forms.CharField(
        required=False,
        help_text="In the order of play, with commas. Leave it empty if the position names them all.",
    )
    teams = forms.CharField(required=False, help_text="Such as “Red: Ann, Cy; Blue: Bob, Di”.")

    def __init__(self, kind: str, gm: User, data: Any = None, files: Any = None) -> None:
        super().__init__(kind, gm, data.copy() if data is not None else None)
        self.files, self.reads_tables = files or MultiValueDict(), bool(GAMES.declarations[kind].spreadsheet)
        self.fields["title"].required = False
        self.fields["title"].help_text += " A record may have its own."
        for name in list(self.fields):
            if name in ("size", "by_invitation", "start_when_full") or name.startswith("team_"):
                del self.fields[name]
        if self.info.teams == "never":
            del self.fields["teams"]

    @property
    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        (_, game), *rest = super().sections
        own = [self[name] for name in ("players", "teams") if name in self.fields]
        return [
            ("The game so far", [self["text"], self["file"], game[0]]),
            ("Players and options, for a position", [*own, *game[1:]]),
            *rest,
        ]

    def clean_teams(self) -> dict[str, list[str]]:
        parts = [part.partition(":") for part in self.cleaned_data["teams"].split(";") if part.strip()]
        if not all(colon for _, colon, _ in parts):
            raise ValidationError(
                "Give each team as a colour, a colon and its players, with “;” between teams."
            )
        return {colour.strip(): names_in(names) for colour, _, names in parts}

    def full_clean(self) -> None:
        """A file goes into the box, since a browser forgets its choice of file with each new page."""
        fault = ""
        if upload := self.files.get("file"):
            try:
                self.data["text"] = text_of(upload.read(SIZE_LIMIT + 1), SIZE_LIMIT)  # type: ignore[index]
            except Refused as refusal:
                fault = str(refusal)
        super().full_clean()
        if fault:
            self.add_error("file", fault)

    def read(self) -> tuple[Game, Past, list[str]]:
        """The unsaved game, its past, and notes on the reading. Raises Faults or Refused."""
        typed, draft = self.cleaned_data, self.draft()
        options = draft.options | ({"teams": typed["teams"]} if typed.get("teams") else {})
        source = read_source(typed["text"], self.info.slug, options, names_in(typed["players"]))
        if draft.network and not source.is_record:
            source = source._replace(record=replace(source.record, network=draft.network.for_record()))
        past = check_past(source.record)
        self._check_agreement(source, past, options)
        actions.fit_draft(draft, past)
        return draft, past, source.notes

    def _check_agreement(self, source: Source, past: Past, options: dict[str, Any]) -> None:
        """A choice on the form must not be overruled by a record without a word."""
        overruled = [
            f"The record has its own “{option.label}”. Leave that field as it was, or import the position."
            for option in self.info.options
            if source.is_record
            and f"option_{option.key}" in self.changed_data
            and past.rules.table.options.get(option.key) != options[option.key]
        ]
        named, typed = names_in(self.cleaned_data["players"]), self.cleaned_data.get("teams")
        if (named and named != list(past.record.players)) or (typed and source.is_record):
            overruled.append("A record or a table names its own players and teams. Leave those fields empty.")
        if overruled:
            raise Faults(overruled)
