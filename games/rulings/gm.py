"""The GM commands of a hand-run game."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.core import validation
from games.core.errors import setup_errors_refused
from games.core.gm.command import GMCommand, choice_field, markdown_field, reason_field, text_field
from games.core.gm.game_view import GMGameView
from games.engine.protocol import FREE_TEXT_LIMIT, Points, Step, Verdict
from games.models import Turn
from games.models.press import MESSAGE_LIMIT
from games.rulings import actions
from games.rulings.queries import Entry, entries

SCORE = re.compile(r"([-+]?) ?(\d{0,10})(?:[.,](\d{1,2})| ?(½))?")


class ScoreField(forms.CharField):
    def to_python(self, value: Any) -> Any:
        written = str(value or "").replace("−", "-").strip() or "0"
        found = SCORE.fullmatch(written)
        if not found or not any(found.groups()[1:]):
            raise ValidationError("Write a number such as 12, -3 or 4.5, with two decimal places at most.")
        score = Decimal(f"{found[1]}{found[2] or 0}.{5 if found[4] else found[3] or 0}")
        return float(score) if score % 1 else int(score)


class HandRunCommand(GMCommand):
    bound_to_turn = True

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.game.awaits_ruling

    @classmethod
    def is_barred(cls, gm_view: GMGameView) -> bool:
        return super().is_barred(gm_view) or (gm_view.game.info.hand_run and not gm_view.may_rule)

    @property
    def subject(self) -> Turn | None:
        """The turn that it is about."""
        return self.game.turn

    def prepare(self) -> None:
        turn = self.subject if self.game.info.hand_run else None
        self.entries = entries(self.gm_view.gm, self.game, turn) if turn else []


class Rule(HandRunCommand):
    slug, title = "rule", "Rule on the turn"
    about = "Read the entries, give the scores and write the report. Nothing goes out until you publish."
    plays_the_turn = True
    page = "admin/desk/ruling.html"

    report = markdown_field("The report", validation.REPORT_LIMIT)
    brief = markdown_field(
        "What to send next",
        validation.BRIEF_LIMIT,
        required=False,
        hint="Such as the next questions. Players see it above their entry.",
    )
    ends = forms.BooleanField(label="This turn ends the game", required=False)

    def prepare(self) -> None:
        super().prepare()
        self.preview: dict[str, Any] | None = None
        for entry in self.entries:
            hint = "" if entry.can_be_told else "The site cannot reach this player, so pass it on yourself."
            result = text_field(f"For {entry.player} alone", MESSAGE_LIMIT, required=False, hint=hint)
            result.widget.attrs["rows"] = 3
            self.fields |= {
                f"score_{entry.seat_id}": ScoreField(label=f"{entry.player}’s score", required=False),
                f"result_{entry.seat_id}": result,
                f"out_{entry.seat_id}": forms.BooleanField(
                    label=f"{entry.player} is out of the game", required=False
                ),
            }

    @property
    def rows(self) -> list[tuple[Entry, forms.BoundField, forms.BoundField, forms.BoundField]]:
        return [
            (entry, *(self[f"{part}_{entry.seat_id}"] for part in ("score", "result", "out")))  # type: ignore[misc]
            for entry in self.entries
        ]

    @property
    def general_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.base_fields]

    @property
    def unplaced_results(self) -> list[str]:
        """What was typed for players whom the page no longer lists, since the game has moved on."""
        lost = (name for name in self.data if name.startswith("result_") and name not in self.fields)
        return [self.data[name] for name in lost if self.data[name].strip()]

    @property
    def button(self) -> str:
        return "Publish the ruling"

    def perform(self) -> str | None:
        if self.show_preview():
            return None
        actions.publish_ruling(*self.who, self.ref, self.verdict, self._by_player("result"))
        return f"The ruling on turn {self.ref.number} is published."

    @property
    def verdict(self) -> Verdict:
        typed = self.cleaned_data
        scores: dict[str, Points] = {name: score for name, score in self._by_player("score").items() if score}
        out = tuple(name for name, is_out in self._by_player("out").items() if is_out)
        return Verdict(
            report=typed["report"], scores=scores, out=out, brief=typed["brief"], ends=typed["ends"]
        )

    def show_preview(self) -> bool:
        """Whether one was asked for, and can be shown. For a stale page the action says what is wrong."""
        turn, rules = self.subject, self.gm_view.rules if self.entries else None
        if "preview" not in self.data or rules is None or turn is None or turn.ref != self.ref:
            return False
        orders = {entry.player: entry.text for entry in self.entries}
        verdict = validation.ruling(self.verdict)
        with setup_errors_refused():
            step: Step[Any] = rules.resolve_as_ruled(
                rules.restore(turn.before or self.game.position), orders, verdict
            )
        self.preview = {
            "verdict": verdict,
            "standings": rules.standings(step.state),
            "outcome": rules.outcome(step.state),
            "told": [name for name, text in self._by_player("result").items() if text],
        }
        return True

    def _by_player(self, part: str) -> dict[str, Any]:
        return {entry.player: self.cleaned_data[f"{part}_{entry.seat_id}"] for entry in self.entries}


class CorrectRuling(Rule):
    slug, title = "correct-ruling", "Correct the latest ruling"
    about = (
        "Publishes the report and scores again, or sends new private results. The old report stays readable."
    )
    grave = True

    reason = reason_field()

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        return gm_view.game.info.hand_run and gm_view.correctable is not None

    @property
    def subject(self) -> Turn | None:
        return self.gm_view.correctable

    def prepare(self) -> None:
        super().prepare()
        if turn := self.subject:
            verdict = self.game.verdict_on(turn.number) or Verdict()
            self.initial.update(turn=turn.ref, report=verdict.report, brief=verdict.brief, ends=verdict.ends)
            for entry in self.entries:
                self.initial[f"score_{entry.seat_id}"] = verdict.scores.get(entry.player)
                self.initial[f"out_{entry.seat_id}"] = entry.player in verdict.out

    @property
    def button(self) -> str:
        return "Publish the correction"

    def perform(self) -> str | None:
        if self.show_preview():
            return None
        reason = self.cleaned_data["reason"]
        actions.correct_ruling(*self.who, self.ref, self.verdict, self._by_player("result"), reason)
        return f"The ruling on turn {self.ref.number} is corrected."


class EnterLate(HandRunCommand):
    slug, title = "enter-late", "Take an entry after the deadline"
    about = "For a player who has none, such as one whose letter you had not typed in. The log says so."

    seat = choice_field("For")
    order = text_field("The entry", FREE_TEXT_LIMIT)

    @classmethod
    def applies(cls, gm_view: GMGameView) -> bool:
        turn = gm_view.game.turn
        return turn is not None and turn.awaits_ruling and len(turn.played_orders) < len(turn.to_play)

    def prepare(self) -> None:
        super().prepare()
        missing = (entry for entry in self.entries if entry.text is None and entry.has_player)
        self.offer("seat", ((entry.seat_id, entry.player) for entry in missing))

    def perform(self) -> str:
        actions.enter_late(*self.who, self.ref, self.chosen.pk, self.cleaned_data["order"])
        return f"{self.chosen.name}’s entry is taken."
