"""Practice games and sandboxes."""
