"""Noticing outages, and making sure that nobody is fined for one."""
