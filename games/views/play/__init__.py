"""What a player does: ordering, taking and leaving seats, and practising."""
