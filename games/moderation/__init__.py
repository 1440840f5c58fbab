"""Muting a player, and complaining of a message to the site's owner."""
