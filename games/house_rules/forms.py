"""The form that builds one rule, and a list of rules that is edited inside another form.

Both work in round trips, with no script. Their templates are `games/house_rules/_rule.html` and `_list.html`.
"""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import capfirst

from games.core.responses import read_number
from games.core.uploads import json_in
from games.engine.errors import SetupError
from games.engine.house import Amendable, House, Rule, Trigger, value_in
from games.engine.registry import GAMES, amendable
from games.engine.setting import Setting
from network.models import Network

MOST_RULES = 200


class RuleForm(forms.Form):
    """Asks what to change, and then for its value. It is bound only once the second step has been posted.

    So a view draws it again whenever it is not valid. When it is, `rule` is the rule.
    """

    prefix = "rule"
    rule: Rule

    topic = forms.ChoiceField(label="What would you change?", required=False)
    shown = forms.CharField(widget=forms.HiddenInput, required=False)
    """The topic whose fields were on the page."""

    def __init__(
        self, amendable: Amendable, data: Mapping[str, Any] | None = None, house: House | None = None
    ) -> None:
        """`house` has the rules in force, from which the fields start."""
        self.amendable, self.house, data = amendable, house or {}, data or {}
        topics = dict(_topics(amendable))
        chosen = data.get("rule-topic", "")
        self.kind, self.subject = chosen.partition(":")[0], topics.get(chosen)
        is_answered = self.subject is not None and data.get("rule-shown") == chosen
        initial = {"topic": chosen, "shown": chosen if self.subject else ""}
        # The browser must not insist on these fields, since other buttons share their <form>.
        super().__init__(data if is_answered else None, initial=initial, use_required_attribute=False)
        self.fields["topic"] = forms.ChoiceField(
            label=self.fields["topic"].label, required=False, choices=_menu(topics)
        )
        if isinstance(self.subject, Trigger):
            self._ask_for_trigger(self.subject)
        elif self.subject:
            now = value_in(self.house, self.subject) if self.kind == "setting" else None
            self._ask_for("value", self.subject, capfirst(self.subject.label), now)

    @property
    def answers(self) -> list[forms.BoundField]:
        """The fields of the second step."""
        return [field for field in self if field.name not in ("topic", "shown")]

    @property
    def now(self) -> str:
        """The chosen setting as it stands."""
        if isinstance(self.subject, Setting) and self.kind == "setting":
            return self.subject.say(value_in(self.house, self.subject))
        return ""

    @property
    def is_amount(self) -> bool:
        return isinstance(self.subject, Setting) and bool(self.subject.tokens)

    def clean(self) -> None:
        if self.errors or self.subject is None:
            return
        if isinstance(self.subject, Trigger):
            rule = self._trigger(self.subject)
        else:
            rule = {"kind": self.kind, "key": self.subject.key, "value": self._value("value", self.subject)}
        try:
            self.rule = self.amendable.check_rule(rule)
            in_force = self.amendable.rules_of(self.house)
            house = self.amendable.house_of([*in_force, self.rule])
        except SetupError as error:
            raise ValidationError(str(error)) from None
        if self.rule in in_force or house == self.house:
            raise ValidationError(f"That is the rule already: {self.amendable.say(self.rule, self.house)}")

    def _ask_for(self, name: str, setting: Setting, label: str, now: Any, blank: str = "") -> None:
        """`blank` is what leaving it empty means, if it may be."""
        if setting.choices:
            choices = [("", blank or "Choose…"), *setting.choices.items()]
            self.fields[name] = forms.ChoiceField(
                label=label, choices=choices, required=not blank, initial=now
            )
        elif setting.tokens:
            for code, token in setting.tokens.items():
                self.fields[f"{name}_{code}"] = forms.IntegerField(
                    label=token,
                    min_value=0,
                    max_value=setting.most,
                    required=False,
                    initial=(now or {}).get(code),
                )
        else:
            self.fields[name] = forms.IntegerField(
                label=label,
                min_value=setting.least,
                max_value=setting.most,
                required=not blank,
                initial=now,
                help_text=""
                if blank
                else f"From {setting.words(setting.least)} to {setting.words(setting.most)}.",
                widget=forms.NumberInput({"placeholder": blank} if blank else {}),
            )

    def _value(self, name: str, setting: Setting) -> Any:
        typed = self.cleaned_data
        if setting.tokens:
            return {code: number for code in setting.tokens if (number := typed[f"{name}_{code}"])}
        return typed[name]

    def _ask_for_trigger(self, trigger: Trigger) -> None:
        for condition in trigger.conditions:
            self._ask_for(f"if_{condition.key}", condition, f"If {condition.label}", None, blank="Any")
        effects = [(key, capfirst(words)) for key, words in _effects(self.amendable)]
        self.fields["then"] = forms.ChoiceField(label="Then", choices=[("", "Choose…"), *effects])
        most = max(effect.most for effect in self.amendable.effects)
        self.fields["amount"] = forms.IntegerField(label="How many?", min_value=1, max_value=most, initial=1)

    def _trigger(self, trigger: Trigger) -> Rule:
        values = {each.key: self._value(f"if_{each.key}", each) for each in trigger.conditions}
        key, _, part = self.cleaned_data["then"].partition(":")
        effect = next(effect for effect in self.amendable.effects if effect.key == key)
        amount = self.cleaned_data["amount"]
        return {
            "kind": "trigger",
            "when": trigger.key,
            "if": {key: value for key, value in values.items() if value not in (None, "", {})},
            "then": {key: part if effect.choices else {part: amount} if effect.tokens else amount},
        }


