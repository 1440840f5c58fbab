"""Computer players in hosted games. How they choose is in games.computers."""
