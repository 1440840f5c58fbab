"""Readers' letters to the editor."""
