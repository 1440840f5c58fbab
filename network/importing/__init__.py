"""Making a playable network from a GTFS feed or a plain list. Pure Python, with no Django."""
