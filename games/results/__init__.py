"""Results, and the ratings and tables that are made from them."""
