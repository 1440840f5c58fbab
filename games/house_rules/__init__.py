"""House rules: building one, opening a game with some, and amending them in play."""
