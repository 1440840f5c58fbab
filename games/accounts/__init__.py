"""What spans all of a player's games: My games, their calendar and their data."""
