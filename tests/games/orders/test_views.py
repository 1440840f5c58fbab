import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from games.corrections import actions as corrections
from games.correspondence import actions as correspondence
from games.deadlines import actions as deadlines
from games.engine.registry import GAMES
from games.models import Message, Order, Press
from games.orders import actions as orders
from games.seats import actions as seats
from nomicweb.ops import limits
from tests.support import cast
from tests.support.ordering import address, order_form, post, read, send, signed_in
from tests.support.pages import queries, said
from tests.support.seventh_game import seventh_game  # noqa: F401

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return cast.running()


@pytest.fixture
def ann(game):
    return signed_in("Ann")


def test_saving_gives_a_receipt_and_the_order_can_be_replaced(game, ann):
    assert "Turn 1: send your order Due by" in read(ann, game)
    page = said(send(ann, game, option="Buns", extra="Handcuffs"))
    first = Order.objects.get()
    assert f"Receipt {first.receipt} Turn 1: Buns + Handcuffs" in page
    assert "your order is in" in page

    send(ann, game, option="Tongue", extra="None")
    page = read(ann, game, receipt=first.receipt)
    assert "A later order has replaced it" in page
    assert "On file: Tongue" in page


def test_a_receipt_does_not_promise_to_play_an_order_that_was_taken_back():
    game = cast.running("mornington", 2)
    order = cast.send(game, game.players[0], "Bank", ready=True)
    corrections.take_back_turn(game.pk, cast.gm(), game.turn.ref, "Sent by mistake")
    assert "It is no longer on file" in read(signed_in(game.players[0]), game, receipt=order.receipt)


def test_nobody_else_sees_an_order_even_with_its_receipt(game, ann):
    order = cast.send(game, "Ann", "buns please")
    response = signed_in("Bob").get(address(game), {"receipt": order.receipt})
    assert "buns please" not in response.text
    assert order.receipt not in response.text
    assert set(response["Cache-Control"].split(", ")) == {"private", "no-store", "no-transform"}


def test_those_with_no_seat_are_sent_to_sign_in_or_to_the_game(game, client):
    assert client.get(address(game)).url.startswith(reverse("account_login"))
    assert signed_in("Lou").get(address(game)).url == game.get_absolute_url()
    waiting = cast.waiting(joined=1)
    assert signed_in("Ann").get(address(waiting)).url == waiting.get_absolute_url()


def test_an_order_that_the_gm_entered_is_marked(game, ann):
    orders.enter_orders(game.pk, cast.gm(), game.turn.ref, {game.seats.get(name="Ann").pk: "Buns"})
    assert "On file: Buns Entered by the GM" in read(ann, game)


def test_ready_is_offered_only_where_it_counts(game, ann):
    assert "I am ready" not in read(ann, game)
    early = cast.running(early_resolution=True)
    assert "On file: Buns Not ready" in said(send(ann, early, option="Buns"))
    assert "On file: Buns Ready" in said(send(ann, early, option="Buns", ready="on"))


def test_an_order_on_file_is_made_ready_with_one_button(ann):
    early = cast.running(early_resolution=True)
    filed = send(ann, early, option="Buns", extra="Handcuffs")
    form = filed.text[: filed.text.index("Say that you are ready")].rpartition("<form")[2]
    fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', form))
    page = said(post(ann, early, ready="", **fields))
    assert "On file: Buns + Handcuffs Ready" in page
    assert "Say that you are ready" not in page


def test_a_paused_game_says_so_and_takes_orders(game, ann):
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    page = said(send(ann, game, option="Buns"))
    assert "there is no deadline" in page
    assert "On file: Buns" in page


def ticked(response):
    return dict(re.findall(r'type="radio"[^>]* name="(\w+)" value="([^"]+)"[^>]* checked', response.text))


def test_an_illegal_order_names_its_rule_and_fine_and_can_be_insisted_on(game, ann):
    cast.play_turn(game, {"Ann": "Buns + Handcuffs"})
    refused = send(ann, game, option="Tongue", extra="Handcuffs", press="My long boast")
    assert refused.status_code == 400
    assert "only once. (rule 6)" in said(refused)
    assert "you will be fined 10 points" in said(refused)
    assert ticked(refused) == {"option": "Tongue", "extra": "Handcuffs"}
    assert "My long boast</textarea>" in refused.text
    assert not Press.objects.exists()

    other = send(ann, game, option="Fingers", extra="Handcuffs", insist="Tongue + Handcuffs")
    assert other.status_code == 400
    insisted = send(ann, game, option="Tongue", extra="Handcuffs", insist="Tongue + Handcuffs")
    assert "your order is illegal" in said(insisted)


def test_a_late_order_is_refused_with_its_text_kept(game, ann, time_machine):
    time_machine.move_to(game.turn.deadline + timedelta(seconds=1))
    refused = send(ann, game, option="Buns", press="Just in time")
    assert refused.status_code == 409
    assert "Too late" in said(refused)
    assert refused.context["typed"] == [("Order", "Buns"), ("Press", "Just in time")]
    assert not Order.objects.exists()


