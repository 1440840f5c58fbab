"""Waiting orders: a ranked list that a player leaves for when their turn comes."""
