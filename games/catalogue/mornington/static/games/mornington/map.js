// A game's map: the viewer with a picture over it, kept drawn as the view moves.

import { viewerOf } from "../../network/diagram.js";
import { Edges } from "./edges.js";
import { COMFORTABLE, framed, isFramed, withContest } from "./framing.js";
import { describe } from "./glyphs.js";
import { BEYOND, Painter } from "./painter.js";

const SETTLE_MS = 90;
const TRAVEL_MS = 650;
const SAMPLES = 24;
const ORIGIN = { x: 0, y: 0 };
/** Room for a piece at the very edge of the diagram. */
const SPARE = 22;
/** Below this scale neighbouring stations are too close to tell apart with a finger. */
const FAR = 0.26;

export class GameMap {
  viewer;

  #root;
  #edges;
  #picture = { marks: [], trails: [] };
  #trailsBefore = [];
  #inspected = null;
  #painter;
  #paintedAt;
  #paintedFrom;
  #settle;
  #framedOnMove;

  /** Rejects if the diagram fails to load, which the viewer says on the page. */
  static async open(root) {
    fillScreen(root);
    return new GameMap(root, await viewerOf(root));
  }

  constructor(root, viewer) {
    this.viewer = viewer;
    this.#root = root;
    viewer.allowStretch();
    this.#edges = new Edges(viewer, root.querySelector(".map-edges"));
    root.querySelector(".diagram-tools").append(root.querySelector(".map-frame"));
    root.classList.add("map-drawn");
    root.addEventListener("diagram:view", () => this.#moved());
    root.addEventListener("click", ({ target }) => {
      if (target.closest(".map-frame")) this.frame({ always: true });
      const stations = target.closest("[data-stations-of]")?.dataset.stationsOf;
      if (stations) this.#showPlayer(stations.split("|"));
    });
  }

  show(picture) {
    this.#trailsBefore = this.#picture.trails;
    this.#picture = picture;
    this.#inspected = null;
    this.#measure();
    this.#edges.show(picture.marks);
    this.#paint();
  }

  /** Frames the picture's contest. Unless `always`, only if what it is about is not in sight. */
  frame({ always = false, animate = true } = {}) {
    const { focus = [], near = [], contest = [] } = this.#picture;
    this.#measure();
    const needed = framed(this.viewer, focus, near);
    if (!always && (!focus.length || isFramed(this.viewer, needed))) return;
    // With nothing to tap, the view may be as wide as the contest is.
    this.viewer.fit(this.#picture.targets ? withContest(this.viewer, needed, contest) : [...needed, ...contest], { animate });
    this.#framedOnMove = this.viewer.moves;
    if (!animate) this.#paint();
  }

  /** Plays a turn that has just come in. A view that the reader has moved stays where they put it. */
  follow({ always = false } = {}) {
    if (this.viewer.moves === this.#framedOnMove) this.frame({ always, animate: false });
    this.animate(this.#trailsBefore);
  }

  pieceAt(station) {
    return this.#picture.marks.findLast((mark) => mark.owner && mark.station === station);
  }

  describe(station) {
    return describe(this.#picture, station);
  }

  /** Comes as close as the picture's own moves allow. */
  closeIn() {
    const { mover, near } = this.#picture;
    this.viewer.fit(framed(this.viewer, [mover], near, COMFORTABLE));
  }

  /** Says what is at a station, and shows all that a piece there reaches, until the next picture. */
  inspect(station) {
    this.#inspected = this.pieceAt(station);
    this.#paint();
    this.viewer.mark(station, this.describe(station));
    const stations = this.#inspected ? [station, ...(this.#inspected.reach ?? [])] : [];
    if (stations.length && !isFramed(this.viewer, stations)) this.viewer.fit(stations);
  }

  /** Slides each piece along the trail that brought it where it is, unless that is among those `seen`. */
  animate(seen = []) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const moving = new Set();
    const isNew = ({ kind, label }) => kind !== "check" && !seen.some((old) => old.label === label);
    const drawn = [...this.viewer.overlay.querySelectorAll(".trail")];
    for (const trail of drawn.filter((_, at) => isNew(this.#picture.trails[at]))) {
      const isOn = ({ mark }) => mark.station === trail.dataset.to && trail.classList.contains(`c-${mark.colour ?? "plain"}`);
      const token = this.#painter.tokens.find((each) => isOn(each) && !moving.has(each));
      if (!token) continue;
      const delay = trail.matches(".shunt") ? TRAVEL_MS : 0;
      token.element.animate(this.#steps(trail.querySelector("path"), token), { duration: TRAVEL_MS, delay, fill: "backwards", easing: "ease-in-out" });
      moving.add(token);
    }
  }

  #steps(path, token) {
    const [length, { scale, scaleY }] = [path.getTotalLength(), this.#paintedAt];
    const along = Array.from({ length: SAMPLES }, (_, at) => path.getPointAtLength((length * at) / SAMPLES));
    const offsets = [...along.map(({ x, y }) => [x * scale - token.x, y * scaleY - token.y]), [0, 0]];
    return offsets.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
  }

  #showPlayer(stations) {
    if (stations.length > 1) return this.viewer.fit(stations);
    this.inspect(stations[0]);
    this.viewer.fit([stations[0], ...(this.#inspected?.reach ?? [])]);
  }

  #paint() {
    clearTimeout(this.#settle);
    const { marks, chosen } = this.#picture;
    const isShown = (mark) => mark === this.#inspected || (mark.shape === "ostrich" && !mark.to_play) || (mark.owner && mark.station === chosen);
    const { scale, scaleY } = this.viewer;
    const buttons = this.#buttonBoxes;
    this.#paintedAt = { scale, scaleY };
    this.#paintedFrom = this.viewer.inWindow(ORIGIN);
    this.#root.classList.toggle("map-far", scale < FAR);
    this.#root.classList.toggle("map-stretched", scaleY > scale * 1.1);
    this.#painter = new Painter(this.viewer, { ...this.#picture, reaching: marks.filter(isShown) });
    const handle = ({ mark, x, y, radius }) => ({ name: mark.station, x: x / scale, y: y / scaleY, radius: radius / scale });
    this.viewer.setHandles(this.#painter.tokens.map(handle));
    this.#edges.avoid(this.#painter.tokens.filter(({ mark }) => mark.owner || mark.matters).map(handle));
    this.#painter.writeNames([...this.#edges.boxes, ...buttons]);
  }

  get #buttonBoxes() {
    const { x, y } = this.#root.querySelector(".diagram-window").getBoundingClientRect();
    const boxes = [...this.#root.querySelectorAll(".diagram-tools > *, .map-playback > *")].map((button) => button.getBoundingClientRect());
    return boxes.filter(({ width }) => width).map(({ left, top, right, bottom }) => ({ left: left - x, top: top - y, right: right - x, bottom: bottom - y }));
  }

  get #drift() {
    const { x, y } = this.viewer.inWindow(ORIGIN);
    return Math.hypot(x - this.#paintedFrom.x, y - this.#paintedFrom.y);
  }

  #moved() {
    this.#edges.place();
    if (!this.#paintedAt) return;
    const [across, down] = [this.viewer.scale / this.#paintedAt.scale, this.viewer.scaleY / this.#paintedAt.scaleY];
    const isOver = (ratio, most) => ratio > most || ratio < 1 / most;
    clearTimeout(this.#settle);
    if (isOver(across, 1.5) || isOver(across / down, 1.2) || (across === 1 && this.#drift > BEYOND * 0.6)) this.#paint();
    else if (across !== 1 || down !== 1 || this.#drift) this.#settle = setTimeout(() => this.#paint(), SETTLE_MS);
  }

  /** The tools lie over the top of the map, and on a phone the bar may lie over its foot. */
  #measure() {
    const box = (selector) => this.#root.querySelector(selector)?.getBoundingClientRect();
    const [map, tools, bar] = [".diagram-window", ".diagram-tools", ".step-bar"].map(box);
    const covered = bar && bar.left < map.right - 1 ? Math.min(Math.max(map.bottom - bar.top, 0), map.height / 4) : 0;
    this.viewer.setInset({ top: Math.max(tools.bottom - map.top, 0), bottom: covered, side: SPARE });
  }
}

/** Tells the stylesheet how far down the page the map starts, so that it can take the rest of the screen. */
function fillScreen(root) {
  const map = root.querySelector(".board-map");
  const measure = () => root.style.setProperty("--above", `${Math.round(map.getBoundingClientRect().top + scrollY)}px`);
  measure();
  new ResizeObserver(() => requestAnimationFrame(measure)).observe(document.body);
}

/** Takes each part named by `data-swap` from a fresh copy of the element. */
export function swapParts(root, fresh) {
  for (const part of fresh.querySelectorAll("[data-swap]")) {
    const old = root.querySelector(`[data-swap=${part.dataset.swap}]`);
    if (old && !old.isEqualNode(part)) old.replaceWith(part.cloneNode(true));
  }
}
