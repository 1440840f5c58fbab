import argparse
import os
import sys
import tempfile
import time
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

# These need Django set up.
from benchmarks import (  # noqa: E402
    crowd,
    deadlines,
    engine,
    feed,
    graph,
    growth,
    layout,
    live,
    mail,
    memory,
    pages,
    phone,
    serve,
    taps,
)
from benchmarks.rig import QUICK, Rig, Scale  # noqa: E402
from tests.support.servers import MissingProgram  # noqa: E402

SECTIONS = {
    "deadlines": deadlines,
    "pages": pages,
    "growth": growth,
    "live": live,
    "crowd": crowd,
    "mail": mail,
    "taps": taps,
    "phone": phone,
    "serve": serve,
    "feed": feed,
    "graph": graph,
    "layout": layout,
    "engine": engine,
    "memory": memory,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="See docs/performance.md.")
    parser.add_argument("--only", choices=SECTIONS, action="append", help="run this section; may be repeated")
    parser.add_argument("--quick", action="store_true", help="tiny sizes, to try the benchmark itself")
    args = parser.parse_args()
    began, missed = time.monotonic(), 0
    with (
        tempfile.TemporaryDirectory(prefix="nomicweb-bench-") as folder,
        Rig(Path(folder), QUICK if args.quick else Scale()) as rig,
    ):
        for name in dict.fromkeys(args.only or SECTIONS):
            print(f"\n{name}", flush=True)
            for figure in SECTIONS[name].measure(rig):
                print(f"  {figure}", flush=True)
                missed += not figure.met
    print(f"\nTargets missed: {missed}. That took {time.monotonic() - began:.0f} s.")
    return int(bool(missed))


try:
    sys.exit(main())
except MissingProgram as error:
    sys.exit(str(error))
