"""What every feature shares: the lock, who may do what, who may see what, and notifying."""
