"""Capture the Flag (4.1)."""
