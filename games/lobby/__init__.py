"""Opening a game, its waiting list and its start, and the lists of games."""
