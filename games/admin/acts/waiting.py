"""Acts on the waiting list."""

from django import forms

from games.actions import joining, opening
from games.admin.acts.base import Act, pick
from games.admin.opening import size_fields, team_sizes
from games.admin.sheet import Sheet


class WaitingAct(Act):
    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return sheet.waiting and bool(sheet.seats)

    def offer_teams(self) -> None:
        self.offer("team", [("", "Wherever there is room"), *((team, team) for team in self.game.team_sizes)])
        self.fields["team"].required = False


class Start(WaitingAct):
    slug, title = "start", "Start the game"
    about = "Starts with those who have joined, publishes the gamestart and sets the first deadline."
    even_if_seated = True

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        enough = sheet.full if sheet.game.team_sizes else len(sheet.seats) in sheet.game.info.sizes
        return sheet.waiting and enough

    def perform(self) -> str:
        opening.start_game(*self.who)
        return "The game has started."


class Resize(WaitingAct):
    slug, title = "resize", "Change the size"
    about = "Changes the number of players. A game that starts when full does so at once if this fills it."

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return sheet.waiting

    def prepare(self) -> None:
        self.fields.update(size_fields(self.game.info, self.game.size, self.game.team_sizes))

    def perform(self) -> str:
        opening.resize(*self.who, self.cleaned_data["size"], team_sizes(self.cleaned_data))
        return f"The game is now for {self.cleaned_data['size']} players."


class SeatPostal(WaitingAct):
    slug, title = "seat-postal", "Seat a postal player"
    about = "Adds someone who has no account. You enter their orders and send them the reports."
    computer = False

    pseudonym = forms.CharField()
    team = pick("Team")

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return sheet.waiting and not sheet.full

    def prepare(self) -> None:
        self.offer_teams()
        if not self.game.team_sizes:
            del self.fields["team"]

    def perform(self) -> str:
        name, team = self.cleaned_data["pseudonym"], self.cleaned_data.get("team", "")
        return f"{joining.seat_player(*self.who, name, computer=self.computer, team=team).name} has a seat."


class SeatComputer(SeatPostal):
    slug, title = "seat-computer", "Seat a computer player"
    about = "Adds a player whose orders the site chooses. It is always marked as a computer."
    computer = True


class AssignTeam(WaitingAct):
    slug, title = "assign-team", "Assign a team"
    about = "Puts a player in a team. Anyone who has none at the start goes where there is room."

    seat = pick("Player")
    team = pick("Team")

    @classmethod
    def applies(cls, sheet: Sheet) -> bool:
        return super().applies(sheet) and bool(sheet.game.team_sizes)

    def prepare(self) -> None:
        self.offer_seats(self.sheet.seats)
        self.offer_teams()

    def perform(self) -> str:
        team = self.cleaned_data["team"]
        joining.assign_team(*self.who, self.chosen.pk, team)
        return f"{self.chosen.name} is in {f'the {team} team' if team else 'no team yet'}."


class Remove(WaitingAct):
    slug, title = "remove", "Remove a player"
    about = "Takes someone off the waiting list, and tells them."
    grave = True

    seat = pick("Player")

    def prepare(self) -> None:
        self.offer_seats(self.sheet.seats)

    def perform(self) -> str:
        joining.remove_player(*self.who, self.chosen.pk)
        return f"{self.chosen.name} is off the waiting list."
