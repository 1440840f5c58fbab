import pytest

from games.core.errors import Refused
from games.correspondence.steps import PressDraft
from games.engine.chance import Chance
from games.engine.errors import OrderError
from games.engine.ranked import Choice, read_line
from games.engine.registry import open_table
from games.orders.queries import read_order
from games.orders.reader import Reply, read_reply
from games.orders.sections import Writer
from network.graph import bundled
from tests.support.cast import NAMES


def writer(kind, size):
    rules = open_table(kind, NAMES[:size], {}, None, bundled("london-1999") if kind == "mornington" else None)
    return Writer(rules, rules.set_up({}, Chance("seed")).state, "Ann", "Ann", NAMES[:size])


COTTAGING, MORNINGTON, QUIZ = writer("cottaging", 6), writer("mornington", 2), writer("hand-run", 2)


def read(text, who=COTTAGING):
    return read_reply(text, who, 1)


def meaning(text, who=COTTAGING):
    order = read(text, who).orders.get(1)
    return order and read_order(who.rules, who.state, "Ann", order)


@pytest.mark.parametrize(
    "text",
    [
        "buns + cuffs",
        "\ufeffHi Pat,\r\n\r\nBuns with the handcuffs please.\r\n\r\nCheers,\r\nAnn Smith",
        "Dear GM\nBuns\n+ Handcuffs\nAnn",
        "Sorry I didn't write last week.\n\nBuns + Handcuffs. Hope you are well!\nPat",
        "Buns + Handcuffs\n-- \nAnn Smith, Hot Cross Buns Ltd\nFingers crossed",
        "Buns + Handcuffs\n\nSent from my iPhone",
        "Thanks!\nBuns + Handcuffs",
        "Turn 1: Buns + Handcuffs\n\nI bet Bob plays Tongue again",
        "My Tongue was a poor idea.\n\n*Order:* Buns + Handcuffs",
        "Order:\n\nBuns + Handcuffs",
        "Press: Hello all\n\nBuns + Handcuffs\n\nBest wishes\nAnn",
        "Buns + Handcuffs. Press: Tongue next",
    ],
)
def test_an_order_is_found_among_greetings_chat_and_signatures(text):
    assert meaning(text) == "Buns + Handcuffs"


@pytest.mark.parametrize(
    "text",
    [
        "Buns\nTongue",
        "Buns\nunless Bob is barred",
        "Buns\n\nActually, scrap that.",
        "Buns\nCheers,\nAnn\n\nPS make that Tongue",
        "Turn 1: Buns\nTurn 1: Tongue",
        "Order: Buns\n\nNo, wait.",
        "For next turn:\nBuns",
        "Bunz and things",
    ],
)
def test_what_is_in_doubt_is_left_for_the_rules_to_refuse(text):
    assert isinstance(meaning(text), OrderError)


def test_the_order_that_is_filed_has_no_real_name_in_it_and_chat_is_accounted_for():
    reply = read("Hi Pat,\nBuns. Lovely weather here.\nCheers,\nAnn Smith\n3 Danglies Road")
    assert reply.orders == {1: "Buns."}
    assert sorted(reply.unread) == ["3 Danglies Road", "Lovely weather here."]


@pytest.mark.parametrize(
    "text",
    ["Hi Victoria,\nAngel\nThanks,\nVictoria\n221 Baker Street", "to Angel please\n--\nBank of England"],
)
def test_a_name_or_an_address_that_is_also_a_station_is_no_order(text):
    assert meaning(text, MORNINGTON) == "Angel (NT) [Home]"


def test_thanks_alone_is_no_order_even_from_victoria():
    assert read("Thanks,\nVictoria", MORNINGTON).is_empty


def test_a_station_with_a_full_stop_in_it_stays_whole():
    assert meaning("St. Paul's", MORNINGTON).startswith("St")


def test_each_part_goes_where_its_label_says():
    reply = read(
        "Buns\nTurn 2: Tongue, turn 3: Fingers\nT4: Danglies\nnot ready\n"
        "PRESS (Dollis Hill): One\n\nTurn 3 was a shambles.\nTo whom it may concern: no\n"
        "Anonymous press: Two\nTo Bobb: Three\nTo the GM: Four\nVote: yes\n\nhelp\nRegards\nAnn"
    )
    assert reply.orders == {1: "Buns", 2: "Tongue", 3: "Fingers", 4: "Danglies"}
    assert reply.press == [
        PressDraft("One\n\nTurn 3 was a shambles.\nTo whom it may concern: no", "Dollis Hill"),
        PressDraft("Two", anonymous=True),
    ]
    assert reply.letters == [("Bobb", "Three"), ("GM", "Four")]
    assert (reply.votes, reply.words, reply.unread) == (["yes"], {"help", "not ready"}, [])


@pytest.mark.parametrize(
    "text",
    [
        "1. Bank if Bob is at Oval\n2) Angel\nHope that's clear",
        "List: if Bob is at Oval then Bank; otherwise Angel",
        "Ranked list\n- Bank (if Bob's at Oval)\n- Angel\n\nThanks",
    ],
)
def test_a_ranked_list_is_read_with_its_conditions(text):
    reply = read(text, MORNINGTON)
    choices = [read_line(MORNINGTON.rules, MORNINGTON.state, line) for line in reply.choices]
    assert (choices, reply.orders) == ([Choice("Bank", "Bob", "Oval"), Choice("Angel")], {})


def test_free_text_is_kept_line_for_line():
    entry = "1. Love\nBest\nTurn 3: left\n\nTo Paris: by train\nhelp"
    reply = read(f"Hi Pat,\n{entry}\n\nPress: Easy\n\nCheers,\nAnn\n-- \nAcme", QUIZ)
    assert (reply.orders, reply.press) == ({1: entry}, [PressDraft("Easy")])
    assert read("help", QUIZ).words == {"help"} and read("Thanks!", QUIZ).is_empty


@pytest.mark.parametrize(
    "entry",
    [
        "Vote: Bob",
        "I vote no",
        "Capital: Paris\nTable: Periodic\nRiver: Nile",
        "Player: Pele\nTeam: Santos",
        "Car: Cadillac\nGM: yes",
        "Class: Mammalia\nOrder: Primates\nFamily: Hominidae",
    ],
)
def test_no_part_of_an_entry_becomes_a_vote_or_a_message(entry):
    assert read(entry, QUIZ) == Reply(orders={1: entry})


@pytest.mark.parametrize("label", ["Entry:", "Turn 1:", "My entry for turn 1:"])
def test_an_entry_under_a_letter_is_not_sent_with_it(label):
    reply = read(f"To Bob: Good luck\n\n{label} Paris\nRome", QUIZ)
    assert reply == Reply(orders={1: "Paris\nRome"}, letters=[("Bob", "Good luck")])


@pytest.mark.parametrize("rule", ["--", "—", "_____"])
def test_answers_that_are_taken_for_a_signature_are_shown_to_their_writer(rule):
    assert read(f"Paris\n{rule}\nRome\nOslo", QUIZ).unread == ["Rome", "Oslo"]


@pytest.mark.parametrize(
    ("text", "limit"),
    [("a" * 30_001, "30,000"), ("a\n" * 501, "500"), ("Ha. " * 101, "100"), ("Press: a\n" * 61, "60")],
)
def test_a_reply_has_limits(text, limit):
    with pytest.raises(Refused, match=f"the limit is {limit}"):
        read(text)
