"""The chat channels to which a game posts its turns."""
