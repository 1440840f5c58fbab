import pytest
from django.apps import apps
from django.contrib import admin

from games.admin.commands import COMMANDS
from games.core.gm.game_view import GMGameView
from games.correspondence import actions as correspondence
from games.correspondence.steps import PressDraft
from games.game_settings import actions as game_settings
from games.lobby import actions as lobby
from games.models import Game, Seed
from games.seats import actions as seats
from tests.support import cast
from tests.support.desk import Admin, address

pytestmark = pytest.mark.django_db
LIST = "/admin/games/game/"
OPEN_TO_A_SEATED_GM = {
    *("start", "chase", "extend", "hold-over", "move", "pause", "resume"),
    *("announce", "note", "co-gm", "reply", "retitle", "step-down"),
}


def with_seated_gm():
    game = cast.waiting(joined=5)
    lobby.join(game.pk, cast.gm(), "Boss")
    return cast.fresh(game)


def statuses(client, game):
    pages = [address(game, slug) for slug in ["change", *COMMANDS]]
    return {send(page).status_code for page in pages for send in (client.get, client.post)}


def test_another_gms_game_does_not_exist():
    game, other = cast.running(title="Not yours"), Admin(cast.gm("other"))
    assert statuses(other.client, game) == {404}
    assert "Not yours" not in other.open().text + other.open(LIST).text


def test_a_player_is_kept_out():
    game, client = cast.running(), Admin(cast.account("Ann")).client
    for page in ("/admin/", LIST, f"{LIST}add/", f"{LIST}extend/", address(game), address(game, "pause")):
        assert client.get(page, follow=True).status_code == 403


def test_a_practice_game_is_hidden_even_from_the_owner(admin_user):
    game, owner = cast.running(title="Private"), Admin(admin_user)
    assert "Private" in owner.open().text and "Private" in owner.open(LIST).text
    Game.objects.update(is_practice=True)
    assert "Private" not in owner.open().text + owner.open(LIST).text
    assert owner.client.get(address(game)).status_code == 404


def test_not_even_the_owner_can_edit_or_delete_a_row(admin_client):
    game = cast.running()
    before = list(Game.objects.values())
    admin_client.post(address(game), {"title": "Changed", "status": "finished"})
    admin_client.post(LIST, {"action": "delete_selected", "_selected_action": game.pk, "post": "yes"})
    assert admin_client.post(address(game, "delete"), {"post": "yes"}).status_code == 404
    assert list(Game.objects.values()) == before
    assert [m for m in apps.get_app_config("games").get_models() if admin.site.is_registered(m)] == [Game]


def test_the_list_filters_by_status_and_kind_and_by_nothing_secret(gm):
    cast.running(title="Going")
    assert "Going" in gm.open(f"{LIST}?status__exact=running&kind=cottaging&q=go&o=4").text
    assert "Going" not in gm.open(f"{LIST}?kind=czech").text
    for lookup in ("orders__text__startswith", "seeds__secret__gt", "occupants__user__username"):
        assert gm.client.get(LIST, {lookup: "a"}).status_code == 400


def test_a_seated_gm_is_offered_only_what_they_may_do_and_told_why(gm):
    game = with_seated_gm()
    page = gm.page(game)
    assert "You play Boss" in page.text
    assert address(game, "extend") in page.response.text and address(game, "run") not in page.response.text
    for slug in COMMANDS:
        response = gm.client.post(address(game, slug))
        assert (response.status_code == 403) == (slug not in OPEN_TO_A_SEATED_GM), slug
        assert response.status_code == 200 or "needs a co-GM" in response.text
    assert "only put a deadline back" in gm.do(game, "move", day=game.started_at.date()).text


def test_a_seated_gm_reads_only_messages_written_when_there_was_no_other(gm):
    game = with_seated_gm()
    correspondence.write_to_gm(game.pk, cast.account("Ann"), "For the only GM")
    game_settings.appoint_co_gm(game.pk, cast.gm(), cast.gm("other").username)
    private = correspondence.write_to_gm(game.pk, cast.account("Ann"), "For the neutral GM")
    text = gm.page(game).text + gm.page(game, "reply").text
    assert "For the only GM" in text and "neutral" not in text
    assert gm.client.get(address(game, "reply"), {"message": private.pk}).status_code == 403
    gm.do(game, "reply")
    assert "has written" not in gm.open().text
    assert "has written" in Admin(cast.gm("other")).open().text


def test_no_page_shows_a_secret(admin_user):
    game = cast.running("mornington", 4, team_sizes={"Red": 2, "Blue": 2})
    correspondence.write_press(game.pk, cast.account("Ann"), PressDraft("Published"))
    game = cast.play_turn(game, dict.fromkeys(cast.NAMES))
    (name,) = game.turn.to_play
    cast.send(game, name, "SECRET order", insist=True)
    correspondence.write_press(game.pk, cast.account(name), PressDraft("SECRET press"))
    correspondence.write_to_team(game.pk, cast.account(name), "SECRET plan")
    correspondence.write_to_gm(game.pk, cast.account(name), "Hello")
    seats.stand_by(game.pk, cast.account("Flo"))
    owner = Admin(admin_user)
    pages = [owner.open(), owner.open(LIST), *(owner.page(game, slug) for slug in ["change", *COMMANDS])]
    pages.append(owner.do(game, "paste-orders", batch=f"{name}: Pass"))
    seen = "".join(page.response.text for page in pages)
    assert "Order in" in seen
    for secret in [
        "SECRET",
        Seed.objects.filter(game=game).get().secret,
        *(f"{each.lower()}-account" for each in cast.NAMES),
    ]:
        assert secret not in seen


@pytest.mark.parametrize("state", ["waiting", "paused", "ended"])
def test_a_form_left_open_until_it_no_longer_applies_changes_nothing(gm, state):
    game = cast.waiting(joined=1) if state == "waiting" else cast.running()
    if state != "waiting":
        gm.do(game, "pause") if state == "paused" else gm.do(game, "end", result="drawn", reason="Enough")
    sheet, log = GMGameView(cast.fresh(game), cast.gm()), cast.log(game)
    typed = dict.fromkeys(["seat", "message", "newcomer", "letter"], game.seats.first().pk) | {
        **dict.fromkeys(["pseudonym", "order", "batch", "reason", "actor"], "Ann"),
        "seen": "2027-01-01T00:00Z",
        "by": "1 day",
        "day": "2027-01-01",
        "time": "18:00",
        "zone": "UTC",
        "size": 6,
        "team": "Red",
        "result": "drawn",
        "kind": "postal",
        "turn": f"{sheet.ref.number}.0",
    }
    for slug, act in COMMANDS.items():
        if not act.applies(sheet):
            assert gm.client.post(address(game, slug), typed).status_code in (200, 403), slug
    assert cast.log(game) == log
