"""Games that players start and run themselves, with no GM."""
