// Marks the stations that can be tapped, and those that opponents control.

import { add, layer } from "./scene.js";

const LETTER = 5.8;

export function markTargets(viewer, { targets, own, chosen, controlled }, showControl) {
  const [group, names] = [layer(viewer, "targets"), layer(viewer, "names")];
  for (const station of showControl ? controlled : []) {
    add(viewer.pin(station, group), "path", { class: "controlled", d: "M-12-12H12V12H-12ZM-12 12 12-12M-12 0 0-12M0 12 12 0" });
  }
  const occupied = new Set([...viewer.overlay.querySelectorAll(".marks [data-at]")].map((pin) => pin.dataset.at));
  // The dearest first, so that where they overlap the cheapest is on top.
  for (const [station, kind, tag] of targets.toReversed()) {
    const pin = viewer.pin(station, group);
    pin.classList.add("target", kind);
    pin.dataset.target = station;
    const radius = occupied.has(station) ? 19 : 10;
    if (!tag || occupied.has(station)) add(pin, "circle", { r: radius });
    const side = kind === "any" ? { x: 0, y: 0 } : viewer.raiseName(station, names);
    // A tag leans away from the station's name, so that both can be read.
    if (tag) label(pin, tag, occupied.has(station) ? { x: 0, y: 24 } : { x: -7 * side.x, y: -3 * side.y });
  }
  if (chosen) add(viewer.pin(chosen, group), "circle", { r: 22, class: "in-hand" });
  viewer.setSelectable([...targets.map(([station]) => station), ...own]);
}

function label(pin, words, { x, y }) {
  const width = words.length * LETTER + 6;
  add(pin, "rect", { x: x - width / 2, y: y - 7, width, height: 14, rx: 7 });
  add(pin, "text", { x, y }).textContent = words;
}
