"""What lets anyone check a result."""
