"""Plays orders, and lists the legal ones."""
