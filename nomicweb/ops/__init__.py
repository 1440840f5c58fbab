"""Running the site: backups, health, the one-process server, the cache and rate limits."""
