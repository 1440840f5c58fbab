"""Booked absences, which move the deadlines that fall inside them."""
