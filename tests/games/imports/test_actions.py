import json
import re
from io import StringIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from games.core import published
from games.core.errors import Forbidden, Refused
from games.corrections import actions as corrections
from games.deadlines import actions as deadlines
from games.engine.record import decode, encode
from games.engine.registry import GAMES
from games.engine.replay import replay
from games.engine.verify import verify
from games.mail.actions import give_address
from games.models import Game, Seed, TurnRef
from games.orders import actions as orders
from games.seats import actions as seats
from games.seats.links import claim_links
from games.zine.queries import issues
from tests.support import cast
from tests.support.desk import Admin
from tests.support.pages import words
from tests.support.records import written

pytestmark = pytest.mark.django_db
FIXTURES = Path(__file__).parents[2] / "fixtures"
TABLE = (FIXTURES / "cottaging.csv").read_text("utf-8")
FORM = "/admin/games/game/import/?kind="


@pytest.fixture
def move_in(tmp_path):
    def run(source, *flags):
        (file := tmp_path / "game").write_text(
            source if isinstance(source, str) else json.dumps(source), "utf-8"
        )
        call_command("import_game", file, "--gm", cast.gm().username, *flags, stdout=StringIO())
        return cast.fresh(Game.objects.latest("pk"))

    return run


def half_of(kind):
    record = json.loads((FIXTURES / "records" / f"{kind}.json").read_text("utf-8"))
    half = min(len(record["turns"]) // 2, 9)
    kept = [each for each in record.get("adjustments", []) if each["after"] < half]
    return record | {"turns": record["turns"][:half], "adjustments": kept}


def key_for(game, name):
    return dict(claim_links(game))[name].split("/")[-2]


def play_on(game):
    deadlines.resume(game.pk, cast.gm(), game.turn.ref)
    game = cast.run_turn(game)
    if game.turn:
        corrections.end_game(game.pk, cast.gm(), game.turn.ref, "drawn", "Enough")
    return cast.fresh(game)


@pytest.mark.parametrize("kind", list(GAMES))
def test_a_record_arrives_paused_as_it_stood_and_goes_on_under_a_new_seed(move_in, client, kind):
    record = half_of(kind)
    game, past = move_in(record), replay(decode(json.dumps(record).encode()))
    assert (game.status, game.position) == ("paused", past.rules.position(past.state))
    assert {seat.kind for seat in published.game(game).seats} == {"postal"}
    old, *_, new = Seed.objects.filter(game=game)
    assert old.secret == record["seed"] != new.secret and new.published_hash == game.seed_hash
    played = game.turns_played
    game = play_on(game)
    assert f"Turn {played} was imported" in client.get(f"/games/{game.pk}/turns/{played}/").text
    assert "imported" not in client.get(f"/games/{game.pk}/turns/{played + 1}.txt").text
    assert verify(decode(encode(published.record(game)), strict=True)) is None


def test_the_zine_and_its_feed_print_how_a_game_stands_and_not_its_whole_past(move_in, client):
    game = move_in(half_of("cottaging"))
    last = game.turns_played
    play_on(game)
    text = client.get(issues()[-1].text_url).text
    assert re.findall(r"^(?:Turn \d+$|Gamestart)", text, re.MULTILINE) == [f"Turn {last}", f"Turn {last + 1}"]
    assert set(re.findall(r"/turns/(\d+)/#", client.get("/feed.atom").text)) == {f"{last}", f"{last + 1}"}


def test_a_position_needs_only_its_game(move_in):
    past = replay(decode(json.dumps(half_of("ostrich")).encode()))
    position = past.rules.position(past.state)
    with pytest.raises(CommandError, match="does not say which game"):
        move_in(position)
    game = move_in(position, "--game", "ostrich")
    assert (game.position, game.players) == (position, list(past.record.players))
    assert cast.difference_on_replay(play_on(game)) is None


def test_waivers_newcomers_and_press_come_too(move_in):
    turns = [{"Ann": None}, {"Bob": "Oval"}]
    adjustments = [
        {"kind": "admit", "after": 1, "player": "Cy"},
        {"kind": "refund", "after": 2, "player": "Ann", "actor": "Ann", "turn": 1, "amount": 1},
        {"kind": "excuse", "after": 2, "actors": ["Cy"]},
    ]
    press = [{"turn": 1, "author": "bob", "text": "*Hello*"}, {"turn": 2, "author": None, "text": "Guess"}]
    game = move_in(
        written(game="mornington", players=["Ann", "Bob"], turns=turns, adjustments=adjustments, press=press)
    )
    first, second = published.reports(game, game.turns.filter(number__in=[1, 2]).order_by("number"))
    assert (first.waived, first.press[0].author, second.press[0].author) == (("Ann",), "Bob", None)
    assert game.turn.to_play == {"Cy": "Cy"} and not game.seats.get(name="Ann").occupant.press.exists()
    assert cast.difference_on_replay(play_on(game)) is None


def test_correcting_an_imported_turn_keeps_its_other_draws_and_counts_no_nmr(move_in):
    game = move_in(TABLE)
    corrections.rerun_turn(game.pk, cast.gm(), TurnRef(2), "Ann", "Buns", "Miscopied")
    assert cast.report(game, 2)["Ed"]["played"] == "Tongue"
    assert not game.occupants.filter(nmrs__gt=0).exists()
    assert cast.difference_on_replay(game) is None


@pytest.mark.parametrize(
    ("source", "faults"),
    [
        (TABLE.replace("Bob,Buns", "Bob,Bnus"), ["Row 2: Bob's play"]),
        (
            written(
                players=["Ann: 1", *cast.NAMES[1:6]],
                turns=[{}, {"Zed": "Buns"}],
                press=[
                    {"turn": 9, "author": "Bob", "text": "Soon"},
                    {"turn": 1, "author": "Zed", "text": "Hi"},
                ],
            ),
            ['Turn 2 names "Zed"', "Player 1", "Press 1: It is for turn 9", 'Press 2: "Zed" is not'],
        ),
        (written(turns=[{}] * 5), ["The game is over"]),
        ('{"format": 1,', ["line 1, column 14"]),
        ("", ["it is empty"]),
    ],
)
def test_a_faulty_import_changes_nothing_and_names_each_fault(move_in, source, faults):
    with pytest.raises(CommandError) as raised:
        move_in(source)
    assert [fault for fault in faults if fault not in str(raised.value)] == []
    assert not Game.objects.exists()


def test_an_imported_ruling_has_the_limits_of_any_other(move_in):
    record = half_of("hand-run")
    next(each for each in record["adjustments"] if each["kind"] == "ruling")["verdict"]["report"] = (
        "a" * 30_001
    )
    with pytest.raises(CommandError, match="The ruling on turn 1: The report has 30,001 characters"):
        move_in(record)


def test_the_desk_previews_a_file_and_imports_it_once():
    faulty = Admin().open(FORM + "cottaging").send(text=TABLE.replace("3,Bob", "3,Bobb"))
    assert "Row 9" in faulty.text and "Bobb" in faulty.values["text"][0]
    preview = faulty.send(title="The Dangler", file=SimpleUploadedFile("sheet.csv", TABLE.encode("cp1252")))
    assert "after 2 turns" in preview.text and "Zoë" in preview.text and not Game.objects.exists()
    button = {"import": preview.buttons["import"]}
    assert (
        "changed since its preview"
        in preview.send(text=TABLE.replace("Bob,Buns", "Bob,Tongue"), **button).text
    )
    for _ in ("click", "click"):
        page = preview.send(**button)
    assert all(link in page.text for _, link in claim_links(Game.objects.get(title="The Dangler")))


def test_the_desk_takes_a_position_with_its_teams_and_options():
    position = json.dumps({"round": 4, "players": {name: {} for name in cast.NAMES[:4]}})
    typed = {"text": position, "teams": "red: Ann, Cy; Blue: Bob, Di", "option_rounds": "9"}
    preview = Admin().open(FORM + "flag").send(**typed)
    preview.send(**{"import": preview.buttons["import"]})
    game = Game.objects.get()
    assert (game.options["rounds"], game.turn.round, game.seats.get(name="Cy").team) == (9, 4, "Red")
    assert "has its own “Round limit”" in preview.send(text=json.dumps(half_of("flag"))).text


def test_a_link_claims_its_seat_once_with_the_order_on_file(move_in, client):
    game = move_in(TABLE)
    orders.enter_orders(game.pk, cast.gm(), TurnRef(3), {game.seats.get(name="Bob").pk: "Tongue"})
    key = key_for(game, "Bob")
    address = f"/games/{game.pk}/claim/{key}/"
    assert "Are you Bob? " in words(client.post(address))
    assert client.get(address.replace(key, key[:-1])).status_code == 404
    with pytest.raises(Forbidden, match="GM of this game"):
        seats.claim_seat(game.pk, cast.gm(), key)
    client.force_login(cast.account("Bob"))
    for _ in ("click", "click"):
        assert "your order is in" in words(client.post(address, follow=True))
    with pytest.raises(Refused, match="used already"):
        seats.claim_seat(game.pk, cast.account("Cy"), key)
    with pytest.raises(Refused, match="already have a seat"):
        seats.claim_seat(game.pk, cast.account("Bob"), key_for(game, "Cy"))


def test_a_gm_may_claim_their_own_seat_on_arrival_and_then_sees_no_links(move_in):
    game = move_in(TABLE)
    seats.claim_seat(game.pk, cast.gm(), key_for(game, "Ann"))
    assert "/claim/" not in Admin().page(game).response.text


@pytest.mark.parametrize("kind", ["cottaging", "hand-run"])
def test_a_game_from_a_position_goes_on_under_its_own_turn_numbers(move_in, client, kind):
    past = replay(decode(json.dumps(half_of(kind)).encode()))
    game, number = move_in(past.rules.position(past.state), "--game", kind), len(past.rulings) + 1
    assert game.turn.number == game.turn.round == number
    seat = game.seats.first()
    orders.enter_orders(
        game.pk, cast.gm(), game.turn.ref, {seat.pk: f"Turn {number}: {cast.legal(game, seat.name)[0]}"}
    )
    assert "Only a position was imported" in client.get(f"/games/{game.pk}/turns/1/").text
    assert "Correct the latest" not in Admin().page(game).text
    seats.claim_seat(game.pk, cast.account("Lou"), key_for(game, seat.name))
    client.force_login(cast.account("Lou"))
    for page in ("/zine/", "/feed.atom", *(f"/games/{game.pk}/{each}" for each in ("", "orders/", "state/"))):
        assert client.get(page).status_code == 200
    assert cast.difference_on_replay(play_on(game)) is None


def test_a_claim_link_lapses_once_the_seat_plays_by_mail(move_in, post):
    game = move_in(TABLE)
    key = key_for(game, "Bob")
    give_address(game.pk, cast.gm(), game.seats.get(name="Bob").pk, "bob@example.com")
    post.reply("Bob", "Yes")
    assert "Bob" not in dict(claim_links(game))
    with pytest.raises(Refused, match="used already"):
        seats.claim_seat(game.pk, cast.account("Cy"), key)
