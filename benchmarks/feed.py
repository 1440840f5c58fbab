"""Reading a large GTFS feed: an invented one, with a grid of 400 stations among a great many buses."""

import random
import subprocess
import sys
import zipfile

from benchmarks.figures import Figure

SIDE = 20
READ = """
import resource, sys, time
from pathlib import Path
from network.importing import gtfs
feed = gtfs.Feed(Path(sys.argv[1]))
gtfs.outline_of(feed, gtfs.routes_in(feed), [], lambda *_: None)
print(time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)
"""


def measure(rig):
    path, trips = rig.folder / "feed.zip", rig.scale.stop_times // SIDE
    _write(path, trips)
    seconds, megabytes = map(float, subprocess.check_output([sys.executable, "-c", READ, path]).split())
    what = f"A {path.stat().st_size >> 20} MB feed with {trips * SIDE:,} stop times, half of them chosen"
    yield Figure(what, f"{seconds:.0f} s and {megabytes:.0f} MB", "500 MB", megabytes <= 500)


def _write(path, trips):
    chance, lines = random.Random(1), range(2 * SIDE)
    runs = [[(line, n) if line < SIDE else (n, line - SIDE) for n in range(SIDE)] for line in lines]
    stops = (f"{x}-{y},Stop {x} by {y},{50 + y / 100},{x / 100}\n" for x in range(SIDE) for y in range(SIDE))
    routes = (f"{kind}{line},{line},{kind}\n" for kind in "13" for line in lines)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("stops.txt", "stop_id,stop_name,stop_lat,stop_lon\n" + "".join(stops))
        archive.writestr("routes.txt", "route_id,route_short_name,route_type\n" + "".join(routes))
        rows = (f"{'13'[trip % 2]}{trip // 2 % len(runs)},trip-{trip}\n" for trip in range(trips))
        archive.writestr("trips.txt", "route_id,trip_id\n" + "".join(rows))
        with archive.open("stop_times.txt", "w", force_zip64=True) as file:
            file.write(b"trip_id,stop_id,stop_sequence,shape_dist_traveled\n")
            for trip in range(trips):
                calls = enumerate(runs[trip // 2 % len(runs)])
                text = "".join(f"trip-{trip},{x}-{y},{n},{chance.getrandbits(96)}\n" for n, (x, y) in calls)
                file.write(text.encode())
