"""A club's proposals, from the form to the count and the enactment."""
