import pytest
from django.core.management import CommandError, call_command

from games import demo, demo_club
from games.engine.registry import GAMES
from games.models import Game
from nomicweb.players.models import User
from tests.support import cast


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["cottaging", "ostrich"])
def test_the_demo_plays_marked_games_that_replay(db, kind):
    demo.play_games(GAMES[kind].info)
    games = Game.objects.all()
    assert {game.status for game in games} == {"open", "running", "finished"}
    assert all(game.is_demo and game.title.startswith("Demo: ") for game in games)
    assert [cast.difference_on_replay(game) for game in games.exclude(status="open")].count(None) == len(
        games
    ) - 1
    assert not any(user.has_usable_password() for user in User.objects.all())


def test_the_demo_is_never_mixed_with_real_games(db):
    cast.waiting()
    with pytest.raises(CommandError, match="already has games"):
        call_command("demo")


def test_the_demo_shows_an_edited_issue(db, client):
    cast.play_turn(cast.running(title="A game"))
    demo.edit_issue()
    titles = [each.title for each in client.get("/zine/").context["contents"].sections]
    assert titles == ["Editorial", "How to miss a deadline", "Letters", "A game"]


def test_the_demos_quiz_has_a_report_and_a_turn_that_awaits_a_ruling(db):
    demo.play_quiz(GAMES["hand-run"].info)
    quiz = Game.objects.get(is_demo=True)
    assert (quiz.turns_played, quiz.awaits_ruling, cast.difference_on_replay(quiz)) == (1, True, None)


@pytest.mark.slow
def test_the_demo_has_a_club_that_changed_the_rules_of_its_game(db):
    club = demo_club.found_club()
    game = club.games.get()
    assert game.is_demo and game.status == "finished" and cast.difference_on_replay(game) is None
    assert game.options_in()["house"].keys() >= {"prices", "closed", "triggers"}
    assert set(club.proposals.values_list("status", flat=True)) == {"adopted", "rejected", "voting"}
