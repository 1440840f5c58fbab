"""The form that builds one change of a proposal. A rule of a game, or of the club, is left to `RuleForm`."""

from collections.abc import Mapping
from typing import Any

from django import forms

from games.house_rules.forms import RuleForm
from games.models import RuleChange
from games.rulesets import queries
from games.rulesets.changes import CLUB, WORDS, Amend, Change, Enact, Expel, NameSpeaker, Repeal
from games.rulesets.plan import Plan

OWN_RULES, REPEAL, SPEAKER, EXPEL = "club", "repeal", "speaker", "expel"
GAME = "game:"
OTHERS = {
    OWN_RULES: "Its own voting rules",
    WORDS: "A rule in words",
    REPEAL: "Repealing a rule",
    SPEAKER: "A new Speaker",
    EXPEL: "Expelling a member",
}


class ChangeForm(forms.Form):
    """Asks what the change is about, and then for the change. `change` is None until it has both."""

    about = forms.ChoiceField(label="What is it about?")
    shown = forms.CharField(widget=forms.HiddenInput, required=False)
    """The subject whose fields were on the page."""
    amends = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, plan: Plan, data: Mapping[str, Any], usual_game: str) -> None:
        """`plan` has the proposal's earlier changes."""
        games = {GAME + slug: queries.title_of(slug) for slug in queries.amendable_games()}
        subjects = games | OTHERS
        self.old = next((row for row in plan.rules.values() if str(row.number) == data.get("amends")), None)
        wanted = _subject_of(self.old) if self.old else data.get("about", GAME + usual_game)
        self.subject = wanted if wanted in subjects else next(iter(subjects))
        self.game = self.subject.removeprefix(GAME) if self.subject in games else CLUB
        is_answered = data.get("shown") == self.subject
        initial = {
            "about": self.subject,
            "shown": self.subject,
            "amends": self.old.number if self.old else "",
        }
        super().__init__(data if is_answered else None, initial=initial, use_required_attribute=False)
        menu = [("A game", list(games.items())), ("The club", list(OTHERS.items()))]
        self.fields["about"] = forms.ChoiceField(label="What is it about?", choices=menu, required=False)
        self.rule_form = None
        if self.subject in (*games, OWN_RULES):
            posted = data if is_answered else {"rule-topic": _topic_of(self.old)} if self.old else {}
            self.rule_form = RuleForm(queries.amendable_in(self.game), posted, plan.house(self.game))
        else:
            self.fields["answer"] = self._question(plan)

    def _question(self, plan: Plan) -> forms.Field:
        if self.subject == WORDS:
            return forms.CharField(
                label="The rule",
                initial=self.old.text if self.old else "",
                widget=forms.Textarea({"rows": 2}),
                help_text="Such as “All press must rhyme”. The Speaker enforces it, on a Point of Order.",
            )
        if self.subject == REPEAL:
            label, choices = (
                "Which rule?",
                [(n, f"{n}. {plan.rules[n].text[:80]}") for n in sorted(plan.rules)],
            )
        else:
            members = plan.club.members.current().select_related("user").order_by("user__username_key")
            label, choices = "Who?", [(member.pk, member.name) for member in members]
        return forms.TypedChoiceField(label=label, choices=[("", "Choose…"), *choices], coerce=int)

    @property
    def change(self) -> Change | None:
        if not self.is_valid() or (self.rule_form and not self.rule_form.is_valid()):
            return None
        answer = self.cleaned_data.get("answer", "")
        if self.subject in (REPEAL, SPEAKER, EXPEL):
            return (
                Repeal(answer)
                if self.subject == REPEAL
                else (NameSpeaker if self.subject == SPEAKER else Expel)(answer)
            )
        rule = self.rule_form.rule if self.rule_form else {"kind": WORDS, "text": answer}
        return Amend(self.old.number, rule) if self.old else Enact(rule, self.game)


def _subject_of(row: RuleChange) -> str:
    return WORDS if row.rule["kind"] == WORDS else GAME + row.game if row.game else OWN_RULES


def _topic_of(row: RuleChange) -> str:
    return f"{row.rule['kind']}:{row.rule.get('key') or row.rule.get('when')}"
