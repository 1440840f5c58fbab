from datetime import timedelta

import pytest
from django.utils import timezone

from games.core import published
from games.core.errors import Forbidden, Late, Refused, Stale
from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.deadlines import actions as deadlines
from games.engine.protocol import Verdict
from games.engine.record import encode
from games.game_settings import actions as game_settings
from games.lobby import actions as lobby
from games.models import Game, Guest, Heartbeat, Outage, Turn, TurnRef
from games.practice import actions as practice
from games.rulings import actions
from games.rulings.queries import entries
from games.seats import actions as seats
from games.turns import actions as turns
from tests.support import cast

pytestmark = pytest.mark.django_db


@pytest.fixture
def quiz(clock):
    game = cast.running("hand-run", 3, early_resolution=True)
    cast.send(game, "Ann", "1. Paris\r\n\r\n2. Rome", ready=True)
    cast.send(game, "Bob", "No idea", ready=True)
    return game


def readable(game, gm=None):
    game = cast.fresh(game)
    return {entry.player: entry.text for entry in entries(gm or cast.gm(), game, game.turn)}


def scores(game):
    return {row["player"]: row["cells"][-1] for row in cast.fresh(game).standings["rows"]}


def test_nothing_unseals_the_entries_before_the_deadline(quiz):
    cast.send(quiz, "Cy", "All three are ready", ready=True)
    with pytest.raises(Refused, match="sealed"):
        turns.run_turn_now(quiz.pk, cast.gm(), TurnRef(1))
    with pytest.raises(Refused, match="sealed"):
        cast.rule(quiz)
    assert readable(quiz) == {}


def test_the_deadline_closes_the_turn_and_calls_the_gm_once(quiz, clock):
    game = cast.pass_deadline(quiz, clock)
    turns.resolve_turn(game.pk, game.turn_id)
    assert readable(game) == {"Ann": "1. Paris\n\n2. Rome", "Bob": "No idea", "Cy": None}
    assert [notice.subject for notice in cast.notices("gm", "gm")] == ["Test game: turn 1 awaits your ruling"]
    assert game.turns_played == 0
    assert not turns.claim("due_at") and not Turn.objects.overdue(timezone.now()).exists()


def test_an_outage_moves_the_deadline_and_the_entries_stay_sealed(quiz, clock):
    Outage.objects.create(began_at=quiz.turn.deadline - timedelta(hours=1), ended_at=quiz.turn.deadline)
    assert cast.pass_deadline(quiz, clock).turn.deadline > timezone.now()
    assert readable(quiz) == {}


def test_nothing_reopens_a_closed_turn(quiz, clock):
    cast.pass_deadline(quiz, clock)
    Heartbeat.objects.create(name="a process that has died", at=quiz.started_at)
    with pytest.raises(Late):
        cast.send(quiz, "Cy", "After the GM has read the others")
    with pytest.raises(Stale, match="has closed"):
        deadlines.move_deadline(quiz.pk, cast.gm(), TurnRef(1), timezone.now() + timedelta(days=1))
    with pytest.raises(Stale, match="has closed"):
        deadlines.pause(quiz.pk, cast.gm(), TurnRef(1))


def test_a_ruling_publishes_the_report_and_press_and_gives_a_whole_turn(quiz, clock):
    correspondence.write_press(quiz.pk, cast.account("Bob"), PressDraft("Too hard"))
    cast.pass_deadline(quiz, clock)
    clock.shift(timedelta(days=3))
    game = cast.rule(quiz, report="Paris was right.", scores={"Ann": 2.5}, brief="Name a river.")
    assert scores(game) == {"Ann": "2.5", "Bob": "0", "Cy": "0"}
    assert game.turn.deadline >= timezone.now() + timedelta(days=7)
    assert game.seats.get(name="Cy").occupant.nmrs == 1
    letter = cast.notices("Cy", "report")[0].text
    assert all(part in letter for part in ("> 2. Rome", "Paris was right.", "Name a river.", "Too hard"))
    assert cast.difference_on_replay(game) is None


def test_private_results_and_private_entries_reach_nobody_else_and_no_record(clock):
    game = cast.running("hand-run", 2, options={"entries": "private"})
    cast.send(game, "Ann", "Dive to 40 fathoms")
    game = cast.rule(cast.pass_deadline(game, clock), {"Ann": "A ping to the north"}, ends=True)
    assert "A ping to the north" in cast.notices("Ann", "message")[0].text
    public = [encode(published.record(game)).decode(), cast.log(game)]
    public += [notice.text for notice in cast.account("Bob").notices.all()]
    assert not [text for text in public if "fathoms" in text or "A ping" in text]
    assert cast.difference_on_replay(game) is None


