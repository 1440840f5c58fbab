from datetime import timedelta

from games.admin import desk
from games.correspondence import actions as correspondence
from games.deadlines import actions as deadlines
from games.models import Turn
from games.seats import actions as seats
from tests.support import cast
from tests.support.desk import Admin, address
from tests.support.pages import queries

EXTEND, MAKE_GM = "/admin/games/game/extend/", "/admin/games/game/make-gm/"


def test_an_empty_desk_says_what_to_do(gm):
    text = gm.open().text
    assert "Nothing needs a decision" in text and "Open a game and it goes on the waiting list" in text


def test_games_are_listed_by_deadline_with_who_is_missing(gm):
    paused = cast.running(title="Stopped", turn_length=timedelta(hours=1))
    deadlines.pause(paused.pk, cast.gm(), paused.turn.ref)
    cast.running(title="Slow")
    cast.send(cast.running(title="Quick", turn_length=timedelta(days=1)), "Bob")
    text = gm.open().text
    assert (
        text.index("Quick") < text.index("Missing: Ann, Cy, Di") < text.index("Slow") < text.index("Stopped")
    )
    assert "Nothing needs a decision" in text


def test_each_kind_of_decision_is_raised(gm):
    Turn.objects.filter(pk=cast.running().turn_id).update(failures=1)
    seats.resign(cast.running().pk, cast.account("Ann"))
    seats.apply_to_join(cast.running("mornington", 2).pk, cast.account("Cy"), "Cy")
    correspondence.write_to_gm(cast.running().pk, cast.account("Ann"), "Help")
    cast.waiting(joined=6, start_when_full=False)
    cast.waiting(joined=5)
    text = gm.open().text
    for news in (
        "5 games need",
        "Set aside",
        "Ann’s seat is on offer",
        "newcomer asks",
        "has written",
        "is full",
    ):
        assert news in text


def test_holding_over_is_one_press_and_comes_back_to_the_desk(gm):
    game = cast.running(time_zone="UTC")
    response = gm.client.post(address(game, "hold-over") + "?desk", gm.open().values)
    assert response.url == "/admin/"
    assert cast.fresh(game).turn.deadline == game.turn.deadline + timedelta(days=7)


def test_the_desk_is_paged_and_its_queries_do_not_grow(admin_client, monkeypatch):
    def add_games():
        seats.resign(cast.running().pk, cast.account("Ann"))
        cast.waiting(joined=1)

    monkeypatch.setattr(desk, "PAGE_SIZE", 3)
    add_games()
    few = queries(admin_client, "/admin/")
    for _ in range(3):
        add_games()
    assert queries(admin_client, "/admin/") == few
    assert "4 to 4 of 4" in admin_client.get("/admin/?playing=2").text


def test_all_of_a_gms_games_are_extended_once_and_nobody_elses(admin_user):
    mine = [cast.running(time_zone="UTC") for _ in range(3)]
    theirs = cast.running()
    for game in mine:
        game.gms.add(admin_user)
    tab = Admin(admin_user).open(EXTEND)
    cast.play_turn(mine.pop())
    page = tab.send(by="3 days")
    assert "Extended 2 games by 3 days" in page.text and "Turn 1 has already been played" in page.text
    assert "already moved" in tab.send(by="3 days").text
    moved = [cast.fresh(game).turn.deadline - game.turn.deadline for game in [*mine, theirs]]
    assert moved == [timedelta(days=3), timedelta(days=3), timedelta()]


def test_another_gms_game_cannot_be_slipped_into_an_extension(gm):
    game = cast.running()
    assert Admin(cast.gm("other")).client.post(EXTEND, gm.open(EXTEND).values).status_code == 403
    assert cast.fresh(game).turn.deadline == game.turn.deadline


def test_the_owner_makes_a_gm_from_the_desk(admin_user):
    ann, owner = cast.account("Ann"), Admin(admin_user)
    assert f'action="{MAKE_GM}"' in owner.open().response.text
    assert "must sign up first" in owner.open(MAKE_GM).send(account="nobody").text
    assert "ann-account is now a GM" in owner.open(MAKE_GM).send(account=" Ann-Account@example.com").text
    assert "Make someone a GM" not in Admin(ann).open().text


def test_a_gm_cannot_make_a_gm(gm):
    assert gm.client.post(MAKE_GM, {"account": cast.account("Ann").username}).status_code == 403
    assert not cast.account("Ann").is_gm
