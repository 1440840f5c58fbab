import argparse
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import django

from drills import plans
from drills.hosts import SET_UPS
from tests.support.servers import MissingProgram

MOST_SHOWN = 40


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m drills", description="See docs/drills.md.")
    parser.add_argument("--only", choices=SET_UPS, help="drill one set-up, not both")
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--short", action="store_true", help="each kind of fault once, as in CI")
    size.add_argument("--hour", action="store_true", help="play for an hour")
    size.add_argument("--without-lock", action="store_true", help="take the lock out: the audit should fail")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if args.without_lock:
        return drill("production", plans.NO_FAULTS, DJANGO_SETTINGS_MODULE="drills.without_lock")
    if args.only is None:
        return drill_both()
    plan = plans.SHORT if args.short else plans.HOUR if args.hour else plans.FULL
    return drill(args.only, plans.for_one_process(plan) if args.only == "one-process" else plan)


def drill_both() -> bool:
    """At the same time, each in a process with a clock of its own."""
    command = [sys.executable, "-m", "drills", *sys.argv[1:], "--only"]
    drills = [subprocess.Popen([*command, name], start_new_session=True) for name in SET_UPS]
    try:
        return any([each.wait() for each in drills])  # noqa: C419 (both must be waited for)
    finally:
        for each in drills:
            each.terminate()
        for each in drills:
            each.wait()


def drill(name: str, plan: plans.Plan, **variables: str) -> bool:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from drills.drill import Drill  # Models need Django set up.

    folder = Path(tempfile.mkdtemp(prefix="nomicweb-drill-"))
    print(f"Drilling {name}, with logs in {folder}", flush=True)
    start = time.monotonic()
    figures, problems = Drill(name, plan, folder).run(**variables)
    figures |= {"Seconds": round(time.monotonic() - start), "Problems found": len(problems)}
    lines = [f"Results for {name}", *(f"{label:42}{figure:8,}" for label, figure in figures.items())]
    print("\n".join([*lines, *problems[:MOST_SHOWN]]), flush=True)
    if problems:
        (folder / "problems.txt").write_text("\n".join(problems))
    elif plan.is_short:
        shutil.rmtree(folder)
    return bool(problems)


try:
    sys.exit(int(main()))
except MissingProgram as error:
    sys.exit(str(error))
