// Markers round the edge of the map for whatever matters and is out of view. Each pans to what it marks.

import { add } from "../../network/diagram.js";
import { drawMark } from "./glyphs.js";
import { around } from "./layout.js";

const SIZE = 36;

export class Edges {
  /** Where the markers are, in the window's pixels. */
  boxes = [];

  #viewer;
  #parent;
  #markers = [];
  #pieces = [];

  constructor(viewer, parent) {
    this.#viewer = viewer;
    this.#parent = parent;
  }

  /** Markers keep off these points of the map, where pieces are drawn. */
  avoid(pieces) {
    this.#pieces = pieces;
    this.place();
  }

  show(marks) {
    // Where a Flag rests at its HQ, the Flag's marker serves for both.
    const isCovered = (mark) => mark.shape === "hq" && marks.some((other) => other.shape === "flag" && other.station === mark.station);
    this.#markers = marks.filter((mark) => mark.matters && !isCovered(mark)).map((mark) => this.#marker(mark));
    this.#parent.replaceChildren(...this.#markers.map(({ button }) => button));
  }

  place() {
    const { left, top, right, bottom } = this.#viewer.clearArea;
    const track = { left: left + SIZE / 2, top: top + SIZE / 2, right: right - SIZE / 2, bottom: bottom - SIZE / 2 };
    const taken = this.#pieces.map((piece) => this.#viewer.inWindow(piece));
    for (const { mark, button, arrow } of this.#markers) {
      const point = this.#viewer.inWindow(this.#viewer.point(mark.station));
      button.hidden = point.x >= left && point.x <= right && point.y >= top && point.y <= bottom;
      if (button.hidden) continue;
      const spot = freeSpot(track, point, taken);
      taken.push(spot);
      button.style.translate = `${spot.x - SIZE / 2}px ${spot.y - SIZE / 2}px`;
      arrow.setAttribute("transform", `rotate(${(Math.atan2(point.y - spot.y, point.x - spot.x) * 180) / Math.PI})`);
    }
    this.boxes = taken.slice(this.#pieces.length).map((spot) => around(spot, SIZE / 2 - 3));
  }

  #marker(mark) {
    const words = `${mark.label}, at ${mark.station}`;
    const button = Object.assign(document.createElement("button"), { type: "button", title: words, ariaLabel: `Show ${words}` });
    button.dataset.edge = mark.station;
    const svg = add(button, "svg", { viewBox: "-26 -26 52 52", "aria-hidden": "true" });
    const arrow = add(svg, "path", { class: "edge-arrow", d: "M13.5-13.5 27 0 13.5 13.5A19 19 0 1 1 13.5-13.5Z" });
    drawMark(svg, { ...mark, to_play: false });
    button.addEventListener("click", () => this.#viewer.centre(mark.station));
    return { mark, button, arrow };
  }
}

/** The point of the track that is nearest to `point` and not yet taken. */
function freeSpot({ left, top, right, bottom }, point, taken) {
  const nearest = { x: Math.max(left, Math.min(point.x, right)), y: Math.max(top, Math.min(point.y, bottom)) };
  const isFree = (spot) => taken.every(({ x, y }) => Math.max(Math.abs(x - spot.x), Math.abs(y - spot.y)) >= SIZE);
  if (isFree(nearest)) return nearest;
  const spots = [];
  for (let x = left; x <= right; x += SIZE / 4) spots.push({ x, y: top }, { x, y: bottom });
  for (let y = top; y <= bottom; y += SIZE / 4) spots.push({ x: left, y }, { x: right, y });
  const away = ({ x, y }) => Math.hypot(x - nearest.x, y - nearest.y);
  return spots.filter(isFree).sort((a, b) => away(a) - away(b))[0] ?? nearest;
}
