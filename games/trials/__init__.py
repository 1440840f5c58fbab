"""Trying a proposal before voting on it: in a practice game, and by self-play."""
