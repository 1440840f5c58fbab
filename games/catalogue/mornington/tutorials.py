"""The guided first games. Each of the learner's orders is the one that its words lead to on the map."""

from typing import Any

from games.engine.declaration import Tutorial, TutorialTurn
from games.engine.protocol import Position

PLAYERS = LEARNER, RIVAL = "Visitor", "Colossus"
WILD = ["Debden", "Kenton", "Mudchute"]


def _setup(learner: dict[str, Any], rival: dict[str, Any], **others: dict[str, Any]) -> Position:
    return {"round": 6, "wild": WILD, "players": {LEARNER: learner, RIVAL: rival, **others}}


def _you(order: str, words: str) -> TutorialTurn:
    return TutorialTurn({LEARNER: order}, words)


def _rival(order: str) -> TutorialTurn:
    return TutorialTurn({RIVAL: order})


MORNINGTON = Tutorial(
    PLAYERS,
    _setup(
        {"station": "Vauxhall", "line": "VC", "lv": 2, "tokens": {"Go": 2}},
        {"station": "Holborn", "line": "CN", "lv": 2, "tokens": {"Go": 1}},
    ),
    (
        _you(
            "Brixton (VC)",
            "You need a third Gold. Leaving the end of a line pays one: tap Brixton, then Send.",
        ),
        _rival("St. Paul's (CN)"),
        _you(
            "[LV+1] Pimlico (VC)",
            "You ride as many stops as your Line Velocity, and can change it by one for nothing. "
            "Speed up to 3: tap Pimlico.",
        ),
        _rival("Liverpool Street (CN)"),
        _you(
            "Oxford Circus (VC)", "Setting off from Brixton paid your third Gold. Race on to Oxford Circus."
        ),
        _rival("Mile End (CN)"),
        _you(
            "[Opening MC] [LV+1] Mornington Crescent (NT) via Euston",
            "A change of line counts as a stop, so you are four away. "
            "Tap Mornington Crescent to open it and win.",
        ),
    ),
    "In a full game your rivals also Block your way, and shunt you to take your Gold.",
)

ANTI_MC = Tutorial(
    PLAYERS,
    _setup({"station": "Stockwell", "line": "NT", "lv": 2}, {"station": "Queensway", "line": "CN", "lv": 3}),
    (
        _you(
            "Kennington (NT)",
            "Whoever arrives at Mornington Crescent is out, and nobody may stand still. "
            "Tap Kennington, then Send.",
        ),
        _rival("Bond Street (CN)"),
        _you(
            "[LV+1] Charing Cross (NT)",
            "You ride as many stops as your Line Velocity, and can change it by one for nothing. "
            "Speed up to 3: tap Charing Cross.",
        ),
        _rival("[LV+1] Goodge Street (NT) via Tottenham Court Road"),
        _you(
            "Goodge Street (NT) [Shunting Colossus to Mornington Crescent]",
            "Colossus is 3 from you and 3 from Mornington Crescent. "
            "Tap Goodge Street, and shunt them on to it.",
        ),
    ),
    "A full game also has fares, which cost more the further away you hide.",
)

CZECH = Tutorial(
    PLAYERS,
    _setup(
        {"pieces": {"C": "Aldgate", "I": "Angel", "D": "Sloane Square", "CT": "Old Street"}},
        {
            "pieces": {"C": "Brixton", "CT": "Lancaster Gate"},
            "lv": 1,
            "tokens": {"Re": 0, "Bk": 0, "Bu": 0, "Gr": 0, "Br": 0},
        },
    ),
    (
        _you(
            "(CT) Moorgate (NT)",
            "This is chess: trap the enemy Commuter. A Tourist goes one stop. "
            "Tap yours at Old Street, then Moorgate, then Send.",
        ),
        _rival("(CT) Marble Arch (CN)"),
        _you(
            "(I) [Charge Tunnel] Marble Arch (CN) [Taking Tourist]",
            "An Inspector can tunnel to any station with the same Current. Tap yours at Angel, "
            "and take the Tourist at Marble Arch.",
        ),
        _rival("Pass"),
        _you(
            "(D) Victoria (CL)",
            "A Driver reaches along every line at its station. Move yours from Sloane Square to Victoria, "
            "and the Commuter at Brixton is trapped.",
        ),
    ),
    "A full game has eight pieces each. Tap any piece, yours or theirs, to see all that it reaches.",
)

FLAG = Tutorial(
    PLAYERS,
    _setup(
        {"station": "Warren Street", "line": "VC", "lv": 2, "home": "Oval"},
        {"station": "Gloucester Road", "line": "PD", "lv": 2, "home": "Victoria"},
    ),
    (
        _you(
            "Green Park (VC)",
            "Fetch the Blue Flag from Victoria to your HQ at Oval. "
            "You ride 2 stops: tap Green Park, then Send.",
        ),
        _rival("Knightsbridge (PD)"),
        _you(
            "[LV+1] Vauxhall (VC) [Collecting Flag (B)]",
            "One stop more or fewer is free, and you can collect a Flag as you pass. "
            "Tap Vauxhall, and add Collect.",
        ),
        _rival("Green Park (PD)"),
        _you(
            "Oval (NT) via Stockwell [Flag (B) on Oval]",
            "Colossus could shunt you and take it back, so hurry. Tap Oval, and put the Flag down there.",
        ),
    ),
    "In a full game you choose your own HQ, and must guard your Flag while you raid.",
    {"teams": {"Red": [LEARNER], "Blue": [RIVAL]}},
)

OSTRICH = Tutorial(
    PLAYERS,
    _setup(
        {"station": "Waterloo", "line": "JB", "lv": 2, "luggage": ["Ostrich Stick"]},
        {"station": "Holborn", "line": "PD", "lv": 2},
        Ostrich={"station": "Finchley Road", "line": "JB", "lv": 2},
    ),
    (
        _you(
            "Green Park (JB)",
            "Land on the Ostrich and Pounce to win. You ride 2 stops: tap Green Park, then Send.",
        ),
        _rival("Leicester Square (PD)"),
        TutorialTurn(
            {"Ostrich": "St. John's Wood (JB)"},
            "You have the Stick, so you also steer the Ostrich. Bring it towards you: tap St. John's Wood.",
        ),
        _you(
            "Baker Street (JB) [Giving Stick to Colossus]",
            "You cannot Pounce while you have the Stick. Tap Baker Street, and give the Stick to Colossus.",
        ),
        _rival("[LV-1] Piccadilly Circus (PD)"),
        TutorialTurn({"Ostrich": "Finchley Road (JB)"}),
        _you(
            "[LV+1] Finchley Road (JB) [Pouncing Ostrich]",
            "Colossus steered it away, but not far enough. Tap Finchley Road, and Pounce.",
        ),
    ),
    "A real rival steers with more care, and can claim the Stick from you.",
)

TUTORIALS = {"mornington": MORNINGTON, "anti-mc": ANTI_MC, "czech": CZECH, "flag": FLAG, "ostrich": OSTRICH}
