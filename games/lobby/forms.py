"""The form that opens a game, made from what the game says about itself."""

import calendar
from collections.abc import Mapping
from datetime import timedelta
from itertools import islice
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.functional import lazy

from games.computers import STRENGTHS
from games.core.gm.command import markdown_field
from games.core.gm.times import ClockField, LengthField, ZoneField, roughly, weekly_oddities
from games.engine.info import PACE, TEAM_COLOURS, Info, Option
from games.engine.registry import GAMES
from games.house_rules.forms import RuleList, amendable_on
from games.lobby import actions
from games.models import Game, SiteSettings
from games.schedule import WEEK, in_words
from network.models import Network
from nomicweb.players.models import User

MOST_ABSENCE_DAYS = 365
DEADLINES = [
    "follows_calendar",
    "turn_length",
    "weekday",
    "clock_time",
    "time_zone",
    "skip_weekends",
    "early_resolution",
]
TERMS = [
    "by_invitation",
    "start_when_full",
    "anonymous_press",
    "private_letters",
    "table_talk",
    "absence_days",
    "identities",
]


def size_fields(info: Info, size: int, teams: Mapping[str, int]) -> dict[str, forms.Field]:
    sizes = [(each, str(each)) for each in info.sizes]
    fields: dict[str, forms.Field] = {
        "size": forms.TypedChoiceField(label="Players", choices=sizes, coerce=int, initial=size)
    }
    if info.teams != "never":
        alone = f"each player is a team ({len(TEAM_COLOURS)} at most)"
        fields["size"].help_text = (
            "For teams, share this number among two or more colours. "
            f"With none, {alone if info.teams == 'always' else 'everyone plays for themselves'}."
        )
        for colour in TEAM_COLOURS:
            fields[f"team_{colour}"] = forms.IntegerField(
                label=colour,
                required=False,
                min_value=0,
                max_value=max(info.sizes),
                initial=teams.get(colour),
            )
    return fields


def team_sizes(typed: Mapping[str, Any]) -> dict[str, int]:
    return {colour: size for colour in TEAM_COLOURS if (size := typed.get(f"team_{colour}"))}


def option_field(option: Option) -> forms.Field:
    if option.is_text:
        return markdown_field(option.label, option.most, required=False, hint=option.help)
    shared: dict[str, Any] = {
        "label": option.label,
        "help_text": option.help,
        "initial": option.default if option.offered is None else option.offered,
        "required": option.default is not None,
    }
    if not option.choices:
        return forms.IntegerField(min_value=option.least, max_value=option.most, **shared)
    blank = [] if shared["required"] else [("", "None")]
    return forms.TypedChoiceField(choices=[*blank, *option.choices], empty_value=None, **shared)


def strength_field() -> forms.Field:
    return forms.TypedChoiceField(
        label="The computers’ strength",
        choices=[(strength, strength.capitalize()) for strength in STRENGTHS],
        initial="middle",
        empty_value="middle",
        required=False,
    )


def network_choice() -> dict[str, forms.Field]:
    """A field for a player's short form, if there is a choice to make."""
    networks = Network.objects.current()
    if len(networks) < 2:
        return {}
    default = Network.objects.default()
    return {"network": forms.ModelChoiceField(networks, empty_label=None, required=False, initial=default)}


def tick_field(label: str, help_text: str = "", *, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, initial=initial, required=False)


def _calendar_in_words() -> str:
    return f"Issues fall {SiteSettings.load_calendar().describe()}. When one moves, its deadline moves too."


class ScheduleForm(forms.Form):
    follows_calendar = tick_field("Take deadlines from the zine’s calendar", lazy(_calendar_in_words, str)())
    turn_length = LengthField(required=False, help_text="Such as 48 hours, 3 days or 2 minutes.")
    weekday = forms.TypedChoiceField(
        label="Or a weekly deadline, on",
        choices=[("", "No fixed day"), *enumerate(calendar.day_name)],
        coerce=int,
        empty_value=None,
        required=False,
    )
    clock_time = ClockField(label="At what time", required=False, help_text="Such as 18:00 or 6 pm.")
    time_zone = ZoneField(help_text="Deadlines keep their clock time here when daylight saving changes.")
    skip_weekends = tick_field(
        "Leave out weekends", "Saturday and Sunday do not count towards a turn’s length."
    )

    def clean(self) -> None:
        typed = self.cleaned_data
        if typed.get("follows_calendar"):
            typed.update(turn_length=WEEK, weekday=None, clock_time=None, skip_weekends=False)
            typed["time_zone"] = SiteSettings.load_calendar().zone
            for hidden in ("turn_length", "clock_time"):
                self.errors.pop(hidden, None)
        elif typed.get("weekday") is not None:
            typed["turn_length"] = WEEK
            if typed.get("clock_time", "") is None:
                self.add_error("clock_time", "A weekly deadline needs a time.")
        elif typed.get("clock_time") is not None:
            self.add_error("weekday", "Choose the day of the weekly deadline, or clear its time.")
        elif typed.get("turn_length", "") is None:
            self.add_error("turn_length", "Give a turn length, or a weekly deadline.")


