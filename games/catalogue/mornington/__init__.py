"""The Mornington Nomic games."""
