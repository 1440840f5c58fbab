"""A game's public pages: its own page, its reports, its state document and its log."""
