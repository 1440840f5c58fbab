"""Those who are sent each issue by mail."""
