"""What must hold of any finished diagram. Each function lists what breaks its rule."""

from itertools import combinations, pairwise

from network.diagram.geometry import Box, is_octilinear
from network.diagram.placement import LINE


def skew_hops(placement):
    return [hop for hop in placement.hops if not all(is_octilinear(b - a) for a, b in pairwise(hop.points))]


def names_on_names(labels):
    return [(a, b) for a, b in combinations(labels, 2) if labels[a].box.overlaps(labels[b].box)]


def names_on_lines(placement, labels):
    strokes = list(placement.strokes())
    return [name for name, label in labels.items() if any(map(label.box.meets, strokes))]


def names_nearer_another_station(placement, labels):
    calls = [(call.point, mark.name) for mark in placement.marks.values() for call in mark.calls]

    def nearest(box):
        return min(calls, key=lambda call: abs(box.nearest(call[0]) - call[0]))[1]

    return [name for name, label in labels.items() if nearest(label.box) != name]


def lines_on_lines(placement):
    return [
        (mark.name, one.line, other.line)
        for mark in placement.marks.values()
        for one, other in combinations(mark.calls, 2)
        if one.line != other.line
        and abs(one.heading - other.heading) < 0.01
        and abs(((one.point - other.point) / one.heading).imag) < LINE
    ]


def stations_passed_without_calling(placement):
    boxes = {name: Box.around([mark.centre]).grown(2) for name, mark in placement.marks.items()}
    passed = []
    for hop in placement.hops:
        legs = [(a, b, LINE / 2) for a, b in pairwise(hop.points)]
        met = {name for name, box in boxes.items() if any(map(box.meets, legs))}
        passed += [(hop.line, name) for name in met - {hop.station, hop.to}]
    return passed
