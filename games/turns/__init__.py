"""Resolving a turn, publishing its report and opening the next."""
