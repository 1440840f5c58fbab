"""The guided first game: all five turns of a game for six."""

from games.engine.declaration import Tutorial, TutorialTurn

PLAYERS = VISITOR, COLOSSUS, PEGASUS, ATLAS, EDSAC, DEUCE = (
    *("Visitor", "Colossus", "Pegasus"),
    *("Atlas", "Edsac", "Deuce"),
)
PAIRINGS = [
    [[VISITOR, COLOSSUS], [PEGASUS, DEUCE], [ATLAS, EDSAC]],
    [[VISITOR, PEGASUS], [COLOSSUS, ATLAS], [EDSAC, DEUCE]],
    [[VISITOR, ATLAS], [COLOSSUS, DEUCE], [PEGASUS, EDSAC]],
    [[VISITOR, EDSAC], [COLOSSUS, PEGASUS], [ATLAS, DEUCE]],
    [[VISITOR, DEUCE], [COLOSSUS, EDSAC], [PEGASUS, ATLAS]],
]
PLAYS = {
    VISITOR: ("Tongue", "Buns + Warrant Card", "Fingers", "Danglies + Handcuffs", "Buns"),
    COLOSSUS: ("Danglies", "Fingers + Warrant Card", "Buns", "Tongue + Handcuffs", "Fingers"),
    PEGASUS: ("Fingers", "Danglies", "Tongue + Warrant Card", "Buns", "Fingers + Handcuffs"),
    ATLAS: ("Fingers + Warrant Card", "Tongue", "Buns", "Fingers + Handcuffs", "Danglies"),
    EDSAC: ("Danglies", "Fingers + Handcuffs", "Danglies", "Buns", "Tongue + Warrant Card"),
    DEUCE: ("Tongue + Handcuffs", "Fingers", "Buns + Warrant Card", "Fingers", "Danglies"),
}
WORDS = (
    "You and your opponent choose in secret, and each button shows what it could score. "
    "Choose Tongue, then Play.",
    "Once in the game you must add the Warrant Card, which leaves your opponent with nothing. "
    "Add it to Buns.",
    "By the end you must have used all four options, so get a poor one out of the way. Choose Fingers.",
    "Danglies scores best, but costs 20 if both play it. Edsac has played it twice and cannot again. "
    "Choose Danglies, and double it with the Handcuffs.",
    "Deuce has yet to play Danglies, so now must. Keep clear of it yourself: choose Buns.",
)

TUTORIAL = Tutorial(
    PLAYERS,
    {"pairings": PAIRINGS},
    tuple(
        TutorialTurn({name: plays[place] for name, plays in PLAYS.items()}, words)
        for place, words in enumerate(WORDS)
    ),
    "That is the whole game: count what each opponent has left, and save Danglies for one who has none.",
)
