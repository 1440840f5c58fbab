"""Setting and moving deadlines, pausing, and reminders."""
