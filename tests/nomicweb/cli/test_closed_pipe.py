import os
import subprocess
import sys

import pytest

from tests.support.servers import ROOT, environment

RECORD = ROOT / "tests" / "fixtures" / "records" / "cottaging.json"


@pytest.mark.parametrize(
    ("words", "unbuffered"),
    [
        (["adjudicate", RECORD], ""),
        (["adjudicate", RECORD], "1"),
        (["--help"], ""),
        (["manage", "check"], "1"),
    ],
)
def test_a_command_ends_quietly_when_its_reader_has_gone(tmp_path, words, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    env = environment(NOMICWEB_DATA=tmp_path, PYTHONUNBUFFERED=unbuffered)
    with os.fdopen(writing) as pipe:
        command = [sys.executable, "-m", "nomicweb", *words]
        done = subprocess.run(command, env=env, stdout=pipe, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (141, "")