def test_a_stale_tab_cannot_touch_the_next_turn(game, ann):
    form = order_form(game, option="Tongue", press="Old news")
    cast.play_turn(game)
    refused = post(ann, game, **form)
    assert "Turn 1 has already been played" in said(refused)
    assert "Old news</textarea>" in refused.text
    assert not Order.objects.filter(turn_number=2).exists()


def test_press_that_is_too_long_is_given_back_and_its_order_is_not_filed(game, ann):
    refused = send(ann, game, option="Buns", press="x" * 10_001)
    assert "10,001 characters, and the limit is 10,000" in said(refused)
    assert "x" * 10_001 + "</textarea>" in refused.text
    assert not Order.objects.exists()


def test_ordering_too_often_is_refused_with_the_text_kept(game, ann, monkeypatch):
    monkeypatch.setattr(limits, "ORDERS", limits.Limit(1, "orders", limits.MINUTE))
    send(ann, game, option="Buns")
    refused = send(ann, game, option="Tongue", press="Again")
    assert refused.status_code == 429
    assert "Again</textarea>" in refused.text


@pytest.mark.parametrize(
    "fields",
    [{"turn": ""}, {"turn": "9" * 30}, {"turn": "-1"}, {"revision": "x"}, {"do": "?"}, {"option": "\x00"}],
)
def test_a_mangled_form_is_refused(game, ann, fields):
    assert send(ann, game, **{"option": "Buns"} | fields).status_code == 400
    assert not Order.objects.exists()


def test_a_double_click_gets_the_first_receipt_even_if_it_played_the_turn():
    game, ann = cast.running(early_resolution=True), signed_in("Ann")
    for name in cast.NAMES[1:6]:
        cast.send(game, name, ready=True)
    form = order_form(game, option="Buns", ready="on", press="Once\r\nonly")
    first, second = post(ann, game, **form), post(ann, game, **form)
    assert second.redirect_chain == first.redirect_chain
    assert "The turn has been played" in said(second)
    assert Order.objects.filter(actor="Ann").count() == Press.objects.count() == 1
    assert post(ann, game, **form | {"press": "Something new"}).status_code == 409


def test_a_click_that_loses_the_race_for_the_lock_gets_the_receipt_too(game, ann, monkeypatch):
    submit = orders.submit_order

    def overtaken(*arguments, **how):
        submit(*arguments, **how)
        monkeypatch.undo()
        cast.play_turn(game, {"Ann": None})
        return submit(*arguments, **how)

    monkeypatch.setattr(orders, "submit_order", overtaken)
    assert "The turn has been played" in said(send(ann, game, option="Buns"))


def test_what_was_typed_survives_an_expired_session(game, client):
    user = cast.account("Ann")
    user.set_password("a long password")
    user.save()
    form = order_form(game, option="Buns", extra="Handcuffs", press="Three paragraphs", author=user.pk)
    sign_in = client.post(address(game), form).url
    back = client.post(sign_in, {"login": user.username, "password": "a long password"}, follow=True)
    assert "You had been signed out" in said(back)
    assert "Three paragraphs</textarea>" in back.text
    assert ticked(back) == {"option": "Buns", "extra": "Handcuffs"}
    assert not Order.objects.exists()
    assert "Three paragraphs" not in read(client, game)


def test_a_form_with_an_old_csrf_token_saves_nothing_and_loses_nothing(game):
    form = order_form(game, option="Buns", press="Kept", author=cast.account("Ann").pk)
    refused = post(signed_in("Ann", enforce_csrf_checks=True), game, **form)
    assert refused.status_code == 403
    assert "Kept</textarea>" in refused.text
    assert not Order.objects.exists()
    assert "That form was not accepted" in said(post(Client(enforce_csrf_checks=True), game, **form))


def test_a_player_who_has_lost_the_seat_gets_their_words_back(game, ann):
    seats.resign(game.pk, cast.account("Ann"))
    refused = send(ann, game, option="Buns", press="Farewell")
    assert refused.status_code == 403
    assert "OrderBunsPressFarewell" in said(refused)


def test_a_step_saves_nothing_and_keeps_the_press(game, ann):
    assert "Half done</textarea>" in send(ann, game, option="Buns", press="Half done", step="1").text
    assert not Order.objects.exists()


def test_press_alone_is_held_shown_back_and_can_be_withdrawn(game, ann):
    page = send(ann, game, option="Buns", alone="", press="**Bold** <script>", dateline="Soho")
    assert "<strong>Bold</strong> &lt;script&gt;" in page.text
    assert not Order.objects.exists()
    assert "Soho" not in read(signed_in("Bob"), game)

    held = Press.objects.get()
    post(signed_in("Bob"), game, do="withdraw", press_id=held.pk)
    assert Press.objects.exists()
    for _ in range(2):
        assert "That press is withdrawn" in said(post(ann, game, do="withdraw", press_id=held.pk))
    assert not Press.objects.exists()


