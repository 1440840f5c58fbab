"""What spans all of a player's games: their records, absences, calendar and profile."""
