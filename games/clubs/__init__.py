"""Clubs: their members, their Speaker and their games."""