def test_a_gm_who_plays_or_has_played_can_neither_read_nor_rule(clock):
    game = cast.waiting("hand-run", 2, 1)
    lobby.join(game.pk, cast.gm(), "The Boss")
    cast.pass_deadline(game, clock)
    assert "needs a co-GM" in cast.notices("gm", "gm")[0].text
    for _ in ("seated", "resigned"):
        with pytest.raises(Forbidden):
            readable(game)
        with pytest.raises(Forbidden):
            cast.rule(game)
        if game.seats.filter(occupant__user=cast.gm()):
            seats.resign(game.pk, cast.gm())
    game_settings.appoint_co_gm(game.pk, cast.gm(), cast.gm("other").username)
    assert readable(game, cast.gm("other")) == {"Ann": None, "The Boss": None}


def test_a_standby_who_arrives_after_the_deadline_changes_no_entry_and_takes_no_nmr(quiz, clock):
    cast.pass_deadline(quiz, clock)
    for name, standby in [("Bob", "Di"), ("Cy", "Ed")]:
        seats.resign(quiz.pk, cast.account(name))
        seats.take_seat(quiz.pk, cast.account(standby), quiz.seats.get(name=name).pk)
    game = cast.rule(quiz)
    assert cast.report(game, 1)["Bob"]["played"] == "No idea"
    assert game.seats.get(name="Cy").occupant.nmrs == 0


def test_three_missed_turns_put_the_seat_on_offer_but_never_to_a_computer(quiz):
    for _ in range(3):
        cast.play_turn(quiz, {"Cy": None})
    seat = quiz.seats.get(on_offer=True)
    with pytest.raises(Refused, match="computer cannot play"):
        seats.fill_seat(quiz.pk, cast.gm(), seat.pk, computer=True)
    assert quiz.seats.get(name="Cy").user == cast.account("Cy")


def test_a_newcomer_plays_from_the_open_turn(quiz):
    seats.admit(quiz.pk, cast.gm(), seats.apply_to_join(quiz.pk, cast.account("Di"), "Di").pk)
    cast.send(quiz, "Di", "Just in time")
    game = cast.rule(cast.close(quiz), scores={"Di": 4})
    assert scores(game)["Di"] == "4"
    assert cast.difference_on_replay(game) is None


def test_the_gm_may_take_a_missing_entry_late_but_replace_none(quiz, clock):
    cast.pass_deadline(quiz, clock)
    actions.enter_late(quiz.pk, cast.gm(), TurnRef(1), quiz.seats.get(name="Cy").pk, "By post")
    with pytest.raises(Refused, match="has an entry already"):
        actions.enter_late(quiz.pk, cast.gm(), TurnRef(1), quiz.seats.get(name="Ann").pk, "Forged")
    assert cast.report(cast.rule(quiz), 1)["Cy"]["played"] == "By post"
    assert "Took an entry for Cy after turn 1 had closed" in cast.log(quiz)


def test_a_corrected_ruling_replaces_the_old_and_can_revive_the_game(quiz):
    cast.rule(cast.close(quiz), scores={"Ann": 5}, ends=True)
    verdict = Verdict(report="Bob was right after all", scores={"Bob": 5})
    actions.correct_ruling(quiz.pk, cast.gm(), TurnRef(1), verdict, {"Bob": "Sorry"}, "A slip")
    corrections.rerun_turn(quiz.pk, cast.gm(), TurnRef(1, 1), "Cy", "Found\nin spam", "Lost mail")
    game = cast.fresh(quiz)
    assert (game.turn.number, scores(game)) == (2, {"Bob": "5", "Ann": "0", "Cy": "0"})
    assert game.turns.readable().filter(number=1).count() == 3
    assert "corrected result for turn 1" in cast.notices("Bob", "message")[0].text
    assert cast.difference_on_replay(game) is None


def test_no_correction_seals_entries_that_the_gm_may_have_read(quiz):
    cast.close(cast.run_turn(quiz))
    with pytest.raises(Refused, match="Turn 2 has closed since"):
        actions.correct_ruling(quiz.pk, cast.gm(), TurnRef(1), Verdict(report="New"), {}, "A slip")


def test_a_refused_ruling_publishes_nothing(quiz):
    cast.close(quiz)
    with pytest.raises(Refused, match="result for Bob has 5,001 characters"):
        cast.rule(quiz, {"Ann": "Fine", "Bob": "x" * 5001})
    assert cast.fresh(quiz).awaits_ruling and not quiz.messages.exists() and not quiz.adjustments.exists()


def test_it_is_offered_nowhere_that_has_no_gm(client):
    with pytest.raises(Refused, match="needs a GM"):
        cast.table("hand-run")
    with pytest.raises(Refused):
        practice.start_practice(Guest("key"), Game(kind="hand-run", size=2))
    for address in ("/", "/practice/", "/games/new/", "/rules/", "/rules/hand-run/"):
        assert 'value="hand-run"' not in client.get(address).text
