import re

import pytest

from games.catalogue.cottaging.board import chart
from games.catalogue.cottaging.rules import PAYOFFS
from games.clubs import actions as clubs
from games.corrections import actions as corrections
from games.models import TurnRef
from games.points_of_order import actions as points_of_order
from tests.support import cast
from tests.support.pages import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def played():
    """A first turn with a Standoff, an NMR and an amendment, and the pairs who met in it."""
    game = cast.running()
    pairs = (one, two), (three, four), _ = game.position["pairings"][0]
    written = {one: "Danglies + Handcuffs", two: "Danglies", three: None, four: "Elbows"}
    return cast.play_turn(game, written), pairs


def test_a_report_shows_the_arithmetic_and_the_rule_behind_each_fine(client, played):
    game, ((one, two), (three, four), _) = played
    page = words(client.get(f"/games/{game.pk}/turns/1/"))
    assert f"{one} Danglies + Handcuffs −20 × 2 for own Handcuffs −40" in page
    assert f"v {two} Danglies −20 × 3 for opponent's Handcuffs −60" in page
    assert "Standoff Neither may play Danglies next turn (rule 3)" in page
    assert f"{three} is fined 10 for an NMR (rule 9)" in page
    assert f"{four} ordered “Elbows”, which was amended to" in page
    assert f"{four} is fined 10 for an order that had to be amended (rule 7)" in page


def test_the_fixtures_show_results_and_meetings_to_come(client, played):
    game, ((one, two), _, _) = played
    page = words(client.get(f"/games/{game.pk}/"))
    assert f"{one} −40 : −60 {two}" in page
    assert all(
        f"{first} v {second}" in page for pairs in game.position["pairings"][1:] for first, second in pairs
    )


def test_each_line_of_the_chart_ends_at_the_players_score_even_after_a_waiver(client, played):
    game, (_, (three, _), _) = played
    cast.play_turn(game)
    corrections.waive_fine(game.pk, cast.gm(), TurnRef(1), three, "The post was late.")
    ends = re.findall(
        r'"(\w+)’s total after each turn: -?\d+, (-?\d+)"', client.get(f"/games/{game.pk}/").text
    )
    scores = {name: str(sheet["score"]) for name, sheet in cast.fresh(game).position["players"].items()}
    assert dict(ends) == scores


def test_the_chart_includes_a_speakers_award(client):
    club = clubs.found_club(cast.account("Lou"), "Ours")
    for name in cast.NAMES[:6]:
        clubs.join(club.pk, cast.account(name), club.invitation)
    game = cast.play_turn(cast.running(club=club))
    before = game.position["players"]["Ann"]["score"]
    points_of_order.raise_point(club.pk, cast.account("Ann"), "That rhymed", game.pk)
    points_of_order.answer_point(
        club.pk, cast.account("Lou"), 1, "It did", player="Ann", amount=3, unit="points"
    )
    game = cast.play_turn(cast.fresh(game))
    score = game.position["players"]["Ann"]["score"]
    assert f"Ann’s total after each turn: {before}, {score}" in client.get(f"/games/{game.pk}/").text
    assert score - before - cast.report(game, 2)["Ann"]["points"] == 3


def test_the_chart_spans_its_frame_with_the_leader_first():
    leader, other = chart.score_chart({"Ann": [5, -30], "Bob": [0, 10]}, 2).lines
    assert (leader.player, leader.points[-1]) == ("Bob", (chart.RIGHT, chart.TOP))
    assert other.points[-1] == (chart.RIGHT, chart.BOTTOM)


def test_a_chart_of_nothing_but_noughts_is_flat():
    drawn = chart.score_chart({"Ann": [0]}, 5)
    assert {y for _, y in drawn.lines[0].points} == {drawn.zero}


def test_the_rules_page_has_the_engines_table(client):
    page = client.get("/rules/cottaging/").text.replace("−", "-")
    for option, scores in PAYOFFS.items():
        assert option + "</th>" + "".join(f'<td class="num">{each}</td>' for each in scores.values()) in page
