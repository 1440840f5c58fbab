"""Knockouts and leagues, from the form to the winner."""

from collections import Counter
from itertools import combinations

import pytest
from django.utils import timezone

from games import tasks
from games.accounts.actions import close_account
from games.core.errors import Refused
from games.core.locking import lock
from games.corrections import actions as corrections
from games.engine.chance import Chance
from games.engine.protocol import Outcome
from games.models import Game, Tournament
from games.results.seasons import Season
from games.seats import actions as seats
from games.tournaments import actions, pairing
from games.turns.steps import drop_open_turn, end_early, finish_game
from tests.support import cast
from tests.support.ordering import signed_in
from tests.support.pages import said, words

pytestmark = pytest.mark.django_db
FORM = {"title": "The Cup", "kind": "mornington", "format": "knockout", "size": 4, "pace": 3600}


def entered(number, organiser="gm", query="", **form):
    cast.gm()
    address = signed_in(organiser).post(f"/tournaments/new/{query}", FORM | {"size": number} | form).url
    for name in cast.NAMES[:number]:
        assert signed_in(name).post(address, {"do": "enter", "pseudonym": name}).status_code == 302
    return Tournament.objects.get()


def end_games(winner):
    """End each game in play. `winner` picks from its players, or gives None for a draw."""
    games = list(Game.objects.in_play().order_by("pk"))
    for game in games:
        cast.send(game, game.players[0], ready=True)
        with lock(game.pk) as locked:
            if name := winner(game.players):
                drop_open_turn(locked)
                finish_game(locked, Outcome((name,), f"{name} wins."))
            else:
                end_early(locked, "drawn")
    tasks.update_results()
    tasks.update_results()
    return [game.players for game in games]


def page(tournament, name="Ann"):
    return words(signed_in(name).get(tournament.get_absolute_url()))


