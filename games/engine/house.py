"""House rules as data: what a game lets them change, and how they are checked, combined and said.

One rule is a JSON object of one of three kinds:

    {"kind": "setting", "key": "prices/Opening MC", "value": {"Go": 1}}
    {"kind": "ban", "key": "closed", "value": "Bank"}
    {"kind": "trigger", "when": "ride", "if": {"zone": 1}, "then": {"pays": {"Re": 1}}}

A list of rules makes a record's `house`, which holds only the differences from the rules version.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from games.engine.english import capitalised, listed, quoted
from games.engine.errors import SetupError
from games.engine.names import NAME_LIMIT, find_name
from games.engine.setting import Setting

T = TypeVar("T")
Rule = dict[str, Any]
House = dict[str, Any]

HOUSE_RULE = "House rules"
"""What an OrderError cites."""
TRIGGERS = "triggers"
"""The key of `house` that lists the "when, if, then" rules, in the order in which they act."""
MOST_TRIGGERS = 20


@dataclass(frozen=True)
class Trigger:
    """A moment at which a "when, if, then" rule can act."""

    key: str
    wording: str
    """To follow "When": "a ride ends"."""
    conditions: tuple[Setting, ...] = ()
    """Each is worded to follow "if": "it is in zone {}"."""


class Saying(NamedTuple):
    """A rule in plain words."""

    sentence: str
    """With no full stop."""
    was: str = ""
    """The value that it replaces, if it is a setting that had another."""

    def __str__(self) -> str:
        return f"{self.sentence} (was {self.was})." if self.was else f"{self.sentence}."


@dataclass(frozen=True)
class Amendable:
    """All that house rules may change in one game. Any method that checks raises SetupError."""

    settings: tuple[Setting, ...] = ()
    bans: tuple[Setting, ...] = ()
    """Bars and closures. Each is a list in `house`, of up to `most` of its `choices`."""
    triggers: tuple[Trigger, ...] = ()
    effects: tuple[Setting, ...] = ()
    """Each is worded as a clause: "the player pays {}"."""

    def __bool__(self) -> bool:
        return bool(self.settings or self.bans or self.triggers)

    # One rule

    def check_rule(self, rule: Any) -> Rule:
        """The rule in its standard form."""
        kind = rule.get("kind") if isinstance(rule, dict) else None
        if kind == "trigger":
            return self._check_trigger(rule)
        if kind not in ("setting", "ban") or rule.keys() != {"kind", "key", "value"}:
            raise SetupError('A rule is a "setting" or a "ban" with a "key" and a "value", or a "trigger".')
        setting = self.setting_of(rule)
        return {"kind": kind, "key": setting.key, "value": setting.check(rule["value"])}

    def setting_of(self, rule: Rule) -> Setting:
        """What a setting or a ban is about."""
        return _find(rule["key"], self._settings if rule["kind"] == "setting" else self._bans, rule["kind"])

    def say(self, rule: Rule, house: Mapping[str, Any] | None = None) -> Saying:
        """A checked rule, with the value that it would replace in `house` or, by default, in the game."""
        if rule["kind"] == "trigger":
            return Saying(self._say_trigger(rule))
        setting, value = self.setting_of(rule), rule["value"]
        old = value if rule["kind"] == "ban" else value_in(house or {}, setting)
        return Saying(capitalised(setting.say(value)), "" if old == value else setting.words(old))

    # A whole house

    def house_of(self, rules: Iterable[Any]) -> House:
        """The `house` that these rules make. Of two that give one setting a value, the later counts."""
        checked = [self.check_rule(rule) for rule in rules]
        values = {rule["key"]: rule["value"] for rule in checked if rule["kind"] == "setting"}
        house: House = {}
        for setting in self.settings:
            if values.get(setting.key, setting.default) != setting.default:
                *outer, last = setting.key.split("/")
                level = house
                for key in outer:
                    level = level.setdefault(key, {})
                level[last] = values[setting.key]
        for ban in self.bans:
            names = {rule["value"] for rule in checked if rule["kind"] == "ban" and rule["key"] == ban.key}
            if len(names) > ban.most:
                raise SetupError(f"A game can have {ban.most} rules like “{ban.label}” at most.")
            if names:
                house[ban.key] = sorted(names)
        triggers = [_without_kind(rule) for rule in checked if rule["kind"] == "trigger"]
        if len(triggers) > MOST_TRIGGERS:
            raise SetupError(f"A game can have {MOST_TRIGGERS} “when, if, then” rules at most.")
        return house | {TRIGGERS: triggers} if triggers else house

    def rules_of(self, house: Any) -> list[Rule]:
        """The checked rules that make this `house`: settings, then bans, then triggers."""
        if not isinstance(house, dict):
            raise SetupError('"house" must be an object that gives each setting its value.')
        rules = [self.check_rule(rule) for rule in self._entries(house, "")]
        # Databases reorder keys, so the order is that of the declaration.
        places = {key: place for place, key in enumerate((*self._settings, *self._bans))}
        keys = [rule["key"] for rule in rules if rule["kind"] == "setting"]
        if len(set(keys)) < len(keys):
            raise SetupError('"house" names one setting twice, spelt in two ways.')
        return sorted(rules, key=lambda rule: places.get(rule.get("key", ""), len(places)))

    def check_house(self, house: Any) -> House:
        """A record's `house` in its standard form."""
        return self.house_of(self.rules_of(house))

    def changes(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Saying]:
        """What a player must be told when one checked `house` replaces another."""
        before, after = self.rules_of(old), self.rules_of(new)
        sayings = [
            self.say({"kind": "setting", "key": setting.key, "value": value_in(new, setting)}, old)
            for setting in self.settings
            if value_in(old, setting) != value_in(new, setting)
        ]
        repealed = [rule for rule in before if rule["kind"] != "setting"]
        for rule in after:
            if rule in repealed:
                repealed.remove(rule)
            elif rule["kind"] != "setting":
                sayings.append(self.say(rule))
        return sayings + [Saying(f"Repealed: {self.say(rule).sentence}") for rule in repealed]

    def _entries(self, level: Mapping[str, Any], path: str) -> Iterator[Rule]:
        for name, value in level.items():
            key = path + name
            if key in self._bans or (key == TRIGGERS and self.triggers):
                yield from self._listed(key, value)
            elif isinstance(value, dict) and (heading := find_name(key, self._headings)):
                yield from self._entries(value, f"{heading}/")
            else:
                yield {"kind": "setting", "key": key, "value": value}

    def _listed(self, key: str, items: Any) -> Iterator[Rule]:
        most = MOST_TRIGGERS if key == TRIGGERS else self._bans[key].most
        if not isinstance(items, list) or len(items) > most:
            raise SetupError(f"{quoted(key)} must be a list of {most} at most.")
        for item in items:
            if key == TRIGGERS:
                yield {**(item if isinstance(item, dict) else {}), "kind": "trigger"}
            else:
                yield {"kind": "ban", "key": key, "value": item}

    def _check_trigger(self, rule: Rule) -> Rule:
        tests, then = rule.get("if", {}), rule.get("then")
        shaped = isinstance(tests, dict) and isinstance(then, dict) and len(then) == 1
        if not shaped or rule.keys() - {"if"} != {"kind", "when", "then"}:
            raise SetupError('A trigger has a "when", an object "if", and an object "then" with one effect.')
        trigger = _find(rule["when"], _by_key(self.triggers), "trigger")
        effect = _check_clauses(rule["then"], self.effects, "effect")
        if not all(effect.values()):
            raise SetupError("That rule would do nothing, since its amount is nothing.")
        conditions = _check_clauses(tests, trigger.conditions, "condition")
        return {"kind": "trigger", "when": trigger.key, "if": conditions, "then": effect}

    def _say_trigger(self, rule: Rule) -> str:
        trigger = _by_key(self.triggers)[rule["when"]]
        tests = listed(_say_clauses(rule["if"], trigger.conditions))
        condition = f"if {tests}, " if tests else ""
        return f"When {trigger.wording}, {condition}{listed(_say_clauses(rule['then'], self.effects))}"

    @cached_property
    def _settings(self) -> dict[str, Setting]:
        return _by_key(self.settings)

    @cached_property
    def _bans(self) -> dict[str, Setting]:
        return _by_key(self.bans)

    @cached_property
    def _headings(self) -> set[str]:
        """The keys of `house` that hold other settings, such as "payoffs" and "payoffs/Buns"."""
        return {key[:end] for key in self._settings for end, char in enumerate(key) if char == "/"}


