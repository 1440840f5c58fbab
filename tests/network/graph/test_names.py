import pytest

from network.graph import bundled, from_data
from tests.network.graph.test_record import made_of

LONDON = bundled()


@pytest.mark.parametrize(
    ("typed", "station"),
    [
        ("  tooting   BEC ", "Tooting Bec"),
        ("WHITECHAPEL.", "Whitechapel"),
        ("Baron’s Court", "Barons Court"),
        ("St James’ Park", "St. James's Park"),
        ("Saint Pauls", "St. Paul's"),
        ("Old St", "Old Street"),
        ("oldstreet", "Old Street"),
        ("Bromley by Bow", "Bromley-by-Bow"),
        ("Harrow and Wealdstone", "Harrow & Wealdstone"),
        ("elephant+castle", "Elephant & Castle"),
        ("Charing X", "Charing Cross"),
        ("Warwick Ave", "Warwick Avenue"),
        ("N. Greenwich", "North Greenwich"),
        ("Heath. T 123", "Heathrow Terminals 1, 2, 3"),
        ("Heathrow T4", "Heathrow Terminal 4"),
        ("Pud. Mill La", "Pudding Mill Lane"),
        ("Island Gdns.", "Island Gardens"),
        ("Picc. Circus", "Piccadilly Circus"),
        ("Kensington Olympia", "Kensington (Olympia)"),
        ("MC", "Mornington Crescent"),
        ("The Oval", "Oval"),
        ("Angel tube station", "Angel"),
        ("Edgware Road (BL)", "Edgware Road (Bakerloo)"),
        ("edgware rd district line", "Edgware Road (Circle)"),
        ("Shepherds Bush (H&C)", "Shepherd's Bush (Hammersmith & City)"),
        ("Edgware", "Edgware"),
    ],
)
def test_a_name_is_read_however_it_is_typed(typed, station):
    assert LONDON.read_station(typed) == ("match", (station,))


def test_every_name_and_alias_reads_as_its_own_station():
    for name, station in LONDON.stations.items():
        for spelling in (name, *station.aliases):
            plain = spelling.upper().replace("'", "’").replace("&", "and").replace("STREET", "ST")
            for typed in (spelling, plain, f"{spelling}.", spelling.replace(" ", "")):
                assert LONDON.find_station(typed) == name


@pytest.mark.parametrize(
    ("typed", "kind", "names"),
    [
        ("Edgware Rd", "ambiguous", ("Edgware Road (Bakerloo)", "Edgware Road (Circle)")),
        ("Heathrow", "ambiguous", ("Heathrow Terminal 4", "Heathrow Terminals 1, 2, 3")),
        ("Picadilly", "suggest", ("Piccadilly Circus",)),
        ("Morington Crescent", "suggest", ("Mornington Crescent",)),
        ("Oxford Circu.", "suggest", ("Oxford Circus",)),
        ("Kennington Oval", "suggest", ("Kennington", "Oval")),
        ("Tott Ct Rd", "suggest", ("Tottenham Court Road",)),
        ("British Museum", "unknown", ()),
        ("?!", "unknown", ()),
        ("Bank" + " " * 500, "unknown", ()),
    ],
)
def test_anything_else_is_never_guessed(typed, kind, names):
    reading = LONDON.read_station(typed)
    assert (reading, reading.match, LONDON.find_station(typed)) == ((kind, names), None, None)


def test_a_name_with_two_letters_swapped_is_suggested():
    for name in list(LONDON.stations)[::5]:
        typed = name[0] + name[2] + name[1] + name[3:]
        assert name in LONDON.read_station(typed).names


@pytest.mark.parametrize(
    ("typed", "code"),
    [("nt", "NT"), ("the Northern line", "NT"), ("H&C", "HC"), ("DLR", "DK"), ("waterloo and city", "WC")],
)
def test_a_line_is_read_by_code_or_name(typed, code):
    assert LONDON.read_line(typed).match == LONDON.find_line(typed) == code


def test_a_misspelt_line_is_only_suggested():
    assert LONDON.read_line("Nothern") == ("suggest", ("NT",))


@pytest.mark.parametrize("pair", [("कमला नगर", "कोमल नगर"), ("บางนา", "บางนำ้"), ("ปู", "ปี"), ("かき", "かぎ")])
def test_vowel_signs_and_voicing_tell_names_apart_in_every_rules_version(pair):
    graph = from_data(made_of([("A", [*pair, "Mill", "Quay"])]))
    for reader in (graph, graph.ignoring_marks):
        assert tuple(map(reader.find_station, pair)) == pair


def test_only_rules_version_1_matches_a_name_with_the_wrong_voicing():
    graph = from_data(made_of([("A", ["かぎや", "Forge", "Mill", "Quay"])]))
    assert (graph.find_station("かきや"), graph.ignoring_marks.find_station("かきや")) == (None, "かぎや")
