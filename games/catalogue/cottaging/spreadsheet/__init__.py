"""A GM's spreadsheet of fixtures and past plays, as a record. docs/gm.md shows its layout."""

from games.catalogue.cottaging.spreadsheet.season import read

__all__ = ["read"]
