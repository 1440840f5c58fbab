"""A club's ruleset: its rules in force, their history, and what a change would make of them."""