def value_in(house: Mapping[str, Any], setting: Setting) -> Any:
    """The setting's value under a checked `house`."""
    level: Any = house
    for key in setting.key.split("/"):
        if key not in level:
            return setting.default
        level = level[key]
    return level


def _without_kind(rule: Rule) -> dict[str, Any]:
    return {key: value for key, value in rule.items() if key != "kind"}


def _by_key(items: Iterable[Any]) -> dict[str, Any]:
    return {item.key: item for item in items}


def _find(written: Any, known: Mapping[str, T], what: str) -> T:
    text = str(written)[: NAME_LIMIT + 1]
    if key := find_name(text, known):
        return known[key]
    near = get_close_matches(text, known, n=1)
    advice = f" Did you mean {quoted(near[0])}?" if near else ""
    raise SetupError(f"House rules have no {what} {quoted(text)} here.{advice}")


def _check_clauses(written: Mapping[str, Any], clauses: Iterable[Setting], what: str) -> dict[str, Any]:
    known = _by_key(clauses)
    values = {_find(key, known, what).key: value for key, value in written.items()}
    if len(values) < len(written):
        raise SetupError(f"A rule names one {what} twice, spelt in two ways.")
    return {key: clause.check(values[key]) for key, clause in known.items() if key in values}


def _say_clauses(values: Mapping[str, Any], clauses: Iterable[Setting]) -> list[str]:
    return [clause.say(values[clause.key]) for clause in clauses if clause.key in values]
