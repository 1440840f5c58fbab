"""Moving a game in from a record, a position or a spreadsheet."""
