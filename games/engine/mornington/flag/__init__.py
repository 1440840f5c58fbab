"""Capture the Flag (4.1)."""

from games.engine.mornington.flag.flags import COLLECTING_FLAG, DROPPING_FLAG, SHUNTING_FLAG, flag
from games.engine.mornington.flag.rules import CaptureTheFlag

__all__ = ["COLLECTING_FLAG", "DROPPING_FLAG", "SHUNTING_FLAG", "CaptureTheFlag", "flag"]
