import csv
import re
from pathlib import Path

import pytest

from games.catalogue.cottaging.spreadsheet import read
from games.engine.errors import Faults
from games.engine.replay import replay

TABLE = (Path(__file__).parents[3] / "fixtures" / "cottaging.csv").read_text("utf-8")
ROWS = list(csv.reader(TABLE.splitlines()))[1:]
SCORES = {"Ann": 20, "Bob": 14, "Cy": -13, "Di": 0, "Ed": -30, "Zoë": -19}


def scores(text):
    game = replay(read(text)[0])
    return {name: sheet.score for name, sheet in game.state.sheets.items()}


def faults(text):
    with pytest.raises(Faults) as raised:
        read(text)
    return raised.value.faults


def test_a_marked_play_is_played_as_written_and_fined():
    first, second = replay(read(TABLE)[0]).rulings
    assert (first[2].ruling, first[2].played, first[2].fines) == ("nmr", "Fingers", 10)
    assert (second[4].ruling, second[4].played, second[4].fines) == ("amended", "Tongue", 10)


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        "The Dangler\r\n\r\n"
        + TABLE.replace(",", "\t").replace("\n", "\t\r\n")
        + "Total\t\t\t6\r\nSee issue 46",
        TABLE.replace(",", "; ").replace("1; Cy", "; Cy").replace("2; ", "Turn 2; "),
        TABLE.replace("3,Bob", "3.0,BOB ").replace("+ Handcuffs", "w/ cuffs").replace("Di,\n", "Di,-\n"),
        "Round,Home,v,Away,Away play,Home play\n"
        + "\n".join(f"{t},{a},v,{b},{y},{x}" for t, a, x, b, y in ROWS),
        "Turn,Opponent,Play,Player,Play\n" + TABLE.partition("\n")[2],
        "Turn,Fixture,Play 1,Play 2\n" + "\n".join(f"{t},{a} v {b},{x},{y}" for t, a, x, b, y in ROWS),
        "Player,Opponent,Turn,Order\n"
        + "\n".join(f"{a},{b},{t},{x}\n{b},{a},{t},{y}" for t, a, x, b, y in ROWS),
        "Player,Play,Opponent,Play\n" + "\n".join(f"Turn {t}\n{a},{x},{b},{y}" for t, a, x, b, y in ROWS),
    ],
    ids=["plain", "title", "merged", "spelling", "home", "reversed", "fixture", "each player", "sections"],
)
def test_the_ways_that_gms_lay_it_out_read_the_same(text):
    assert scores(text) == SCORES


def test_every_fault_is_named_by_its_row():
    spoilt = (
        TABLE.replace("Fingers (NMR)", "NMR")
        .replace("2,Di,Buns,Zoë,Fingers", "2,Di,,Zoë,Danglies")
        .replace("3,Bob", "3,Bobb")
        .replace("4,Bob,,Di", "4,Bob,,Ann")
        .replace("5,Di,,Ed,\n", "")
    )
    expected = [
        r"Row 3: Cy's play, \"NMR\", cannot be read. Mark the play",
        r"Row 7: Di has no play",
        r"Row 7: Zoë cannot have played Danglies.*rule 3",
        r'Row 9: "Bobb" is in too few fixtures.*Is it Bob\?',
        r"Row 12: Ann already meets Ed in turn 4 \(row 11\)",
        r"Row 12: Ann and Bob have already met, in turn 1 \(row 2\)",
        r"Row 15: turn 5 has no fixture for Di and Ed",
    ]
    for fault, pattern in zip(faults(spoilt), expected, strict=True):
        assert re.match(pattern, fault)


def test_scores_and_fines_are_held_against_the_plays():
    heading, first, *rest = TABLE.splitlines()
    heading += ",Score,Opponent's score,Fine"
    assert scores("\n".join([heading, first + ",20,15,", *rest])) == SCORES
    (score, fine) = sorted(faults("\n".join([heading, first + ",20,5,10", *rest])), reverse=True)
    assert score.startswith('Row 2: Bob\'s score is "5", but the plays give 15')
    assert fine.startswith('Row 2: Ann\'s fine is "10", but the rules give 0')


def test_an_nmr_in_a_note_is_not_passed_over():
    assert 'Row 2: it says "NMR"' in faults(TABLE.replace("Bob,Buns", "Bob,Buns,Bob NMR"))[0]


def test_a_table_needs_its_headings_and_the_fixtures_to_come():
    assert "Head the columns" in faults(TABLE.partition("\n")[2])[0]
    assert faults(TABLE.partition("5,Ann")[0]) == [
        "Turn 5 has no rows. List the fixtures to come, with no plays."
    ]


def test_an_amended_play_keeps_its_extra():
    ann = replay(read(TABLE.replace("Handcuffs", "Handcuffs (amended)"))[0]).rulings[0][0]
    assert (ann.ruling, ann.played, ann.fines) == ("amended", "Danglies + Handcuffs", 10)


def test_an_extra_in_a_column_with_no_heading_is_not_passed_over():
    (fault,) = faults(TABLE.replace("Buns + Warrant Card", "Buns, Warrant Card"))
    assert fault.startswith('Row 5: "Warrant Card" is in a column with no heading')


@pytest.mark.parametrize(
    ("name", "why"), [("A" * 201, "longer than"), ("\u200b", "blank")], ids=["long", "blank"]
)
def test_a_name_that_no_game_could_have_is_a_fault(name, why):
    assert why in faults(TABLE.replace("Ann", name))[0]
