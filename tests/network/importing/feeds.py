"""Small invented GTFS feeds. A stop is "name x y", in kilometres, and is known by its name."""

import zipfile

from network.graph import Graph
from network.importing.building import Choices, build

ROW = [f"{name} {x} 0" for x, name in enumerate(("Ash", "Beech", "Cedar", "Date", "Elm", "Fir"))]
ALONG = "Ash Beech Cedar Date Elm Fir"


def tables(stops, routes):
    """`routes` has, under "id type", each run as its stops' ids, with the number of its trips."""
    stop_rows, trips, times = [], [], []
    for stop in stops:
        stop_id, x, y, *rest = stop.split(" ", 4)
        parent, name = [*rest, "", ""][:2]
        place = f"{51 - float(y) / 111.2:.6f},{float(x) / 70:.6f}"
        stop_rows.append(f'{stop_id},"{name or stop_id}",{place},{parent.strip("-")}')
    for route, runs in routes.items():
        for run, count in runs.items():
            for _ in range(count):
                trips.append(f"{route.split()[0]},t{len(trips)}")
                times += [f"t{len(trips) - 1},{stop},{5 * n}" for n, stop in enumerate(run.split())]
    return {
        "stops.txt": ["stop_id,stop_name,stop_lat,stop_lon,parent_station", *stop_rows],
        "routes.txt": [
            "route_id,route_short_name,route_type",
            *("{0},{0},{1}".format(*r.split()) for r in routes),
        ],
        "trips.txt": ["route_id,trip_id", *trips],
        "stop_times.txt": ["trip_id,stop_id,stop_sequence", *times],
    }


def write(path, files, encoding="utf-8"):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, rows in files.items():
            archive.writestr(name, "\r\n".join(rows).encode(encoding))
    return path


def built_from(path, **choices):
    built = build(path, Choices(**{"name": "Treetown"} | choices), lambda *_: None)
    return Graph(built.data), " ".join(map(str, built.notes))
