import csv
import io

import pytest

from network.graph import Graph, NetworkError, Station, bundled
from network.graph.archive import read_path
from network.graph.bundle import DEFAULT, bundled_layout, folder_of
from network.graph.files import read_files, write_files
from tests.network import toytown

CLEAN = read_files(toytown.files())[:2]


def faults(*edits):
    with pytest.raises(NetworkError) as error:
        read_files(toytown.files(*edits))
    return str(error.value).splitlines()


def saved(text, change=lambda rows: rows, encoding="utf-8", **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(change(list(csv.reader(io.StringIO(text)))))
    return out.getvalue().encode(encoding)


def test_clean_files_give_the_network():
    graph = Graph(CLEAN[0])
    assert graph.stations["Château"] == Station("Château", (1, 2), 5)
    assert graph.neighbours("Market") == ("Château", "King’s Fork", "Town Hall")
    assert (graph.gold_termini, graph.find_station("chateau"), graph.starts) == ({"Zoo"}, "Château", {})
    assert (CLEAN[1].positions[2].x, CLEAN[1].positions[2].y) == (-2, -2.5)


def test_the_bundled_files_pass_every_check():
    assert read_files(read_path(folder_of(DEFAULT))) == (bundled().data, bundled_layout(), [])


SPREADSHEETS = {
    "semicolons": {"delimiter": ";"},
    "tabs in UTF-16": {"delimiter": "\t", "encoding": "utf-16"},
    "a byte-order mark": {"encoding": "utf-8-sig"},
    "Windows-1252": {"encoding": "cp1252"},
    "old Mac line ends": {"lineterminator": "\r"},
    "everything quoted": {"quoting": csv.QUOTE_ALL},
    "title rows": {"change": lambda rows: [["sep=,"], ["Toytown", "name"], [], *rows]},
    "blank rows": {"change": lambda rows: [line for row in rows for line in ([""] * 3, row, [])]},
    "other headers": {"change": lambda rows: [[c.title().replace("_", " ") for c in rows[0]], *rows[1:]]},
    "columns in another order": {"change": lambda rows: [row[::-1] for row in rows]},
    "a column of notes": {"change": lambda rows: [[*row, "notes", ""] for row in rows]},
    "padded cells": {"change": lambda rows: [[f" {cell}\u00a0" for cell in row] for row in rows]},
    "decimal commas": {"delimiter": ";", "change": lambda rs: [[c.replace(".", ",") for c in r] for r in rs]},
}


@pytest.mark.parametrize("form", SPREADSHEETS)
def test_files_as_spreadsheets_save_them_read_the_same(form):
    files = [(name, saved(text, **SPREADSHEETS[form])) for name, text in toytown.FILES.items()]
    assert read_files(files)[:2] == CLEAN


def test_files_may_be_named_as_a_spreadsheet_downloads_them():
    files = [(f"My network - {name[:-4].title()} (1).CSV", content) for name, content in toytown.files()]
    assert read_files(files)[:2] == CLEAN


@pytest.mark.parametrize(
    "edit",
    [
        ("routes.csv", "RD,Market|King’s Fork|Zoo", "red,market | Kings Fork | ZOO|"),
        ("routes.csv", "Market|Town Hall|Château,yes", '"Market\nHall\nChateau",TRUE'),
        ("stations.csv", "1|2,5", "1/2,5.0"),
        ("lines.csv", "RD,Red,#CC0000", "rd,Red,cc0000"),
        ("positions.csv", "Zoo,6,-2", "Zoo\u200b,6E+00,−2"),
        ("starts.csv", None, ""),
    ],
)
def test_cells_as_people_type_them_read_the_same(edit):
    assert read_files(toytown.files(edit))[:2] == CLEAN


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("network.csv", "Town Hall", "", ", row 2: No goal station is given."),
        ("network.csv", "Market", "Mars", ", row 2: The Meridian must be on the map."),
        ("network.csv", "Market\n", "Market\nMore,Zoo,Zoo\n", ", row 3: This file has one row"),
        ("network.csv", None, None, ": The file is missing."),
        ("stations.csv", "Zoo,3,9,,,", "Zoo,3,9,,,\nZOO,1,1", ", row 8: “ZOO” is listed twice"),
        ("stations.csv", "Hall|TH", "Hall|market", ", row 3: “market” is listed twice"),
        ("stations.csv", "Hall|TH", "Hall [1]", ", row 3: “Hall [1]” may not contain"),
        ("stations.csv", "Zoo,3,9", "Zoo,3,nine", ", row 7: The current column needs a number, not “nine”."),
        ("stations.csv", "Zoo,3,9", "Zoo,3,1000", ", row 7: The Current must be from 0 to 999."),
        ("stations.csv", "Zoo,3", "Zoo,0", ", row 7: A station needs one zone"),
        ("stations.csv", "1|2", "01-Feb", ", row 4: The zones column needs a whole number"),
        ("stations.csv", "0,yes", "0,perhaps", ", row 2: The national_rail column needs yes or no"),
        ("stations.csv", "current", "charge", ", row 1: There is no current column."),
        ("stations.csv", "no_gold", "current", ", row 1: There are two current columns."),
        ("stations.csv", "national_", "natonal ", ", row 1: The column “natonal rail” should be called"),
        ("stations.csv", None, "PK\3\4\0\0", ": This is not a CSV file."),
        ("stations.csv", None, "Market,1,0\n", ": No row names the columns"),
        (
            "stations.csv",
            None,
            "name,zones,current\n" + "A,1,1\n" * 5001,
            ": There are more than 5,000 rows.",
        ),
        ("lines.csv", "#CC0000", "red", ", row 2: The colour “red” must be written like"),
        ("lines.csv", "00AA00,", "00AA00,\nBL,Blue,#0000FF", ", row 4: Line BL has no route."),
        ("lines.csv", "00AA00,", "00AA00,\nRD,Rose,#0000FF", ", row 4: “RD” is listed twice"),
        (
            "routes.csv",
            "RD,Market|King",
            "RD,Markat|King",
            ", row 3: There is no station called “Markat”. Is",
        ),
        ("routes.csv", "RD,Market", "XX,Market", ", row 3: There is no line with the code “XX”."),
        ("routes.csv", "|Zoo", "|Zoo|King’s Fork", ", row 3: The route reverses at “Zoo”."),
        ("routes.csv", "|Zoo", "|Zoo|Zoo", ", row 3: The route goes from “Zoo” to itself."),
        ("routes.csv", "|Zoo", "||Zoo", ", row 3: A station’s name is missing."),
        ("routes.csv", "Market|King’s Fork|Zoo", "Zoo", ", row 3: A route needs at least two stations"),
        ("routes.csv", "Château,", "Château|Market,", ", row 4: A loop joins its last station to its first"),
        (
            "routes.csv",
            "Market|Town Hall|Château,yes",
            "Town Hall|Château",
            ", row 4: The map is in 2 pieces",
        ),
        ("walkways.csv", "Château", "Château\nChâteau,Zoo", ", row 3: This walkway is listed twice."),
        ("walkways.csv", "Château", "Château,Market", ", row 2: There are more cells than columns."),
        ("positions.csv", "Zoo,6,-2\n", "", ": “Zoo” has no position."),
        ("positions.csv", "Zoo,6", 'Zoo,"1,250"', ", row 7: The x column needs a number with no thousands"),
        ("positions.csv", "Zoo,6", "Zoo,nan", ", row 7: The x column needs a number, not “nan”."),
        ("walkways.csv", "Zoo", "\x1b[0m", ", row 2: There is no station called “\ufffd[0m”."),
        (
            "starts.csv",
            None,
            "quadrant,piece,station,tourist\nN,Driver,Zoo,Zoo",
            ", row 2: The quadrant column",
        ),
        ("links.csv", None, "a,b\n", ": A network’s files are called network, stations"),
        ("old stations.csv", None, "name\n", ": There is already a file of stations"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_listed_once_with_its_file_and_row(file, old, new, fault):
    (found,) = faults((file, old, new))
    assert found.startswith(file + fault)


def test_every_fault_is_listed_at_the_row_that_a_spreadsheet_shows():
    found = faults(
        ("stations.csv", "name,", "Toytown\n\nname,"),
        ("stations.csv", "Zoo,3,9,,,", "Zoo,3,x,,,\nPass,1,1"),
        ("network.csv", "Town Hall", ""),
        ("walkways.csv", "Zoo", "Moon"),
    )
    assert [fault.split(": ")[0] for fault in found] == [
        "network.csv, row 2",
        "stations.csv, row 9",
        "stations.csv, row 10",
        "stations.csv, row 10",
        "walkways.csv, row 2",
    ]


def test_an_export_reads_back_the_same():
    london = bundled().data, bundled_layout()
    assert read_files(write_files(*london).items())[:2] == london


@pytest.mark.parametrize("name", ["=SUM(A1)", "+Plus", "-Minus", "@Home", "'=Quoted", "'s-Hertogenbosch"])
def test_no_exported_text_is_a_formula_and_it_still_reads_back(name):
    network = read_files(toytown.everywhere("Market", f"'{name}" if name == "'=Quoted" else name))
    exported = write_files(*network[:2])
    rows = [row for content in exported.values() for row in csv.reader(io.StringIO(content.decode()))]
    risky = {cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))}
    assert risky == {"-4", "-2", "-2.5"}
    assert network[0].meridian == name
    assert read_files(exported.items()) == network


@pytest.mark.parametrize(
    ("cell", "zones"), [("2.5", (2, 3)), ('"2,5"', (2, 3)), ('"2,3"', (2, 3)), ("2|5", (2, 5))]
)
def test_a_half_zone_is_a_boundary(cell, zones):
    assert read_files(toytown.files(("stations.csv", "1|2", cell)))[0].stations[2].zones == zones


def test_a_zone_that_could_be_two_boundaries_is_refused():
    assert "needs 5|6 or 6|7" in faults(("stations.csv", "1|2", '"6,5"'))[0]


def test_ignored_columns_are_named():
    (note,) = read_files(toytown.files(("stations.csv", "national_rail", "rail")))[2]
    assert str(note) == "stations.csv: Ignored columns: “rail”."
