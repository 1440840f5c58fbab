"""GM commands that change a game's title, schedule and GMs."""

from zoneinfo import ZoneInfo

from django import forms

from games.core.gm.command import GMCommand
from games.core.gm.game_view import GMGameView
from games.core.permissions import gms_of
from games.game_settings import actions
from games.lobby.actions import TITLE_LIMIT
from games.lobby.forms import ScheduleForm, option_field
from games.models import SiteSettings
from games.schedule import Schedule, in_words


class Retitle(GMCommand):
    slug, title = "retitle", "Change the title"
    about = "Renames the game everywhere, and tells its players. Links to it go on working."
    even_if_seated = True

    new_title = forms.CharField(help_text=f"Up to {TITLE_LIMIT} characters.")

    def prepare(self) -> None:
        self.initial["new_title"] = self.game.title

    def perform(self) -> str:
        actions.retitle(*self.who, self.cleaned_data["new_title"])
        return "The title is saved."


class Rewrite(GMCommand):
    slug, title = "rewrite", "Rewrite the rules"
    about = "Replaces the rules that you wrote, and tells the players. No turn that has been played changes."

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        has_text = any(option.is_text for option in gm_view.game.info.options)
        return has_text and (gm_view.waiting or gm_view.in_play)

    def prepare(self) -> None:
        for option in self.game.info.options:
            if option.is_text:
                self.fields[option.key] = option_field(option)
                self.initial[option.key] = self.game.options.get(option.key)

    def perform(self) -> str:
        actions.rewrite(*self.who, self.cleaned_data)
        return "The rules are rewritten."


class Reschedule(GMCommand, ScheduleForm):
    slug, title = "reschedule", "Change the turn length"
    about = "Sets the deadlines of the turns to come, and tells the players. An open turn keeps its deadline."

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.waiting or gm_view.in_play

    def prepare(self) -> None:
        game = self.game
        self.initial.update(
            follows_calendar=game.follows_calendar,
            turn_length=in_words(game.turn_length),
            weekday=game.weekday,
            clock_time=game.clock_time and f"{game.clock_time:%H:%M}",
            time_zone=game.time_zone,
            skip_weekends=game.skip_weekends,
        )

    def clean(self) -> None:
        GMCommand.clean(self)
        ScheduleForm.clean(self)

    def perform(self) -> str:
        typed = self.cleaned_data
        weekly = None if typed["weekday"] is None else (typed["weekday"], typed["clock_time"])
        issues = SiteSettings.load_calendar if typed["follows_calendar"] else None
        schedule = Schedule(
            ZoneInfo(typed["time_zone"]), typed["turn_length"], weekly, typed["skip_weekends"], issues
        )
        actions.reschedule(*self.who, schedule)
        return f"The turns to come have deadlines {schedule.describe()}."


class AppointCoGM(GMCommand):
    slug, title = "co-gm", "Appoint a co-GM"
    about = "Lets another of the site’s GMs do all that you can in this game."
    even_if_seated = True

    username = forms.CharField(label="Their user name", help_text="The site’s owner can make anyone a GM.")

    def perform(self) -> str:
        actions.appoint_co_gm(*self.who, self.cleaned_data["username"])
        return f"{self.cleaned_data['username']} is now co-GM."


class StepDown(GMCommand):
    slug, title = "step-down", "Step down as GM"
    about = "Leaves the game to its other GMs. Only they can appoint you again."
    even_if_seated = grave = ends_at_desk = True

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        gms = list(gms_of(gm_view.game))
        return gm_view.gm in gms and len(gms) > 1

    def perform(self) -> str:
        actions.step_down(*self.who)
        return "You have stepped down."
