"""Requests a second, counted by wrk, and the bare view's server."""

import re
import subprocess
from pathlib import Path

from tests.support.cluster import compose_command
from tests.support.servers import Process, accepts_connections, environment, fetch, find_program, free_port

CONNECTIONS = 16
SCRIPT = Path(__file__).with_name("reconnect.lua")


class Bare(Process):
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        command = compose_command("web")
        command[command.index("--bind") + 1] = f"127.0.0.1:{self.port}"
        super().__init__([*command, "benchmarks.bare"], folder / "bare.log", env=environment(), cwd=folder)

    def is_ready(self):
        return accepts_connections(self.port)


def rate(url, headers, seconds):
    lines = [f"--header={name}: {value}" for name, value in headers.items()]
    options = ["-t1", f"-c{CONNECTIONS}", f"-d{seconds}", "--timeout=30", f"-s{SCRIPT}"]
    command = [find_program(["wrk"], "wrk"), *options, *lines, url]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    if "Non-2xx" in output or "Socket errors" in output:
        raise RuntimeError(f"Some requests failed:\n{output}")
    # Wait behind the requests that wrk left unanswered, or they would count against the next page.
    fetch(url, headers=headers)
    return float(re.search(r"Requests/sec:\s+([\d.]+)", output)[1])
