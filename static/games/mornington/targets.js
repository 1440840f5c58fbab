// Marks the stations that can be tapped, and those that opponents control.

import { add, layer } from "./scene.js";

const LETTER = 5.8;

export function markTargets(viewer, { targets, own, chosen, controlled }, showControl) {
  const group = layer(viewer, "targets");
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
    if (tag) label(pin, tag, occupied.has(station) ? 24 : 0);
  }
  if (chosen) add(viewer.pin(chosen, group), "circle", { r: 22, class: "in-hand" });
  viewer.setSelectable([...targets.map(([station]) => station), ...own]);
}

function label(pin, words, y) {
  const width = words.length * LETTER + 6;
  add(pin, "rect", { x: -width / 2, y: y - 7, width, height: 14, rx: 7 });
  add(pin, "text", { y }).textContent = words;
}
