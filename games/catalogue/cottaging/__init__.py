"""Postal Cottaging."""
