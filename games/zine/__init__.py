"""The weekly zine, and the feeds."""