def test_press_can_be_unsigned_only_where_the_gm_allows(game, ann):
    assert "unsigned" not in read(ann, game)
    assert post(ann, game, do="press", press="Who?", anonymous="on").status_code == 400
    masked = cast.running(anonymous_press=True)
    assert "Who? (unsigned)" in said(post(ann, masked, do="press", press="Who?", anonymous="on"))


def test_an_end_game_statement_is_published_at_once(game, ann, client):
    cast.play_out(game)
    assert "add an end-game statement" in read(ann, game)
    post(ann, game, do="press", press="I was robbed")
    assert "I was robbed" in client.get(game.get_absolute_url()).text


def test_a_message_to_the_gm_is_sent_once_and_shown_with_its_reply(game, ann):
    for _ in range(2):
        post(ann, game, do="gm", message="Is rule 4 right?")
    correspondence.answer_message(game.pk, cast.gm(), Message.objects.get().pk, "It is.")
    assert "You: Is rule 4 right?" in read(ann, game)
    assert "The GM: It is." in read(ann, game)
    assert "It is." not in read(signed_in("Bob"), game)
    assert "y" * 5001 + "</textarea>" in post(ann, game, do="gm", message="y" * 5001).text


def test_a_team_reads_its_own_channel_and_a_successor_only_from_their_arrival():
    game = cast.running("flag", 4, team_sizes={"Red": 2, "Blue": 2})
    ann, bob, lou = signed_in("Ann"), signed_in("Bob"), signed_in("Lou")
    post(ann, game, do="team", message="Old plan")
    post(bob, game, do="gm", message="Between us")
    assert "Ann: Old plan" in read(bob, game)
    assert "Between us" not in read(ann, game)
    assert "Old plan" not in read(signed_in("Cy"), game)

    seats.resign(game.pk, cast.account("Bob"))
    seats.take_seat(game.pk, cast.account("Lou"), game.seats.get(name="Bob").pk)
    post(ann, game, do="team", message="New plan")
    page = read(lou, game)
    assert "New plan" in page
    assert "Old plan" not in page
    assert "Between us" not in page


def test_a_waiting_list_is_shown_back_with_what_is_legal_and_then_played():
    game = cast.running("mornington", 2)
    first, second = game.players
    client = signed_in(second)
    form = {
        "do": "standing",
        "turns_taken": 0,
        "choice": ["Mornington Crescent", "Angel", "Bank", ""],
        "piece_if": ["", first, "", ""],
        "station_if": ["", "oval", "", ""],
    }
    page = post(client, game, **form)
    assert [each.error is None for each in page.context["waiting"]["checked"]] == [False, True, True]
    assert f"if {first} is at Oval (not true now) Legal now" in said(page)

    refused = post(client, game, **form | {"station_if": ["", "Nowhere Much", "", ""]})
    assert refused.status_code == 400
    assert 'value="Nowhere Much"' in refused.text

    cast.send(game, first, "Oval", ready=True)
    assert cast.report(game, 2)[second]["ordered"] == "Angel"


def test_a_waiting_list_can_be_withdrawn():
    game = cast.running("mornington", 2)
    client = signed_in(game.players[1])
    assert "You have left 1 order" in said(post(client, game, do="standing", turns_taken=0, choice="Bank"))
    page = post(client, game, do="standing", turns_taken=0, choice="Bank", clear="")
    assert "Leave orders for when your turn comes" in said(page)


def test_whoever_writes_for_the_ostrich_is_told_so_here_and_at_home():
    game = cast.running("ostrich", 3)
    while "Ostrich" not in game.turn.to_play:
        game = cast.play_turn(game)
    client = signed_in(game.turn.to_play["Ostrich"])
    assert "order for the Ostrich" in read(client, game)
    assert "your order for the Ostrich is due" in said(client.get(reverse("games:home")))
    assert "For the Ostrich:" in said(send(client, game, order=cast.legal(game, "Ostrich")[0]))


@pytest.mark.usefixtures("seventh_game")
def test_a_game_with_no_board_is_playable_by_picking_or_typing():
    game = cast.running("matches", 2)
    ann, bob = signed_in("Ann"), signed_in("Bob")
    assert 'name="pick" value="Take 2"' in ann.get(address(game)).text
    assert "Ann to play Nothing is due from you" in read(bob, game)
    send(ann, game, pick="Take 2", ready="on")
    assert 'value="take 9"' in send(bob, game, order="take 9", ready="on").text
    assert "Bob takes 1" in said(send(bob, game, pick="Take 2", order=" take 1", ready="on"))
    assert ann.post(reverse("games:order_part", args=[game.pk])).status_code == 404


@pytest.mark.parametrize("kind", list(GAMES))
def test_the_page_takes_ten_queries_at_most_for_every_seat(kind):
    game = cast.running(kind, GAMES[kind].info.usual_size)
    for _ in range(2):
        game = cast.play_turn(game)
    for name in game.players:
        client = signed_in(name)
        for words in ("One", "Two"):
            client.post(address(game), {"do": "press", "press": words})
            client.post(address(game), {"do": "gm", "message": words})
        assert queries(client, address(game)) <= 10
