"""The shared engine: pure Python, with no Django, no clock and no global random source."""
