"""The pages that anyone may read. Their templates show only what games.published gives."""
