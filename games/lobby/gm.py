"""GM commands for the waiting list."""

from django import forms

from games.core.gm.command import GMCommand, choice_field
from games.core.gm.game_view import GMGameView
from games.lobby import actions
from games.lobby.forms import size_fields, team_sizes


class WaitingListCommand(GMCommand):
    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.waiting and bool(gm_view.seats)

    def offer_teams(self) -> None:
        self.offer("team", [("", "Wherever there is room"), *((team, team) for team in self.game.team_sizes)])
        self.fields["team"].required = False


class Start(WaitingListCommand):
    slug, title = "start", "Start the game"
    about = "Starts with those who have joined, publishes the gamestart and sets the first deadline."
    even_if_seated = True

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        enough = gm_view.full if gm_view.game.team_sizes else len(gm_view.seats) in gm_view.game.info.sizes
        return gm_view.waiting and enough

    def perform(self) -> str:
        actions.start_game(*self.who)
        return "The game has started."


class Resize(WaitingListCommand):
    slug, title = "resize", "Change the size"
    about = "Changes the number of players. A game that starts when full does so at once if this fills it."

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.waiting

    def prepare(self) -> None:
        self.fields.update(size_fields(self.game.info, self.game.size, self.game.team_sizes))

    def perform(self) -> str:
        actions.resize(*self.who, self.cleaned_data["size"], team_sizes(self.cleaned_data))
        return f"The game is now for {self.cleaned_data['size']} players."


class SeatPostal(WaitingListCommand):
    slug, title = "seat-postal", "Seat a postal player"
    about = "Adds someone who has no account. You enter their orders, until you give them an address."
    computer = False

    pseudonym = forms.CharField()
    team = choice_field("Team")

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.waiting and not gm_view.full

    def prepare(self) -> None:
        self.offer_teams()
        if not self.game.team_sizes:
            del self.fields["team"]

    def perform(self) -> str:
        name, team = self.cleaned_data["pseudonym"], self.cleaned_data.get("team", "")
        return f"{actions.seat_player(*self.who, name, computer=self.computer, team=team).name} has a seat."


class SeatComputer(SeatPostal):
    slug, title = "seat-computer", "Seat a computer player"
    about = "Adds a player whose orders the site chooses. It is always marked as a computer."
    computer = True

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return super().applies(gm_view) and not gm_view.game.info.hand_run


class AssignTeam(WaitingListCommand):
    slug, title = "assign-team", "Assign a team"
    about = "Puts a player in a team. Anyone who has none at the start goes where there is room."

    seat = choice_field("Player")
    team = choice_field("Team")

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return super().applies(gm_view) and bool(gm_view.game.team_sizes)

    def prepare(self) -> None:
        self.offer_seats(self.gm_view.seats)
        self.offer_teams()

    def perform(self) -> str:
        team = self.cleaned_data["team"]
        actions.assign_team(*self.who, self.chosen.pk, team)
        return f"{self.chosen.name} is in {f'the {team} team' if team else 'no team yet'}."


class Remove(WaitingListCommand):
    slug, title = "remove", "Remove a player"
    about = "Takes someone off the waiting list, and tells them."
    grave = True

    seat = choice_field("Player")

    def prepare(self) -> None:
        self.offer_seats(self.gm_view.seats)

    def perform(self) -> str:
        actions.remove_player(*self.who, self.chosen.pk)
        return f"{self.chosen.name} is off the waiting list."
