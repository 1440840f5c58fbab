"""The events in a hand-run game's report."""

from games.engine.english import listed
from games.engine.protocol import Event, Points


class GMReport(Event, frozen=True):
    text: str
    """Markdown."""

    def describe(self) -> str:
        return " ".join(self.text.split())

    def text_lines(self) -> list[str]:
        return [*self.text.splitlines(), ""]


class Scores(Event, frozen=True):
    points: tuple[tuple[str, Points], ...]

    def describe(self) -> str:
        return f"Scores for this turn: {'; '.join(f'{player} {points}' for player, points in self.points)}."


class PutOut(Event, frozen=True):
    players: tuple[str, ...]

    def describe(self) -> str:
        return f"{listed(self.players)} {'are' if self.players[1:] else 'is'} out of the game."


class Admitted(Event, frozen=True):
    player: str

    def describe(self) -> str:
        return f"{self.player} joins the game."
