"""Capture the Flag (4.1)."""

from games.catalogue.mornington.rules.flag.flags import COLLECTING_FLAG, DROPPING_FLAG, SHUNTING_FLAG, flag
from games.catalogue.mornington.rules.flag.rules import CaptureTheFlag

__all__ = ["COLLECTING_FLAG", "DROPPING_FLAG", "SHUNTING_FLAG", "CaptureTheFlag", "flag"]
