"""Python runs this first in each process that a drill starts, since only those have it on their path."""

import os
from pathlib import Path

from drills import clock

clock.follow(Path(os.environ[clock.VARIABLE]))
