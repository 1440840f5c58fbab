"""The form with which a player starts a game."""

from datetime import timedelta
from typing import Any

from django import forms

from games.engine.house import Amendable
from games.engine.registry import GAMES
from games.hosting import actions
from games.house_rules.forms import RuleList, amendable_on
from games.lobby.actions import TITLE_LIMIT
from games.lobby.forms import network_choice, option_field, strength_field, tick_field
from games.models import Club, Game
from games.schedule import WEEK
from nomicweb.players.models import User

BY_THE_CALENDAR = 0
PACES = {
    60: "Live: a minute a turn",
    180: "Live: 3 minutes a turn",
    600: "Live: 10 minutes a turn",
    3_600: "An hour a turn",
    86_400: "A day a turn",
    259_200: "3 days a turn",
    604_800: "A week a turn",
}
MAIN = ("kind", "size", "pace", "who", "name")


def _kinds() -> list[tuple[str, str]]:
    return [(slug, rules.info.title) for slug, rules in GAMES.automatic.items()]


def _sizes() -> list[tuple[int, str]]:
    return sorted({(size, str(size)) for rules in GAMES.automatic.values() for size in rules.info.sizes})


class StartForm(forms.Form):
    kind = forms.ChoiceField(label="Game", choices=_kinds)
    size = forms.TypedChoiceField(label="Players", choices=_sizes, coerce=int, initial=2)
    pace = forms.TypedChoiceField(
        choices=PACES | {BY_THE_CALENDAR: "A turn each issue"}, coerce=int, initial=180
    )
    who = forms.ChoiceField(
        label="Who may join",
        choices=[("link", "Only those I send the link to"), ("anyone", "Anyone, and anyone may watch")],
        initial="link",
    )
    name = forms.CharField(label="Your pseudonym", widget=forms.TextInput({"autocomplete": "off"}))

    title = forms.CharField(required=False, help_text=f"Up to {TITLE_LIMIT} characters.")
    computers = forms.IntegerField(
        label="Seats for computers",
        required=False,
        min_value=0,
        help_text="You can also fill empty seats later.",
    )
    strength = strength_field()
    in_teams = tick_field("Play in two teams")
    no_talk = tick_field("No table talk")
    no_letters = tick_field("No private letters")
    anonymous_press = tick_field("Allow anonymous press")

    def __init__(self, data: Any, initial: dict[str, Any], club: Club | None = None) -> None:
        self.club = club
        self.kinds = [rules.info for rules in GAMES.automatic.values()]
        for_two = next((info.slug for info in self.kinds if 2 in info.sizes), None)
        typed = initial if data is None else data
        kind = str(typed.get("kind", for_two))
        self.rules = RuleList(amendable_on(kind, typed) if kind in GAMES.automatic else Amendable(), typed)
        super().__init__(data, initial={"kind": for_two} | initial)
        self.fields["name"].required = not self.rules.is_editing
        self.fields |= network_choice()
        if club:
            del self.fields["who"]
        for info in self.kinds:
            for option in info.options:
                field = self.fields[f"{info.slug}:{option.key}"] = option_field(option)
                field.required = False

    def clean(self) -> None:
        self.house = {} if self.rules.is_editing else self.rules.house()

    @property
    def more(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in MAIN and ":" not in field.name]

    @property
    def options(self) -> list[tuple[str, str, list[forms.BoundField]]]:
        """Each game's slug and title, and the fields that only it has."""
        return [
            (info.slug, info.title, [self[f"{info.slug}:{option.key}"] for option in info.options])
            for info in self.kinds
            if info.options
        ]

    @property
    def facts(self) -> dict[str, dict[str, Any]]:
        """For start.js."""
        return {
            info.slug: {"sizes": info.sizes, "summary": info.summary, "teams": info.teams}
            for info in self.kinds
        }

    def open_game(self, user: User, key: str) -> Game:
        typed, info = self.cleaned_data, GAMES[self.cleaned_data["kind"]].info
        options = {
            option.key: typed[name]
            for option in info.options
            if (name := f"{info.slug}:{option.key}") in self.data
            and (typed[name] is not None or option.default is None)
        }
        draft = Game(
            title=typed["title"],
            kind=info.slug,
            size=typed["size"],
            options=options | {"house": self.house},
            network=typed.get("network"),
            turn_length=timedelta(seconds=typed["pace"]) or WEEK,
            follows_calendar=typed["pace"] == BY_THE_CALENDAR,
            is_unlisted=typed.get("who") == "link",
            club=self.club,
            table_talk=not typed["no_talk"],
            private_letters=not typed["no_letters"],
            anonymous_press=typed["anonymous_press"],
            computer_strength=typed["strength"],
        )
        computers = typed["computers"] or 0
        return actions.host_game(
            user, draft, typed["name"], computers=computers, in_teams=typed["in_teams"], key=key
        )
