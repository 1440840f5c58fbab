import pytest
from django.conf import settings

from games.core.errors import Forbidden, Refused
from games.models import Guest, Trial
from games.trials import actions, queries
from tests.support import cast

pytestmark = pytest.mark.django_db


@pytest.fixture
def proposal():
    club = cast.club()
    cast.adopt(club, cast.setting("trap_fine", 1, "cottaging"))
    return cast.propose(club, "Ann", cast.setting("payoffs/Danglies/Danglies", 50, "cottaging"))


def ask(proposal, name="Bob", kind="cottaging"):
    actions.ask_for_self_play(proposal.club_id, cast.account(name), proposal.number, kind)


def test_a_practice_game_has_the_clubs_rules_and_the_proposal(proposal):
    game = actions.practise(Guest("key"), proposal, "cottaging")
    assert game.is_practice and game.club is None
    assert game.options["house"] == {"trap_fine": 1, "payoffs": {"Danglies": {"Danglies": 50}}}


def test_self_play_compares_games_without_and_with_it_and_stops_at_its_budget(proposal, monkeypatch, client):
    monkeypatch.setattr(actions, "MOST_PAIRS", 3)
    monkeypatch.setattr(actions, "SLICE_SECONDS", 0)
    ask(proposal)
    ask(proposal, "Cy")
    assert [options["house"].keys() for options in Trial.objects.get().options] == [
        {"trap_fine"},
        {"trap_fine", "payoffs"},
    ]
    actions.play_a_slice()
    (summary,) = queries.summaries(proposal)
    assert (summary.status, summary.pairs) == ("playing", 1)
    Trial.objects.update(seconds=queries.MOST_SECONDS - 0.001)
    actions.play_a_slice()
    (summary,) = queries.summaries(proposal)
    assert (summary.status, summary.pairs) == ("done", 2)
    client.force_login(cast.account("Cy"))
    assert "2 games each way between 6 computers" in client.get(proposal.get_absolute_url()).text
    rounds = str(summary.size - 1)
    assert summary.rows[0] == ("Rounds, median", rounds, rounds)
    for column in (1, 2):
        assert sum(int(row[column][:-1]) for row in summary.rows[3:]) == pytest.approx(100, abs=3)


def test_a_trial_that_fails_uses_up_its_budget(proposal, caplog):
    ask(proposal)
    Trial.objects.update(size=1, seconds=queries.MOST_SECONDS - 1)
    actions.play_a_slice()
    assert queries.summaries(proposal)[0].status == "done" and "Self-play failed" in caplog.text


def test_only_a_member_asks_and_only_about_a_game_that_it_changes(proposal):
    with pytest.raises(Forbidden):
        ask(proposal, "Lou")
    with pytest.raises(Refused, match="does not change"):
        ask(proposal, kind="czech")


def test_self_play_shares_its_workers_with_no_game():
    queues = {task: route["queue"] for task, route in settings.CELERY_TASK_ROUTES.items()}
    own = queues["games.tasks.self_play"]
    assert {task for task in queues if queues[task] == own} == {
        "games.tasks.self_play",
        "network.tasks.build_draft",
    }
    assert own != settings.CELERY_TASK_DEFAULT_QUEUE
