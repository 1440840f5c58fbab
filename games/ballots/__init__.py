"""Ballots, by which a game with no GM decides what a GM would."""
