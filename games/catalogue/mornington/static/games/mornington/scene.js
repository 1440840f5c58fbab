// Paints a scene, as board/scene.py describes one, over the diagram.

import { viewerOf } from "../../network/diagram.js";

const SHAPES = new URL("shapes.svg", import.meta.url).pathname;
const APART = 22;

export function add(parent, name, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

/** One of the overlay's layers, emptied. From the bottom: trails, targets, names, marks. */
export function layer(viewer, name) {
  if (!viewer.overlay.querySelector(".scene-layer")) {
    for (const each of ["trails", "targets", "names", "marks"]) add(viewer.overlay, "g", { class: `scene-layer ${each}` });
  }
  const group = viewer.overlay.querySelector(`.scene-layer.${name}`);
  group.replaceChildren();
  return group;
}

/** Replaces whatever scene was there. The view stays where it is: see `viewer.fit(scene.focus)`. */
export function paint(viewer, { marks, trails }) {
  const [below, above] = [layer(viewer, "trails"), layer(viewer, "marks")];
  for (const trail of trails) drawTrail(viewer, below, trail);
  for (const station of new Set(marks.map((mark) => mark.station))) {
    const pin = viewer.pin(station, above);
    pin.dataset.at = station;
    drawStation(pin, marks.filter((mark) => mark.station === station));
  }
}

/** What stands at a station, in words. */
export function describe({ marks }, station) {
  const words = ({ label, carries }) => [label, ...carries.map((thing) => thing.label)].join(", with ");
  return marks.filter((mark) => mark.station === station).map(words).reverse().join("; ");
}

function drawTrail(viewer, parent, { kind, path, lines, colour }) {
  const group = add(parent, "g", { class: `trail ${kind} c-${colour}` });
  const d = viewer.route(path, lines);
  for (const part of ["edge", "lining", "core"]) add(group, "path", { d, class: part });
  add(viewer.pin(path[0], group), "circle", { r: 7, class: "trail-start" });
}

/** Pieces stand on the station side by side. Everything else stands there too, or behind them. */
function drawStation(pin, marks) {
  const pieces = marks.filter((mark) => mark.owner);
  const things = marks.filter((mark) => !mark.owner);
  const across = (at, all) => (at - (all.length - 1) / 2) * APART;
  const [left, top] = pieces.length ? [across(0, pieces) - 13, -17] : [0, 0];
  things.forEach((mark, at) => {
    const x = pieces.length ? left - at * APART * 0.8 : across(at, things);
    glyph(pin, mark, x, top, pieces.length ? 0.72 : 0.86);
  });
  pieces.forEach((mark, at) => {
    const x = across(at, pieces);
    if (mark.to_play) add(pin, "circle", { cx: x, r: 19, class: "to-play" });
    glyph(pin, mark, x, 0, 1);
    if (mark.badge) glyph(pin, { shape: "player", colour: "plain badge", symbol: mark.badge }, x + 13, 12, 0.52);
    mark.carries.forEach((thing, number) => glyph(pin, thing, x + 16 + number * 12, -15, 0.7));
  });
}

function glyph(parent, { shape, colour, symbol }, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${size})`;
  const group = add(parent, "g", { class: `glyph ${shape} c-${colour}`, transform });
  add(group, "use", { href: `${SHAPES}#${shape}`, class: "halo" });
  add(group, "use", { href: `${SHAPES}#${shape}` });
  add(group, "text").textContent = symbol;
}

async function show(root) {
  const viewer = await viewerOf(root);
  const scene = JSON.parse(root.dataset.scene);
  paint(viewer, scene);
  if (scene.focus.length) viewer.fit(scene.focus, { animate: false });
  root.addEventListener("diagram:tap", ({ detail }) => {
    const words = describe(JSON.parse(root.dataset.scene), detail.station);
    // The viewer writes the station's link once this event is over.
    if (words) setTimeout(() => root.querySelector(".diagram-status").prepend(`${words}. `));
  });
}

// The viewer has already shown any failure to load.
for (const root of document.querySelectorAll(".scene[data-scene]")) viewerOf(root).then(() => show(root), () => {});
