import pytest

from games.core.errors import Refused
from games.core.gm.game_view import GMGameView
from games.lobby import actions as lobby
from games.models import Game, Order, Press
from games.orders.batch.reading import read_batch
from tests.support import cast

pytestmark = pytest.mark.django_db


def read(game, text):
    return read_batch(GMGameView(cast.fresh(game), cast.gm()), text)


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
        "[18:02] Ann: Buns please mate\n25/12/2026, 18:03 - Bob: Tongue w/ cuffs",
        "#1 Ann: Buns\n#2 Bob: Tongue + Handcuffs",
        "Player\tOption\tExtra\nAnn\tBuns\tNone\nBob\tTongue\tHandcuffs",
        'Received,Name,Order\nMonday,Ann,Buns\n,Bob,"Tongue, cuffs"',
        "Ann: Buns\nBob: Tongue + Handcuffs\nOn Friday Ann wrote:\n> Ann: Buns",
    ]:
        assert orders(game, text) == [("Ann", "Buns"), ("Bob", "Tongue + Handcuffs")], text


def test_names_that_look_like_separators_or_each_other_are_told_apart():
    game, names = cast.waiting(), ["Ann", "Ann Marie", "Ann-Marie, Jr", "1. Bob", "Cy (GB)", "-Di-"]
    for name in names:
        lobby.seat_player(game.pk, cast.gm(), name)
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
        ("Ann: Buns, Bob: Tongue", "also has an order for Bob"),
        ("Ann Buns; Bob Tongue", "also has an order for Bob"),
        ("Subject: Ann: Buns", "may be an order for Ann"),
        ("(by phone) Ann: Bunz", "may be an order for Ann"),
        ("Make it Buns for me", "no player’s name"),
        ("Orders for turn 2", "turn 1 is open"),
        ("Turn,Name,Order\n2,Ann,Buns", "turn 1 is open"),
        ("Name,Order,Notes\nAnn,Buns,or Tongue", "under Notes, could be an order"),
        ("Ann: Buns\nOn Friday the GM wrote:\n> Cy: Fingers", "quoted from an earlier message"),
        ("Ann: Buns\n-----Original Message-----\nCy: Fingers", "quoted from an earlier message"),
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


def test_an_ignored_column_is_named():
    assert read(cast.running(), "Name,Order,Received\nAnn,Buns,Monday")[-1].note == "Ignored: Received."


def test_a_batch_that_is_all_quoted_is_read_with_a_caution():
    (line,) = read(cast.running(), "> Ann: Buns")
    assert line.verdict == "read" and "check that it is for this turn" in line.note


@pytest.mark.parametrize("version", [1, 2])
def test_a_line_is_read_by_the_newest_rules_in_a_game_of_any_version(version):
    game = cast.running("mornington", 2)
    Game.objects.update(rules_version=version)
    (name,) = game.turn.to_play
    other = ({"Ann", "Bob"} - {name}).pop()
    assert orders(game, f"Mornington Crescent\n{name}: Angel please") == [(name, "Angel (NT) [Home]")]
    assert "also has an order for" in orders(game, f"{name}: Bank, {other}: Oval")[0]


def postal_game():
    game = cast.waiting(early_resolution=True)
    for name in ("Ann", "Bob", "Cy", "Di", "Ed", "O'Hara"):
        lobby.seat_player(game.pk, cast.gm(), name)
    return game


FIVE = "Ann: Buns\nBob: Buns\nCy: Buns\nDi: Buns\nEd: Buns"


def test_a_batch_that_plays_the_turn_says_so_before_and_after(gm):
    preview = gm.do(postal_game(), "paste-orders", batch=f"{FIVE}\nO’Hara: Buns")
    assert "Filing will play turn 1 at once" in preview.text
    assert "turn 1 has been played" in preview.send(**preview.buttons).text


def test_the_last_order_of_a_turn_says_so_before_and_after(gm):
    game = postal_game()
    preview = gm.do(game, "paste-orders", batch=FIVE)
    assert "will play" not in preview.text and "been played" not in preview.send(**preview.buttons).text
    form = gm.page(game, "enter-order")
    assert "Filing an order for O'Hara will play turn 1 at once" in form.text
    assert "turn 1 has been played" in form.send(seat=game.seats.get(name="O'Hara").pk, order="Buns").text


def test_signatures_and_chat_do_not_block_a_batch():
    text = (
        "Ann: Buns\nHope you are all well\nCheers,\nAnn\nAnn Smith | 3 Danglies Road\n\n"
        "Bob:\nHi Pat,\nTongue + Handcuffs\n-- \nBob Jones\nTel: 0123\nPress: Mine\nTo GM: Hello"
    )
    assert orders(cast.running(), text) == [("Ann", "Buns"), ("Bob", "Tongue + Handcuffs")]


def test_a_signature_hides_no_order():
    game = cast.running()
    for last in ("PS make that Tongue", "Zebedee: Tongue", "Bobb: Elbows", "Turn 2:"):
        assert read(game, f"Ann: Buns\nCheers\n{last}")[-1].verdict == "fault", last
    assert read(game, "Ann: Buns\nTurn 2: Bob: Tongue")[-1].verdict == "fault"


def test_a_gm_enters_a_postal_players_press_and_later_turns(gm):
    batch = "Ann: Buns\nTurn 2: Tongue\nPress (Leeds): Bob is a cad\n\nand I say so.\nYours,\nAnn"
    batch += "\nBob: Turn 3: Fingers"
    preview = gm.do(postal_game(), "paste-orders", batch=batch)
    assert "Ann’s press, from Leeds" in preview.text and "Bob, for turn 3" in preview.text
    for _ in range(2):  # A double click.
        done = preview.send(**preview.buttons)
    assert "Filed 1 order for turn 1, 2 orders for later and 1 piece of press" in done.text
    assert list(Order.objects.values_list("actor", "turn_number")) == [("Ann", 1), ("Ann", 2), ("Bob", 3)]
    assert Press.objects.get().text == "Bob is a cad\n\nand I say so."


def test_a_pasted_entry_in_a_hand_run_game_may_have_many_lines():
    text = "Ann: 1. Paris\n2. Bob Dylan\nBob:\nRome\n\nCheers,\nBob"
    assert orders(cast.running("hand-run", 2), text) == [("Ann", "1. Paris\n2. Bob Dylan"), ("Bob", "Rome")]


def test_a_pasted_list_for_a_whole_round_may_have_a_line_for_each_choice():
    game = cast.running("mornington", 2, options={"pace": "round"})
    text = "Ann:\n1. Angel\n2. Balham\nCheers,\nAnn\nBob: Oval\nBorough\nHope you are well"
    assert orders(game, text) == [
        ("Ann", "Angel (NT) [Home]; Balham (NT) [Home]"),
        ("Bob", "Oval (NT) [Home]; Borough (NT) [Home]"),
    ]
