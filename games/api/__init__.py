"""The JSON API. It reads through games.published and writes through games.actions, as the pages do."""
