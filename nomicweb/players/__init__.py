"""Accounts: the user model, signing in, and a player's preferences."""
