"""The Czech Variant (4.2)."""
