import subprocess
import sys
from pathlib import Path

STEP_AND_ASK = """
import os, subprocess, sys, time
from pathlib import Path
from drills.clock import Clock

clock, before = Clock(Path(sys.argv[1])), time.time()
ask = "from datetime import datetime; input(); print(datetime.now().timestamp())"
other = subprocess.Popen(
    [sys.executable, "-c", ask], env=os.environ | clock.variables, stdin=-1, stdout=-1, text=True
)
clock.step(86_400)
print(time.time() - before, float(other.communicate("\\n")[0]) - before)
"""


def test_a_step_moves_the_drills_clock_and_that_of_a_process_it_started(tmp_path):
    """In a process of its own, since a clock is followed for good."""
    said = subprocess.check_output(
        [sys.executable, "-c", STEP_AND_ASK, tmp_path], cwd=Path(__file__).parents[2]
    )
    assert [round(float(seconds) / 86_400) for seconds in said.split()] == [1, 1]
