import argparse
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from drills import hosts  # noqa: E402 (models need Django set up)
from drills.drill import Plan, run  # noqa: E402
from tests.support.servers import MissingProgram  # noqa: E402

SET_UPS = {"production": hosts.production, "one-process": hosts.one_process}
FULL = Plan(
    games=260,
    turn_seconds=(40, 55),
    faults=52,
    seconds_between_faults=4,
    most_changes=3,
    outage=True,
    to_the_end=True,
)
CHIEF_FAULTS = ("kill web 1", "kill turns 1", "kill sweep 1", "empty Redis", "crash PostgreSQL")
SHORT = {
    "production": Plan(
        games=12, turn_seconds=(3, 5), faults=5, seconds_between_faults=1.5, kinds=CHIEF_FAULTS
    ),
    "one-process": Plan(games=8, turn_seconds=(2, 5), faults=1, seconds_between_faults=4),
}
NO_FAULTS = Plan(games=16, turn_seconds=(4, 7), faults=0, seconds_between_faults=0, to_the_end=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m drills", description="See docs/drills.md.")
    parser.add_argument("--only", choices=SET_UPS, help="drill one set-up, not both")
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--short", action="store_true", help="a few games and faults, as in CI")
    size.add_argument("--without-lock", action="store_true", help="take the lock out: the audit should fail")
    args = parser.parse_args()
    if args.without_lock:
        return drill("production", NO_FAULTS, DJANGO_SETTINGS_MODULE="drills.without_lock")
    names = [args.only] if args.only else SET_UPS
    return max(drill(name, SHORT[name] if args.short else FULL) for name in names)


def drill(name, plan, **variables):
    folder = Path(tempfile.mkdtemp(prefix="nomicweb-drill-"))
    print(f"Drilling {name}, with logs in {folder}", flush=True)
    start = time.monotonic()
    figures, problems = run(SET_UPS[name], plan, folder, **variables)
    figures |= {"Seconds": round(time.monotonic() - start), "Problems found": len(problems)}
    for label, figure in figures.items():
        print(f"{label:42}{figure:8,}")
    for problem in problems[:40]:
        print(problem)
    if not problems:
        shutil.rmtree(folder)
    return bool(problems)


try:
    sys.exit(int(main()))
except MissingProgram as error:
    sys.exit(str(error))
