"""Setting the zine's calendar and moving an issue, with the games that follow it."""
