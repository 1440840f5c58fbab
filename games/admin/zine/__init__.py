"""The editor's pages on the desk."""
