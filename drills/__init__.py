"""Fault drills: play many games while the host is killed piece by piece, then audit. See docs/drills.md."""
