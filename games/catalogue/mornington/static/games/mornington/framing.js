// Keeps what a step is about in view, moving the map as little as it can.

const MARGIN = 16;
const FIT_MARGIN = 44;
const LEGIBLE = 0.36;
const TAPPABLE = 0.35;

/** Shows the step's stations. Unless `always`, only if one is out of sight or a piece is too small to move. */
export function frame(viewer, window, { focus, loose, chosen }, always = false) {
  const box = window.getBoundingClientRect();
  const stations = loose ? legiblePart(viewer, box, focus) : focus;
  const toScreen = viewer.overlay.getScreenCTM();
  const inSight = (station) => {
    const { x, y } = DOMPoint.fromPoint(viewer.point(station)).matrixTransform(toScreen);
    return Math.min(x - box.left, box.right - x, y - box.top, box.bottom - y) > MARGIN;
  };
  const needed = always || (chosen && viewer.scale < TAPPABLE) || !stations.every(inSight);
  if (stations.length && needed) viewer.fit(stations, { animate: !always });
}

/** As many of the stations nearest to the first as fit with their names still readable. */
function legiblePart(viewer, box, stations) {
  const origin = viewer.point(stations[0]);
  const away = ({ x, y }) => Math.hypot(x - origin.x, y - origin.y);
  const kept = stations.map((name) => viewer.stations.get(name)).sort((a, b) => away(a) - away(b));
  const span = (axis) => Math.max(...kept.map((at) => at[axis])) - Math.min(...kept.map((at) => at[axis]));
  const fits = (axis, room) => span(axis) * LEGIBLE <= room - 2 * FIT_MARGIN;
  while (kept.length > 2 && !(fits("x", box.width) && fits("y", box.height))) kept.pop();
  return kept.map(({ name }) => name);
}
