"""Putting a result right, and ending a game."""
