// Chooses what the view holds.

/** The view shrinks no further than these for a player's own moves, and for the rest of the contest. */
const TAPPABLE = 0.27;
const WIDEST = 0.21;
/** At this scale a finger can tell neighbouring stations apart with ease. */
export const COMFORTABLE = 0.45;
const CROWD = 24;

const distanceFrom = (viewer, origin) => (name) => Math.hypot(viewer.point(name).x - viewer.point(origin).x, viewer.point(name).y - viewer.point(origin).y);

function nearestFirst(viewer, origin, stations) {
  const away = distanceFrom(viewer, origin);
  return stations.toSorted((a, b) => away(a) - away(b));
}

/** All of `focus`, and as much of `wanted` as there is room for, nearest first. */
export function framed(viewer, focus, wanted, smallest = TAPPABLE) {
  const kept = [...focus];
  const limit = kept.length ? Math.min(viewer.scaleFor(kept), smallest) : smallest;
  for (const station of nearestFirst(viewer, kept[0] ?? wanted[0], wanted)) {
    if (viewer.scaleFor([...kept, station]) >= limit) kept.push(station);
  }
  return kept;
}

/** As much of the contest as fits beside what is needed. The view leans towards the nearest that does not. */
export function withContest(viewer, needed, contest) {
  const kept = framed(viewer, needed, contest, needed.length > CROWD ? TAPPABLE : WIDEST);
  const [missed] = nearestFirst(viewer, kept[0], contest.filter((station) => !kept.includes(station)));
  if (!missed) return kept;
  const limit = Math.min(viewer.scaleFor(kept), COMFORTABLE);
  return [...kept, nearestFirst(viewer, missed, [...viewer.stations.keys()]).find((name) => viewer.scaleFor([...kept, name]) >= limit)];
}

/** Whether the stations are all well in view, and the map is not needlessly small for them. */
export function isFramed(viewer, stations) {
  const { left, top, right, bottom } = viewer.clearArea;
  const inSight = ({ x, y }) => Math.min(x - left, right - x, y - top, bottom - y) > 12;
  return stations.map((name) => viewer.inWindow(viewer.point(name))).every(inSight) && viewer.scale >= Math.min(viewer.scaleFor(stations), TAPPABLE) * 0.8;
}
