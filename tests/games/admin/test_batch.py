import pytest

from games.actions import joining
from games.actions.refusals import Refused
from games.admin.batch import read_batch
from games.admin.sheet import Sheet
from games.models import Order
from tests.support import cast

pytestmark = pytest.mark.django_db


def read(game, text):
    return read_batch(Sheet(cast.fresh(game), cast.gm()), text)


def orders(game, text):
    lines = [line for line in read(game, text) if line.verdict != "skipped"]
    return [(line.seat.name, line.reading) if line.verdict == "read" else line.note for line in lines]


def test_a_batch_reads_the_same_however_it_was_typed_or_saved():
    game = cast.running()
    for text in [
        "Ann: Buns\nBob: Tongue + Handcuffs",
        "\ufeffANN :buns\r\n\r\n  bob:   tongue+handcuffs  \r",
        "Name\tOrder\nAnn\tBuns\t\nBob\tTongue + Handcuffs",
        'Orders for turn 1,,\n"Player","Order"\n"Ann","Buns"\n,\n"Bob","Tongue + Handcuffs"',
        "Ann - Buns\nBob—Tongue + Handcuffs",
        "Ann; Buns\nBob\u00a0Tongue + Handcuffs",
        "On Friday, Pat wrote:\n> Ann: Buns\n>\n> > Bob: Tongue + Handcuffs\nSent from my phone",
        "Subject: orders\n1. Ann: Buns\n- Bob -> Tongue + Handcuffs",
        "| Name | Order |\n|---|---|\n| Ann | Buns |\n| **Bob** | Tongue + Handcuffs |",
        "Ann: Buns\nann: BUNS\nBob: Tongue + Handcuffs",
    ]:
        assert orders(game, text) == [("Ann", "Buns"), ("Bob", "Tongue + Handcuffs")], text


def test_names_that_look_like_separators_or_each_other_are_told_apart():
    game, names = cast.waiting(), ["Ann", "Ann Marie", "Ann-Marie, Jr", "1. Bob", "Cy (GB)", "-Di-"]
    for name in names:
        joining.seat_player(game.pk, cast.gm(), name)
    for mark in (": ", ", ", " - ", "\t"):
        text = "\n".join(f"{name}{mark}Buns" for name in names)
        assert orders(game, text) == [(name, "Buns") for name in names]


def test_what_might_be_an_order_is_never_passed_over():
    game = cast.running()
    for text, why in [
        ("Anne: Buns", "No player is called “Anne”. Did you mean Ann?"),
        ("Zebedee: Buns", "The players are Ann, Bob"),
        ("Ann Marie: Buns", "No player is called “Ann Marie”"),
        ("Ann-Marie: Buns", "No player is called “Ann-Marie”"),
        ("Buns,Ann", "name must come before"),
        ("Name,Order\nZebedee,Elbows", "No player is called “Zebedee”"),
        ("Buns", "no player’s name"),
        ("Ann: Buns\n+ Handcuffs", "join it to the line above"),
        ("Ann:", "no order after Ann’s name"),
        ("Ann: Buns\nAnn: Tongue", "different orders on lines 1 and 2"),
        ("Ann: " + "x" * 1001, "the limit is 1,000"),
    ]:
        line = read(game, text)[-1]
        assert line.verdict == "fault" and why in line.note, text


def test_section_four_notation_names_the_piece_before_the_colon():
    game = cast.running("czech", 2)
    (name,) = game.turn.to_play
    order = next(order for order in cast.legal(game, name) if order.startswith("("))
    piece, move = order.split(" ", 1)
    assert orders(game, f"{name} {piece} : {move}") == [(name, order)]
    other = ({"Ann", "Bob"} - {name}).pop()
    assert orders(game, f"{other}: Pass") == [f"It is not {other}’s turn: {name} is to play."]


def test_an_actor_with_no_seat_can_be_named():
    game = cast.running("ostrich", 2)
    while "Ostrich" not in game.turn.to_play:
        game = cast.play_turn(game)
    order = cast.legal(game, "Ostrich")[0]
    assert orders(game, f"ostrich: {order}") == [(game.turn.to_play["Ostrich"], order)]


@pytest.mark.parametrize(("text", "why"), [("a\n" * 201, "limit is 200"), ("a" * 20_001, "limit is 20,000")])
def test_a_batch_has_limits(text, why):
    with pytest.raises(Refused, match=why):
        read(cast.running(), text)


def test_only_what_was_previewed_is_filed(gm):
    game = cast.running()
    preview = gm.do(game, "paste-orders", batch="ann: buns\r\nBob, tongue")
    assert "Read Ann: Buns" in preview.text and not Order.objects.exists()
    changed = preview.send(batch="ann: fingers\nBob, tongue", **preview.buttons)
    assert "changed since its preview" in changed.text and not Order.objects.exists()
    assert "Filed 2 orders for turn 1: Ann and Bob" in changed.send(**changed.buttons).text
    assert dict(Order.objects.values_list("actor", "text")) == {"Ann": "fingers", "Bob": "tongue"}


def test_an_illegal_order_holds_up_the_batch_unless_the_gm_insists(gm):
    preview = gm.do(cast.running(), "paste-orders", batch="Ann: Buns\nBob: Elbows")
    assert "Refused by the rules" in preview.text and not preview.buttons
    preview = preview.send(insist="on")
    preview.send(**preview.buttons)
    assert Order.objects.count() == 2


def test_a_preview_of_one_turn_cannot_be_filed_in_the_next(gm):
    game = cast.running()
    preview = gm.do(game, "paste-orders", batch="Ann: Buns")
    cast.play_turn(game)
    page = preview.send(**preview.buttons)
    assert "no longer open" in page.text and page.values["batch"] == ["Ann: Buns"]
    assert not Order.objects.filter(source="gm").exists()
