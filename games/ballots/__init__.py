"""Ballots, by which a game with no GM decides what a GM would. A club's proposals close in the same way."""
