"""Pages that follow their game. Each asks for a tiny version, and is fetched again when that changes."""
