// Chooses what the view holds.

/** The view shrinks no further than this for what is only wanted. */
const TAPPABLE = 0.27;

/** All of `focus`, and then as much of each list in `wanted` as there is room for, nearest first. */
export function framed(viewer, focus, ...wanted) {
  const kept = [...focus];
  const limit = kept.length ? Math.min(viewer.scaleFor(kept), TAPPABLE) : TAPPABLE;
  for (const stations of wanted) {
    const origin = viewer.stations.get(kept[0] ?? stations[0]);
    const away = (name) => Math.hypot(viewer.point(name).x - origin.x, viewer.point(name).y - origin.y);
    for (const station of stations.toSorted((a, b) => away(a) - away(b))) {
      if (viewer.scaleFor([...kept, station]) >= limit) kept.push(station);
    }
  }
  return kept;
}

/** Whether the stations are all well in view, and the map is not needlessly small for them. */
export function isFramed(viewer, stations) {
  const { left, top, right, bottom } = viewer.clearArea;
  const inSight = ({ x, y }) => Math.min(x - left, right - x, y - top, bottom - y) > 12;
  return stations.map((name) => viewer.inWindow(name)).every(inSight) && viewer.scale >= Math.min(viewer.scaleFor(stations), TAPPABLE) * 0.8;
}
