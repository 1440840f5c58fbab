import pytest

from games.engine.json_file import SIZE_LIMIT
from games.engine.protocol import FREE_TEXT_LIMIT
from games.engine.record import decode
from games.engine.verify import verify
from games.models import Seed
from nomicweb.cli import main
from nomicweb.ops import limits
from tests.support import cast
from tests.support.pages import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def finished():
    return cast.play_out(cast.running())


def check(client, game):
    return words(client.get(f"/games/{game.pk}/check/"))


def test_a_running_game_shows_the_hash_and_has_no_record(client):
    game = cast.running()
    assert game.seed_hash in check(client, game)
    assert Seed.objects.filter(game=game).get().secret not in check(client, game)
    assert client.get(f"/games/{game.pk}/record.json").status_code == 404


def test_the_downloaded_record_verifies(client, finished):
    for _ in ("fresh", "cached"):
        response = client.get(f"/games/{finished.pk}/record.json")
        assert response["Content-Disposition"] == f'attachment; filename="cottaging-{finished.pk}.json"'
        assert verify(decode(response.content)) is None


def test_a_finished_game_shows_its_seed_and_replays(client, finished):
    assert "The replay agrees" in check(client, finished)
    assert Seed.objects.filter(game=finished).get().secret in check(client, finished)


def test_a_stored_result_that_was_altered_is_named(client, finished):
    check(client, finished)
    turn = finished.turns.get(number=2)
    turn.rulings[0]["points"] += 1
    turn.save()
    assert f"differs from what was publishedTurn 2, {turn.rulings[0]['actor']}, points" in check(
        client, finished
    )


def test_a_changed_seed_is_caught(client, finished):
    Seed.objects.filter(game=finished).update(secret="another")
    assert "VerdictDifferent" in check(client, finished)


def test_only_fresh_replays_count_against_the_limit(client, finished, monkeypatch):
    monkeypatch.setattr(limits, "REPLAYS", limits.Limit(1, "replays", limits.MINUTE))
    assert check(client, finished) == check(client, finished)
    Seed.objects.filter(game=finished).update(secret="another")
    assert client.get(f"/games/{finished.pk}/check/").status_code == 429


def test_a_record_of_long_entries_verifies_though_other_files_may_not_be_so_large(client, tmp_path, capsys):
    game = cast.running("hand-run", 12, options={"rounds": 8})
    while game.turn:
        game = cast.play_turn(game, dict.fromkeys(game.players, "\N{METRO}" * FREE_TEXT_LIMIT))
    path = tmp_path / "record.json"
    assert path.write_bytes(client.get(f"/games/{game.pk}/record.json").content) > SIZE_LIMIT
    assert main(["verify", str(path)]) == 0
    assert "is verified" in capsys.readouterr().out