def _topics(amendable: Amendable) -> Iterator[tuple[str, Setting | Trigger]]:
    yield from ((f"ban:{ban.key}", ban) for ban in amendable.bans)
    yield from ((f"trigger:{trigger.key}", trigger) for trigger in amendable.triggers)
    yield from ((f"setting:{setting.key}", setting) for setting in amendable.settings)


def _menu(topics: Mapping[str, Setting | Trigger]) -> list[tuple[str, Any]]:
    groups: dict[str, list[tuple[str, str]]] = {}
    for key, topic in topics.items():
        if isinstance(topic, Trigger):
            group, label = "When, if, then", f"When {topic.wording}…"
        else:
            is_ban = key.startswith("ban:")
            group = "Bars and closures" if is_ban else topic.group or "Settings"
            label = topic.group if is_ban and topic.group else capfirst(topic.label)
        groups.setdefault(group, []).append((key, label))
    return [("", "Choose…"), *groups.items()]


def _effects(amendable: Amendable) -> Iterator[tuple[str, str]]:
    """One entry for each token or choice, so that an effect is a menu and a number."""
    for effect in amendable.effects:
        parts = effect.choices or {code: f"… {name}" for code, name in effect.tokens.items()}
        for part, words in parts.items():
            yield f"{effect.key}:{part}", effect.wording.format(words)
        if not parts:
            yield f"{effect.key}:", effect.label


def amendable_on(kind: str, data: Mapping[str, Any] | None) -> Amendable:
    """For a form that opens a game, on whichever network it has chosen so far."""
    rules_class, chosen = GAMES[kind], str((data or {}).get("network") or "")
    if not rules_class.info.on_network:
        return amendable(kind)
    network = Network.objects.filter(pk=number).first() if (number := read_number(chosen)) else None
    network = network or Network.objects.default()
    return (
        amendable(kind, graph=network.graph)
        if network and rules_class.offered_on(network.graph)
        else Amendable()
    )


class RuleList:
    """House rules being written as part of another form. The rules so far travel in a hidden field.

    If `is_editing`, the post came from one of its own buttons, and the page is only to be drawn again.
    """

    def __init__(
        self, amendable: Amendable, data: Mapping[str, Any] | None, house: House | None = None
    ) -> None:
        data = data or {}
        self.amendable = amendable
        self.is_editing = "house-add" in data or "house-remove" in data
        self.rules: list[Any] = amendable.rules_of(house or {})
        self.fault = ""
        if "house-rules" in data:
            self._read(data["house-rules"])
        removed = data.get("house-remove")
        self.rules = [rule for place, rule in enumerate(self.rules) if str(place) != removed]
        self.form = RuleForm(amendable, data, self.house_so_far())
        # A finished rule counts whichever button was pressed, so that nothing typed is lost.
        if self.form.is_valid():
            self._add(self.form.rule)
        self.is_open = self.is_editing or bool(self.rules or self.form.subject)

    @property
    def written(self) -> str:
        return json.dumps(self.rules)

    @property
    def rows(self) -> list[tuple[str, bool]]:
        """Each rule in words, and whether it fits the game, which may have been changed since."""
        rows = []
        for rule in self.rules:
            try:
                rows.append((str(self.amendable.say(self.amendable.check_rule(rule))), True))
            except SetupError as error:
                rows.append((str(error), False))
        return rows

    def house(self) -> House:
        """Raises ValidationError unless every rule is finished and fits."""
        if self.fault or self.form.subject:
            raise ValidationError(
                self.fault or "Finish the house rule below, or set its menu back to “Choose…”."
            )
        try:
            return self.amendable.house_of(self.rules)
        except SetupError as error:
            raise ValidationError(f"A house rule does not fit this game. {error}") from None

    def _read(self, written: str) -> None:
        rules = json_in(written)
        if isinstance(rules, list) and len(rules) <= MOST_RULES:
            self.rules = rules
        else:
            self.fault = "The list of house rules could not be read. Check it, and send the form again."

    def house_so_far(self) -> House:
        try:
            return self.amendable.house_of(self.rules)
        except SetupError:
            return {}

    def _add(self, rule: Rule) -> None:
        self.rules.append(rule)
        if all(fits for _, fits in self.rows):
            self.rules = self.amendable.rules_of(self.amendable.house_of(self.rules[-MOST_RULES:]))
        self.form = RuleForm(self.amendable, None, self.house_so_far())
