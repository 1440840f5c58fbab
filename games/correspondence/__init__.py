"""Press, and private messages."""
