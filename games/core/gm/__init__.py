"""What the features' GM commands share."""