class OpenForm(ScheduleForm):
    title = forms.CharField(help_text=f"Up to {actions.TITLE_LIMIT} characters.")
    early_resolution = tick_field(
        "Resolve early", "A turn is run as soon as every player has marked an order ready."
    )
    by_invitation = tick_field("By invitation only", "You get a link to send to those who may join.")
    start_when_full = tick_field("Start when full", initial=True)
    anonymous_press = tick_field("Allow anonymous press")
    private_letters = tick_field("Allow private letters", "Between two players. You cannot read them.")
    table_talk = tick_field(
        "Allow table talk", "Among all the players, and seen at once. You cannot read it."
    )
    absence_days = forms.IntegerField(
        label="Days of absence for each player",
        help_text="A booked absence moves the deadlines that fall inside it.",
        min_value=0,
        max_value=MOST_ABSENCE_DAYS,
        initial=Game._meta.get_field("absence_days").default,
    )
    identities = forms.ChoiceField(
        label="Show who is behind each pseudonym",
        choices=Game.Identities.choices,
        initial=Game.Identities.AT_END,
    )

    def __init__(self, kind: str, gm: User, data: Any = None) -> None:
        self.rules_class = GAMES[kind]
        info = self.info = self.rules_class.info
        length = in_words(timedelta(hours=info.turn_hours))
        self.rules = RuleList(amendable_on(kind, data), data)
        super().__init__(data, initial={"turn_length": length, "time_zone": gm.time_zone})
        self.fields.update(size_fields(info, info.usual_size, {}))
        self.fields.update({f"option_{option.key}": option_field(option) for option in info.options})
        if PACE in info.options:
            self.fields["early_resolution"].help_text += " With one move at each deadline, it always is."
        elif not info.simultaneous or info.hand_run:
            del self.fields["early_resolution"]
        if info.on_network:
            fit = [
                each.pk for each in Network.objects.current() if not self.rules_class.withheld_on(each.graph)
            ]
            self.fields["network"] = forms.ModelChoiceField(
                Network.objects.filter(pk__in=fit), empty_label=None, initial=Network.objects.default()
            )

    def clean(self) -> None:
        super().clean()
        self.house = {} if self.rules.is_editing else self.rules.house()

    @property
    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        teams = [name for name in self.fields if name.startswith("team_")]
        options = [name for name in self.fields if name.startswith("option_")]
        names = {
            "The game": ["title", "size", *teams, "network", *options],
            "Deadlines": DEADLINES,
            "Joining and talking": TERMS,
        }
        return [
            (head, [self[name] for name in group if name in self.fields]) for head, group in names.items()
        ]

    def draft(self) -> Game:
        typed = self.cleaned_data
        plain = {"title", "size", "network", *DEADLINES, *TERMS} - {"by_invitation"}
        return Game(
            kind=self.info.slug,
            team_sizes=team_sizes(typed),
            options={option.key: typed[f"option_{option.key}"] for option in self.info.options}
            | {"house": self.house},
            **{name: typed[name] for name in plain if name in typed},
        )


def how_long(game: Game) -> list[str]:
    """How long a game could last, and any of its deadlines that daylight saving disturbs."""
    turns, schedule = game.rules_class.most_turns(game.size, game.options), game.schedule
    each = WEEK if schedule.weekly else schedule.length * (7 / 5 if schedule.skip_weekends else 1)
    if schedule.issues:
        first, *_, last = islice(schedule.issues().after(timezone.now()), 13)
        each = (last - first) / 12
    lines = [f"Up to {turns:,} turns, {schedule.describe()}: about {roughly(each * turns)} at the longest."]
    if game.info.hand_run:
        ends = lines if game.options.get("rounds") else ["It lasts until a ruling ends it."]
        lines = [*ends, "Each turn begins when the ruling on the last is published."]
    if game.resolves_early:
        lines.append("A turn is run as soon as its orders are marked ready, so prompt players finish sooner.")
    if schedule.weekly:
        lines += weekly_oddities(*schedule.weekly, schedule.zone, timezone.localdate())
    return lines
