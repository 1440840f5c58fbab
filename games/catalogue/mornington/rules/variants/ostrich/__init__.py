"""Hunt the Ostrich (4.3)."""