@pytest.mark.parametrize("size", range(3, 13))
def test_in_a_league_everyone_meets_once_and_plays_first_about_half_the_time(size):
    names = list(cast.NAMES[:size])
    rounds = pairing.league_rounds(names, Chance("seed"))
    pairs = [pair for each in rounds for pair in each]
    assert sorted(map(sorted, pairs)) == sorted(map(sorted, combinations(names, 2)))
    assert all(len({name for pair in each for name in pair}) == 2 * len(each) for each in rounds)
    assert set(Counter(first for first, _ in pairs).values()) <= {(size - 1) // 2, size // 2}


def test_a_knockout_of_five_has_byes_for_different_players_and_one_winner():
    cup = entered(5)
    assert [len(end_games(min)) for _ in range(4)] == [2, 1, 1, 0]
    byes = list(cup.matches.filter(second=None).values_list("first__name", flat=True))
    assert len(set(byes)) == 2 and "Won by Ann" in page(cup) and cup.seed in page(cup)
    assert "was won by Ann" in cast.notices("Ed", "seat")[-1].text


def test_a_draw_is_replayed_the_other_way_round_and_then_goes_to_a_lot():
    cup = entered(4)
    assert cup.seed not in page(cup) and "Go to your game" in page(cup)
    first, replays = end_games(lambda _: None), end_games(lambda _: None)
    assert replays == [players[::-1] for players in first]
    assert page(cup).count("by lot") == 3 and len(end_games(min)) == 1  # Once is in the rules.


def test_a_league_has_a_cross_table_and_a_withdrawal_gives_walkovers():
    league = entered(4, format="league")
    signed_in("Ann").post(league.get_absolute_url(), {"do": "withdraw"})
    assert [len(end_games(max)) for _ in range(4)] == [2, 1, 1, 0]
    table = signed_in("Bob").get(league.get_absolute_url()).context["cross_table"]
    assert [(row["record"].name, row["record"].points) for row in table] == [
        ("Di", 6),
        ("Cy", 4),
        ("Bob", 2),
        ("Ann", 0),
    ]
    assert "Won by Di" in page(league)


def test_an_entrant_who_leaves_their_seat_loses_even_a_drawn_game():
    cup = entered(4)
    for game in Game.objects.all():
        seats.resign(game.pk, cast.account(game.players[1]))
    stayed = {players[0] for players in end_games(lambda _: None)}
    assert set(Game.objects.in_play().get().players) == stayed and cup.matches.count() == 3


def test_only_its_organiser_starts_or_cancels_it_and_a_refusal_keeps_what_was_typed():
    cup = actions.open_tournament(cast.gm(), Tournament(title="Cup", kind="czech", format="knockout", size=8))
    gm, ann, address = signed_in("gm"), signed_in("Ann"), cup.get_absolute_url()
    assert 'value="a:b"' in ann.post(address, {"do": "enter", "pseudonym": "a:b"}).text
    for _ in range(2):
        ann.post(address, {"do": "enter", "pseudonym": "Ann"})
    assert {ann.post(address, {"do": what}).status_code for what in ("start", "cancel")} == {403}
    assert "you are its GM" in said(gm.post(address, {"do": "enter", "pseudonym": "Boss"}))
    assert "at least 4 players" in said(gm.post(address, {"do": "start"})) and cup.entrants.count() == 1
    assert "4 to 64 players" in said(gm.post("/tournaments/new/", FORM | {"size": 3}))
    gm.post(address, {"do": "cancel"})
    assert not Tournament.objects.exists() and "cancelled" in cast.notices("Ann", "seat")[0].text


def test_a_clubs_tournament_is_its_speakers_to_open_and_its_members_to_enter(client, time_machine):
    club = cast.club(4, is_unlisted=True)
    query = f"?club={club.pk}"
    assert [
        signed_in(name).post(f"/tournaments/new/{query}", FORM).status_code for name in ("Bob", "Lou")
    ] == [403, 404]
    cup = entered(4, "Ann", query)
    assert all(game.club == club and game.is_unlisted and game.run_by_players for game in Game.objects.all())
    assert client.get(cup.get_absolute_url()).status_code == 404 and "The Cup" not in words(
        client.get("/tournaments/")
    )
    end_games(min)
    table = f"/clubs/{club.pk}/table/"
    assert [record.points for record in signed_in("Di").get(table).context["records"]] == [2, 2, 0, 0]
    season = Season.at(timezone.now())
    time_machine.move_to(season.next.start)
    assert not signed_in("Di").get(table).context["records"]
    assert signed_in("Di").get(table, {"season": season.slug}).context["records"]
    assert client.get(table).status_code == 404


def rewrite(game, winner):
    """As a correction of its last turn would."""
    with lock(game.pk) as locked:
        finish_game(locked, Outcome((winner,), f"{winner} wins."))
    tasks.update_results()


def test_a_correction_that_changes_the_champion_is_told_to_everyone():
    cup = entered(4)
    runner_up = max([end_games(min) for _ in range(2)][-1][0])
    final = Game.objects.latest("pk")
    rewrite(final, "Ann")
    assert len([each for each in cast.notices("Bob", "seat") if "won by" in each.text]) == 1
    rewrite(final, runner_up)
    assert f"won by {runner_up}" in cast.notices("Bob", "seat")[-1].text
    assert f"Won by {runner_up}" in page(cup)


def test_a_final_that_is_taken_back_reopens_the_tournament():
    cup = entered(4)
    for _ in range(2):
        end_games(min)
    final = Game.objects.latest("pk")
    corrections.take_back_turn(final.pk, cast.gm(), final.turns.published().get(number=1).ref, "A slip")
    tasks.update_results()
    assert "Won by" not in page(cup) and "reopened" in cast.notices("Bob", "seat")[-1].text
    end_games(lambda _: None)
    (replay,) = end_games(max)
    assert f"Won by {max(replay)}" in page(cup)


def test_a_league_waits_for_an_earlier_game_that_a_correction_has_revived():
    league = entered(3, format="league")
    for _ in range(2):
        end_games(min)
    first, last = Game.objects.earliest("pk"), Game.objects.latest("pk")
    corrections.take_back_turn(first.pk, cast.gm(), first.turns.published().get(number=1).ref, "A slip")
    with lock(last.pk) as locked:
        end_early(locked, "drawn")
    tasks.update_results()
    assert "Won by" not in page(league)
    end_games(min)
    assert "Won by" in page(league)


def test_two_who_both_default_in_a_league_get_no_point():
    league = entered(3, format="league")
    game = Game.objects.get()
    for name in game.players:
        seats.resign(game.pk, cast.account(name))
    for name in cast.NAMES[:3]:
        actions.withdraw(league.pk, cast.account(name))
    with lock(game.pk) as locked:
        end_early(locked, "abandoned")
    tasks.update_results()
    table = signed_in("Bob").get(league.get_absolute_url()).context["cross_table"]
    assert [row["record"].points for row in table] == [0, 0, 0] and "Won by nobody" in page(league)


def test_an_entrant_who_never_turns_up_loses_a_game_that_is_abandoned():
    league = entered(3, format="league")
    game = Game.objects.get()
    present, absent = game.players
    for _ in range(6):
        cast.play_turn(game, {present: "Pass", absent: None})
    corrections.end_game(game.pk, cast.gm(), cast.fresh(game).turn.ref, "abandoned", "No opponent")
    tasks.update_results()
    best = signed_in("Bob").get(league.get_absolute_url()).context["cross_table"][0]["record"]
    assert (best.name, best.points) == (present, 2)


def test_an_entrant_who_closes_their_account_before_the_start_gives_up_their_place():
    cup = actions.open_tournament(cast.gm(), Tournament(title="Cup", kind="czech", format="league", size=3))
    for name in ("Ann", "Bob"):
        actions.enter(cup.pk, cast.account(name), name)
    close_account(cast.account("Ann"))
    actions.enter(cup.pk, cast.account("Cy"), "Cy")
    assert "2 of 3 have entered" in page(cup, "Bob")


def test_its_gm_cannot_close_their_account_until_it_is_over():
    actions.open_tournament(cast.gm(), Tournament(title="Cup", kind="czech", format="knockout", size=8))
    with pytest.raises(Refused, match="GM of the tournament “Cup”"):
        close_account(cast.gm())
