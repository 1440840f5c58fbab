"""House rules drawn at random from whatever a game declares, leaning to the extremes."""


def random_house(amendable, dice):
    if not amendable:
        return {}
    share = dice.choice([0.05, 0.3, 0.9])
    rules = [_rule("setting", each, dice) for each in amendable.settings if dice.random() < share]
    for ban in amendable.bans:
        most = min(ban.most, len(ban.choices))
        names = dice.sample(sorted(ban.choices), dice.choice([0, 1, dice.randint(0, most), most]))
        rules += [{"kind": "ban", "key": ban.key, "value": name} for name in names]
    for _ in range(dice.choice([0, 2, 20])):
        trigger, effect = dice.choice(amendable.triggers), dice.choice(amendable.effects)
        conditions = {each.key: _value(each, dice) for each in trigger.conditions if dice.random() < 0.2}
        if amount := _value(effect, dice):
            rules.append(
                {"kind": "trigger", "when": trigger.key, "if": conditions, "then": {effect.key: amount}}
            )
    return amendable.house_of(rules)


def _rule(kind, setting, dice):
    return {"kind": kind, "key": setting.key, "value": _value(setting, dice)}


def _value(setting, dice):
    if setting.choices:
        return dice.choice(sorted(setting.choices))
    if setting.tokens:
        codes = dice.sample(sorted(setting.tokens), dice.choice([0, 1, 1, 3]))
        return {code: dice.choice([1, 2, setting.most]) for code in codes}
    return dice.choice([setting.least, setting.most, dice.randint(setting.least, setting.most)])
