"""What the site tells its players: an inbox on the site, and an outbox for mail."""
