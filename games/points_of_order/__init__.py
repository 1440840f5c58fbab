"""Points of Order, and the Speaker's answers."""
