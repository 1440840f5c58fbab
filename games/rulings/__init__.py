"""A GM's rulings on the turns of a hand-run game."""
