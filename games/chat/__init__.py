"""The chat channels to which a game posts its turns, or a club its proposals."""
