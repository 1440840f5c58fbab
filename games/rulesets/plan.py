"""What a proposal's changes would make of a club as it now stands. Nothing here is saved."""

from django.db.models import Max

from games.core import validation
from games.core.errors import Refused, setup_errors_refused
from games.engine.house import House, Rule
from games.models import Club, Game, Member, RuleChange
from games.rulesets import queries
from games.rulesets.changes import (
    CLUB,
    MOST_CHANGES,
    WORDS,
    Amend,
    Award,
    Change,
    Enact,
    Expel,
    Line,
    NameSpeaker,
    Repeal,
)

MOST_RULES = 200
WORDS_LIMIT = 500


class Plan:
    """Raises Refused, with the reason, unless all the changes make sense together."""

    def __init__(self, club: Club, changes: list[Change]) -> None:
        if len(changes) > MOST_CHANGES:
            raise Refused(f"A proposal can make {MOST_CHANGES} changes.")
        self.club = club
        self.rules = {row.number: row for row in queries.in_force(club.pk)}
        self.rule_changes: list[RuleChange] = []
        self.speaker: Member | None = None
        self.expelled: list[Member] = []
        self.awards: list[Award] = []
        self._last_number = club.rule_changes.aggregate(last=Max("number"))["last"] or 0
        with setup_errors_refused():
            self.lines = [self._add(change) for change in changes]
            for game in {row.game for row in self.rule_changes if not row.is_repeal}:
                queries.amendable_in(game).house_of(queries.enforced(self.rules.values(), game))
        if len(self.rules) > MOST_RULES:
            raise Refused(f"A club can have {MOST_RULES} rules. Repeal one first.")
        speaker_id = self.speaker.user_id if self.speaker else club.speaker_id
        if any(member.user_id == speaker_id for member in self.expelled):
            raise Refused("The Speaker cannot be expelled unless the same proposal first names another.")

    def house(self, game: str) -> House:
        """With the changes so far."""
        rules = queries.enforced(self.rules.values(), game)
        return queries.fitting_house(queries.amendable_in(game), rules)

    def _add(self, change: Change) -> Line:
        match change:
            case Enact(game=game):
                if game != CLUB and game not in queries.amendable_games():
                    raise Refused(f"There is no game called “{game[:40]}” whose rules can be changed.")
                rule = _checked(game, change.rule)
                return self._write(game, rule, self._rival(game, rule))
            case Amend():
                old = self._rule(change.number)
                rule = _checked(old.game, change.rule)
                if (rival := self._rival(old.game, rule)) and rival is not old:
                    raise Refused(f"Rule {rival.number} already deals with that. Amend it instead.")
                return self._write(old.game, rule, old)
            case Repeal():
                return self._repeal(self._rule(change.number))
            case NameSpeaker():
                return self._name_speaker(self._member(change.member))
            case Expel():
                self.expelled.append(self._member(change.member))
                return Line(heading="The club", text="is expelled", member=change.member)
            case Award():
                return self._award(change)

    def _rule(self, number: int) -> RuleChange:
        if number not in self.rules:
            raise Refused(f"No rule {number} is in force.")
        return self.rules[number]

    def _rival(self, game: str, rule: Rule) -> RuleChange | None:
        """The rule that says the same, or gives the same setting a value."""
        for row in self.rules.values():
            is_alike = rule["kind"] == row.rule["kind"] == "setting" and rule["key"] == row.rule["key"]
            if row.game == game and (is_alike or row.rule == rule):
                return row
        return None

    def _write(self, game: str, rule: Rule, old: RuleChange | None) -> Line:
        text, was = (
            (rule["text"], "")
            if rule["kind"] == WORDS
            else queries.amendable_in(game).say(rule, self.house(game))
        )
        if (old and old.rule == rule) or (rule["kind"] == "setting" and not was):
            raise Refused(f"That is the rule already: {text}.")
        if old and old is not self._rival(game, rule):
            was = f"“{old.text}”"
        self._last_number += old is None
        number = old.number if old else self._last_number
        self.rules[number] = self._note(RuleChange(number=number, game=game, rule=rule, text=text))
        heading = f"{queries.title_of(game)}, {f'rule {number} amended' if old else 'a new rule'}"
        return Line(heading=heading, text=text, aside=was and f"was {was}", game=game)

    def _repeal(self, old: RuleChange) -> Line:
        self._note(RuleChange(number=old.number, game=old.game, rule=old.rule, text=old.text, is_repeal=True))
        aside = (standard := queries.standard_value(old)) and f"back to {standard}"
        heading = f"{queries.title_of(old.game)}, rule {old.number} repealed"
        return Line(heading=heading, text=old.text, aside=aside, game=old.game)

    def _note(self, row: RuleChange) -> RuleChange:
        if any(earlier.number == row.number for earlier in self.rule_changes):
            raise Refused("The proposal changes one rule twice.")
        row.club = self.club
        self.rule_changes.append(row)
        self.rules.pop(row.number, None)
        return row

    def _member(self, member_id: int) -> Member:
        member = next((each for each in self.club.members.current() if each.pk == member_id), None)
        if member is None:
            raise Refused("It names someone who is not a member.")
        if member in self.expelled:
            raise Refused("It names one member twice.")
        return member

    def _name_speaker(self, member: Member) -> Line:
        if member.user_id == self.club.speaker_id:
            raise Refused("That member is the Speaker already.")
        if self.speaker:
            raise Refused("A club has only one Speaker.")
        self.speaker = member
        return Line(heading="The club", text="becomes Speaker", member=member.pk)

    def _award(self, award: Award) -> Line:
        game = Game.objects.in_play().filter(club=self.club, pk=award.game).first()
        if game is None:
            raise Refused("That game is no longer in play.")
        self.awards.append(award)
        return Line(heading=game.title, text=str(award))


def _checked(game: str, rule: Rule) -> Rule:
    if rule.get("kind") != WORDS:
        return queries.amendable_in(game).check_rule(rule)
    if rule.keys() != {"kind", "text"} or not isinstance(rule["text"], str):
        raise Refused('A rule in words has a "text", and nothing else.')
    return {"kind": WORDS, "text": validation.line(rule["text"].strip().rstrip("."), "rule", WORDS_LIMIT)}
