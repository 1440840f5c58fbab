"""Changing a game's title, schedule and GMs after it has opened."""
