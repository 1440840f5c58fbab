"""Who sits where in a running game: resigning, standbys and newcomers."""
