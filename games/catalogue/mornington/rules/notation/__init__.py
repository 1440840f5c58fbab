"""Orders and positions as text."""
