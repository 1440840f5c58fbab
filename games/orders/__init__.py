"""Sending orders, from the order page or through the GM."""
