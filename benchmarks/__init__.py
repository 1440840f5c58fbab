"""Measure the site against its speed targets. See docs/performance.md."""
