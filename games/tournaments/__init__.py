"""Knockouts and leagues, whose games open by themselves."""
