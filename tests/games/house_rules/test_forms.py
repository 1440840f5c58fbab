import json

import pytest
from django.urls import reverse

from games.engine.registry import amendable
from games.house_rules.forms import RuleForm
from games.models import Game
from tests.support import cast

pytestmark = pytest.mark.django_db
FINE = {"kind": "setting", "key": "nmr_fine", "value": 3}
HOSTED = {"kind": "cottaging", "size": 6, "pace": 60, "who": "link", "name": "Ann"}


def answered(topic, **values):
    return {"rule-topic": topic, "rule-shown": topic} | {
        f"rule-{name}": value for name, value in values.items()
    }


def test_the_second_step_starts_from_the_value_in_force():
    form = RuleForm(amendable("cottaging"), {"rule-topic": "setting:nmr_fine"}, {"nmr_fine": 4})
    assert not form.is_valid() and not form.errors
    assert [field.value() for field in form.answers] == [4]


def test_a_value_typed_for_one_topic_is_not_taken_for_another():
    data = answered("setting:nmr_fine", value="3") | {"rule-topic": "setting:trap_fine"}
    assert not RuleForm(amendable("cottaging"), data).is_valid()


def test_a_trigger_has_only_the_conditions_that_were_chosen():
    data = answered("trigger:encounter", if_option="Buns", if_extra="", then="gains:", amount="2")
    form = RuleForm(amendable("cottaging"), data)
    assert form.is_valid()
    assert form.rule == {
        "kind": "trigger",
        "when": "encounter",
        "if": {"option": "Buns"},
        "then": {"gains": 2},
    }


@pytest.mark.parametrize(("value", "cause"), [("10", "the rule already"), ("101", "100"), ("", "required")])
def test_a_value_that_makes_no_rule_is_explained(value, cause):
    assert cause in str(RuleForm(amendable("cottaging"), answered("setting:nmr_fine", value=value)).errors)


def test_a_host_builds_a_rule_without_opening_the_game_or_losing_what_they_typed(client):
    client.force_login(cast.account("Ann"))
    data = HOSTED | {"title": "Ours", "house-add": ""} | answered("setting:nmr_fine", value="3")
    page = client.post(reverse("games:start"), data)
    assert "The fine for an NMR is 3 points (was 10 points)." in page.text and 'value="Ours"' in page.text
    assert not Game.objects.exists()
    # The second rule is finished, though its own button was never pressed.
    data = (
        HOSTED
        | {"house-rules": page.context["form"].rules.written}
        | answered("ban:barred", value="Handcuffs")
    )
    client.post(reverse("games:start"), data)
    assert Game.objects.get().options == {"house": {"nmr_fine": 3, "barred": ["Handcuffs"]}}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"rule-topic": "setting:nmr_fine"}, "Finish the house rule"),
        ({"house-rules": "[7"}, "could not be read"),
        ({"house-rules": json.dumps([FINE]), "kind": "czech", "size": 2}, "does not fit this game"),
    ],
)
def test_no_game_opens_without_a_rule_that_was_asked_for(client, data, cause):
    client.force_login(cast.account("Ann"))
    assert cause in client.post(reverse("games:start"), HOSTED | data).text
    assert not Game.objects.exists()


def test_a_gm_opens_a_game_with_house_rules(client):
    client.force_login(cast.gm())
    data = {"title": "Ours", "size": 6, "turn_length": "1 day", "time_zone": "UTC", "identities": "end"}
    data |= {"absence_days": 0, "house-rules": json.dumps([FINE])}
    client.post(reverse("admin:games_game_add") + "?kind=cottaging", data)
    assert Game.objects.get().options == {"house": {"nmr_fine": 3}}


def test_a_gm_amends_a_game_once_and_a_stale_tab_undoes_nothing(client):
    game = cast.running()
    client.force_login(cast.gm())
    url = reverse("admin:games_game_act", args=[game.pk, "amend"])
    data = {"turn": "1.0", "seen": "{}", "reason": "Agreed", "house-rules": json.dumps([FINE])}
    assert client.post(url, data | {"house-add": ""}).status_code == 200
    assert [client.post(url, data).status_code for _ in range(2)] == [302, 302]
    assert "changed since you opened" in client.post(url, data | {"house-rules": "[]"}).text
    assert cast.fresh(game).coming_house == {"nmr_fine": 3}
    assert len(cast.notices("Ann", "message")) == 1


def test_a_practice_game_can_have_house_rules(client):
    client.post(reverse("games:practice"), {"game": "cottaging", "house": '{"nmr_fine": 3}'})
    assert Game.objects.get().rules().house.nmr_fine == 3
    page = client.post(reverse("games:practice"), {"game": "cottaging", "house": '{"fines": 3}'})
    assert page.status_code == 400 and "no setting" in page.text


@pytest.mark.parametrize("seen", ["[" * 20_000, "[" * 100_000, "[]"], ids=["deep", "long", "a list"])
def test_an_amendment_with_a_damaged_hidden_field_is_refused(client, seen):
    game = cast.running()
    client.force_login(cast.gm())
    data = {"turn": "1.0", "seen": seen, "reason": "Agreed", "house-rules": json.dumps([FINE])}
    assert "This form is incomplete" in client.post(f"/admin/games/game/{game.pk}/amend/", data).text
    assert not cast.fresh(game).amendments
