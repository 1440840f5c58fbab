"""An order by mail has every promise that an order on the page has."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.ballots import actions as ballots
from games.core.errors import Busy
from games.correspondence import actions as correspondence
from games.deadlines import actions as deadlines
from games.lobby import actions as lobby
from games.models import Message, Order, Press, StandingOrders
from games.seats import actions as seats
from nomicweb.inbound import actions as inbound
from nomicweb.inbound.models import IncomingMail
from nomicweb.ops.backups import back_up, restore
from tests.support import cast
from tests.support.mail import html_of, text_of
from tests.support.post import reply_to


def on_file():
    return list(Order.objects.values_list("turn_number", "text"))


def test_the_call_for_orders_says_what_happened_with_the_position_the_choices_and_an_example(post):
    game = cast.play_turn(cast.running("mornington", 2))
    (name,) = game.turn.to_play
    letter = post.last(name, "your turn")
    for part in (text_of(letter), html_of(letter)):
        assert "started from Home" in part and "Not yet placed" in part and "choices" in part
    example = text_of(letter).partition("such as:")[2].strip().splitlines()[0]
    assert "Turn 2 has now been played" in post.reply(letter, example)
    assert cast.report(game, 2)[name]["played"] == example


def test_one_reply_with_many_parts_gets_one_receipt_that_says_how_each_was_read(post):
    cast.running(private_letters=True)
    words = "buns\nTurn 2: tongue + cuffs\nTurn 3: Elbows\nPress: Ha\nTo bob: Psst\nTo GM: When?\nTo Zed: Hi"
    (answer,) = post.receive(reply_to(post.last("Ann"), words))
    text = " ".join(text_of(answer).split())
    assert answer["Subject"] == "Test game: receipt for turns 1 and 2, with something to mend"
    assert on_file() == [(1, "buns"), (2, "tongue + cuffs")]
    assert all(order.receipt in text for order in Order.objects.all())
    for said in ("Turn 2: Tongue + Handcuffs", "turn 3 was not filed", "gone to Bob", "to Zed was not sent"):
        assert said in text
    assert Press.objects.get().text == "Ha"
    assert list(Message.objects.values_list("channel", "text")) == [("letter", "Psst"), ("to-gm", "When?")]


def test_a_refusal_says_what_would_work_and_gives_the_press_back(post):
    cast.running()
    answer = post.reply("Ann", "Bunz\n\nOrder: Elbows\nPress: My Elbows!")
    assert "not filed" in answer and "Choose Fingers, Tongue" in answer and "> My Elbows!" in answer
    assert not on_file() and not Press.objects.exists()
    assert "will be amended, with a fine" in post.reply("Ann", "Order: Elbows\ninsist")


def test_quoted_text_is_never_an_order(post):
    cast.running()
    assert "Nothing in your reply" in post.reply("Ann", "")
    assert "Nothing in your reply" in post.reply("Ann", text_of(post.last("Ann")), quoting=False)
    assert not on_file()


def test_help_names_only_what_the_game_has(post):
    cast.running()
    answer = post.reply("Ann", "Help!")
    assert "Turn 2: your order" in answer and "To GM" in answer and "To team" not in answer


def test_a_late_reply_lands_in_no_later_turn_and_its_refusal_calls_for_that_turn(post):
    game, letter = cast.running(), post.last("Ann")
    cast.play_turn(game, {"Ann": None})
    before = on_file()
    assert "Turn 1 has already been played" in post.reply(letter, "Buns\nTurn 2: Tongue\nPress: Ha")
    assert on_file() == before and not Press.objects.exists()
    post.reply("Ann", "Fingers")
    assert on_file()[-1] == (2, "Fingers")


def test_a_reply_to_a_receipt_is_for_the_receipts_turn_though_that_order_played_it(post):
    game = cast.running(early_resolution=True)
    for name in cast.NAMES[1:6]:
        cast.send(game, name, ready=True)
    post.reply("Ann", "Buns")
    assert "already been played" in post.reply(post.last("Ann", "receipt"), "Oops: Tongue")
    assert not Order.objects.filter(turn_number=2).exists()


def test_lateness_is_judged_by_arrival_and_not_by_the_senders_clock(post, time_machine):
    game, letter = cast.running(), post.last("Ann")
    deadline = game.turn.deadline
    time_machine.move_to(deadline + timedelta(minutes=1), tick=False)
    (answer,) = post.receive(reply_to(letter, "Tongue", at=deadline - timedelta(hours=1)))
    assert "Too late" in text_of(answer)
    post.receive(reply_to(letter, "Buns"), arrived_at=deadline)
    assert on_file() == [(1, "Buns")]


def test_the_same_message_twice_counts_once(post):
    cast.running()
    message = reply_to(post.last("Ann"), "Buns")
    post.receive(message)
    post.reply("Ann", "Tongue")
    assert post.receive(b"Received: by another way\n" + message.as_bytes()) == []
    assert on_file() == [(1, "Buns"), (1, "Tongue")]


def test_of_two_replies_the_later_sent_stands_and_so_does_a_later_order_on_the_page(post, time_machine):
    game, letter, start = cast.running(), post.last("Ann"), timezone.now()
    time_machine.move_to(start + timedelta(hours=1), tick=False)
    post.reply(letter, "Tongue", at=start + timedelta(minutes=2))
    assert "since sent another" in post.reply(letter, "Buns", at=start + timedelta(minutes=1))
    cast.send(game, "Ann", "Fingers")
    assert "since sent another" in post.reply(letter, "Buns", at=start + timedelta(minutes=3))
    assert on_file() == [(1, "Tongue"), (1, "Fingers")]


def test_a_clock_that_is_far_out_blocks_no_later_reply(post, time_machine):
    cast.running()
    post.reply("Ann", "Tongue", at=timezone.now() + timedelta(days=400))
    time_machine.move_to(timezone.now() + timedelta(minutes=1), tick=False)
    post.reply("Ann", "Buns", at=timezone.now() - timedelta(days=400))
    assert on_file()[-1] == (1, "Buns")


def test_a_secret_is_no_use_to_someone_who_has_left_the_seat(post):
    game, letter = cast.running(), post.last("Ann")
    seats.resign(game.pk, cast.account("Ann"))
    assert post.reply(letter, "Buns") == "" and not on_file()


def test_a_paused_game_takes_orders(post):
    game = cast.running()
    deadlines.pause(game.pk, cast.gm(), game.turn.ref)
    assert "The game is paused" in post.reply("Ann", "Buns") and on_file()


def test_a_waiting_player_leaves_a_ranked_list_which_is_played_in_their_turn(post):
    game = cast.running("mornington", 2)
    first, second = game.players
    letter = post.last(second)
    assert f"not {second}’s turn" in post.reply(letter, "Bank")
    answer = post.reply(letter, f"1. Bank if {first} is at oval\n2. Angel")
    assert f"if {first} is at Oval" in answer and "2. Angel (NT) [Home]" in answer
    cast.send(game, first, "Balham", ready=True)
    assert cast.report(game, 2)[second]["played"] == "Angel (NT) [Home]"
    assert "Your turn has come since" in post.reply(letter, "1. Pass")
    assert not StandingOrders.objects.exists()


def test_not_ready_keeps_an_order_changeable_and_a_list_in_ones_own_turn_is_played(post):
    game = cast.running("mornington", 2)
    post.reply(game.players[0], "Angel\nNot ready")
    assert cast.fresh(game).turns_played == 0
    post.reply(game.players[0], "1. Pass\n2. Balham")
    assert cast.report(game, 1)[game.players[0]]["played"].startswith("Balham")


def test_a_vote_is_a_reply_to_the_letter_that_asks(post):
    game = cast.table(size=3)
    ballots.propose(game.pk, cast.account("Ann"), "draw")
    assert "You voted for “End the game as drawn”" in post.reply("Bob", "Yes!\n\nBob")
    assert "Write “yes” or “no” on a line by itself" in post.reply("Cy", "Maybe")
    assert "It has passed" in post.reply(post.last("Cy", "gamestart"), "I vote yes")
    assert cast.fresh(game).status == "finished"


def test_a_vote_on_the_page_stands_against_an_earlier_reply_that_is_read_late(post, time_machine):
    game = cast.table(size=4)
    ballot = ballots.propose(game.pk, cast.account("Ann"), "draw")
    letter, written = post.last("Bob"), timezone.now() + timedelta(seconds=10)
    time_machine.move_to(written + timedelta(seconds=30))
    ballots.vote(game.pk, cast.account("Bob"), ballot.pk, is_yes=True)
    assert "since sent another" in post.reply(letter, "No", at=written)
    assert not ballot.votes.filter(is_yes=False).exists()


def test_a_reply_to_a_players_letter_goes_back_to_them_and_is_never_played(post):
    game = cast.running(private_letters=True)
    correspondence.write_letter(game.pk, cast.account("Bob"), "Ann", "What will you play?")
    letter = post.last("Ann")
    assert "gone to Bob" in post.reply(letter, "Let us both play Buns, and then Tongue.")
    assert "could be an order" in post.reply(letter, "Buns")
    assert not on_file() and Message.objects.count() == 2


def test_an_entry_in_a_hand_run_game_keeps_its_lines_and_cannot_come_after_the_close(post, time_machine):
    game = cast.running("hand-run", 2)
    letter = post.last("Ann")
    assert "with your entry for turn 1" in text_of(letter)
    post.reply(letter, "1. Paris\n2. Love\n\nCheers,\nAnn")
    assert on_file() == [(1, "1. Paris\n2. Love")]
    cast.pass_deadline(game, time_machine)
    assert "Too late" in post.reply(letter, "1. Rome")


def test_a_busy_game_loses_no_reply_and_a_fault_in_one_holds_up_no_other(post, monkeypatch):
    def fail(error):
        def step(*arguments, **options):
            raise error

        monkeypatch.setattr(correspondence, "write_to_gm", step)

    cast.running()
    fail(Busy())
    assert post.reply("Ann", "Buns\nTo GM: Hi") == "" and not on_file()
    assert IncomingMail.objects.get().status == "new"
    fail(KeyError())
    inbound.read_new()
    assert IncomingMail.objects.get().reason == "unreadable" and not on_file()
    assert "Turn 1: Tongue" in post.reply("Bob", "Tongue")


def test_two_workers_read_each_reply_once(postgres, post):
    def work(_):
        try:
            inbound.read_new()
        finally:
            connection.close()

    cast.running()
    for name in cast.NAMES[:6]:
        inbound.store(reply_to(post.last(name), "Buns\0").as_bytes(), timezone.now())
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, range(3)))
    inbound.read_new()
    assert len(on_file()) == 6


@pytest.mark.parametrize("kind", ["czech", "ostrich"])
def test_every_example_is_accepted(post, kind):
    game = cast.running(kind, 2)
    for number in range(1, 5):
        (name,) = cast.fresh(game).turn.to_play.values()
        letter = post.last(name, "your turn")
        example = text_of(letter).partition("such as:")[2].strip().splitlines()[0]
        assert f"Turn {number} has now been played" in post.reply(letter, example)


@pytest.mark.parametrize("kind", ["mornington", "ostrich"])
def test_whole_rounds_are_played_from_the_lists_that_the_letters_suggest(post, kind):
    game = cast.running(kind, 2, options={"pace": "round"}, early_resolution=True)
    for _ in range(2):
        for letter in [post.last(name) for name in ("Ann", "Bob")]:
            example = text_of(letter).partition("such as:")[2].partition("For press")[0]
            assert "Your order is on file" in post.reply(letter, example)
    assert {ruling["ruling"] for ruling in cast.report(game, 2).values()} == {"accepted"}


def test_a_list_for_a_whole_round_needs_no_numbers(post):
    cast.running("mornington", 2, options={"pace": "round"})
    answer = post.reply(
        "Ann", "Hi Pat,\n\nAngel if Bob is at Oval\nBalham\n\nPress: Off we go.\nCheers,\nAnn"
    )
    assert "If Bob is at Oval: Angel (NT) [Home]; Balham (NT) [Home]" in answer


def test_a_sealed_entry_is_not_sent_to_the_gm_for_answering_the_gms_letter(post):
    game = post.postal_game("hand-run", 2)
    post.reply("Ann", "To GM: May I pass?")
    correspondence.answer_message(game.pk, cast.gm(), Message.objects.get().pk, "No.")
    assert "could be an order" in post.reply("Ann", "Paris") and Message.objects.count() == 2
    assert "Turn 1: Stop" in post.reply(post.last("Ann", "gamestart"), "Stop")


def test_a_reply_that_is_stored_but_not_yet_read_survives_a_backup(postgres, post, tmp_path):
    post.postal_game()
    inbound.store(reply_to(post.last("Ann"), "Buns\nPress: Zoë").as_bytes(), timezone.now())
    back_up(tmp_path / "backup")
    restore(tmp_path / "backup")
    inbound.read_new()
    assert on_file() == [(1, "Buns")] and Press.objects.get().text == "Zoë"


def test_a_player_called_team_gets_nothing_that_was_meant_for_a_team(post):
    game = cast.waiting("mornington", 4, team_sizes={"Red": 2, "Blue": 2}, private_letters=True)
    for name, team in (("Ann", "Red"), ("Bob", "Red"), ("Cy", "Blue"), ("Team", "Blue")):
        lobby.join(game.pk, cast.account(name), name, team=team)
    correspondence.write_to_team(game.pk, cast.account("Bob"), "What is the plan?")
    letter = post.last("Ann", "Red team")
    assert "gone to the team" in post.reply(letter, "We lie low for now")
    assert "could be the team or the player Team" in post.reply(letter, "To team: and then we pounce")
    assert not Message.objects.filter(channel="letter").exists()
    correspondence.write_letter(game.pk, cast.account("Team"), "Ann", "Shall we be friends?")
    assert "gone to Team" in post.reply(post.last("Ann", "a letter from"), "I will think about it")
