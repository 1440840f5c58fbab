// Draws a picture over the diagram at its present scale: trails, targets, marks, and then names round them.

import { add } from "../../network/diagram.js";
import { drawMark, radiusOf } from "./glyphs.js";
import { around, beside, overlap, placesForName, Room } from "./layout.js";

const SHEET_TYPE = 17;
const SMALLEST_TYPE = 10.5;
/** The scales from which every station is named, and from which every target is. */
const ALL_NAMES = 0.33;
const TARGET_NAMES = 0.2;
/** Further out than this a coin stands for its price, and the purse below the map is its key. */
const PRICES = 0.42;
const FEW = 20;
/** In a window wider than this, pieces stay large however far off the map is. */
const ROOMY = 640;
const STANDING_OFF = 8;
/** How many pixels beyond the window are named. */
export const BEYOND = 200;

const between = (low, value, high) => Math.max(low, Math.min(value, high));

export class Painter {
  /** Each mark as it was placed: `{mark, x, y, radius, element}`. */
  tokens = [];

  #viewer;
  #scale;
  #scaleY;
  #size;
  #room = new Room();
  #layers = {};
  #clearance = new Map();
  #toName;
  #window;

  /** `picture` is a scene, perhaps with a step's `targets`, `chosen` and `controlled`, and `reaching` marks. */
  constructor(viewer, picture) {
    const { marks, trails, closures = [], targets = [], reaching = [], controlled = [], chosen } = picture;
    this.#viewer = viewer;
    this.#scale = viewer.scale;
    this.#scaleY = viewer.scaleY;
    this.#size = between(viewer.clearArea.right > ROOMY ? 0.88 : 0.66, 0.5 + viewer.scale * 0.8, 1);
    this.#clear();
    for (const closure of closures) this.#closure(closure);
    for (const trail of trails) this.#trail(trail);
    for (const station of controlled) this.#hatch(station);
    const ranked = marks.toSorted((a, b) => rank(a) - rank(b));
    const crowded = ranked.filter((mark) => !this.#stand(mark, this.#at(mark.station)));
    for (const target of targets) this.#target(target);
    for (const mark of crowded) this.#standAside(mark);
    for (const mark of reaching) this.#reach(mark, mark.station === chosen);
    if (chosen) this.#ring(chosen, "in-hand");
    this.#toName = [ranked, targets, reaching, trails];
  }

  /** Sets the names, clear of what is drawn and of `covered`: boxes of the window that the page has taken. */
  writeNames(covered) {
    const { x, y } = this.#viewer.inWindow({ x: 0, y: 0 });
    const moved = ({ left, top, right, bottom }) => ({ left: left - x, top: top - y, right: right - x, bottom: bottom - y });
    for (const box of covered) this.#room.take(moved(box));
    this.#window = moved({ ...this.#viewer.clearArea, top: 0 });
    this.#names(...this.#toName);
  }

  #clear() {
    const { overlay } = this.#viewer;
    overlay.replaceChildren();
    this.#layers.trails = add(overlay, "g", { class: "scene-layer trails" });
    // In pixels at this scale. A zoom stretches them all alike, so nothing collides before they are drawn again.
    const pixels = add(overlay, "g", { transform: `scale(${1 / this.#scale} ${1 / this.#scaleY})` });
    for (const name of ["starts", "reach", "targets", "leaders", "names", "marks"]) {
      this.#layers[name] = add(pixels, "g", { class: `scene-layer ${name}` });
    }
    this.#layers.trails.style.setProperty("--unit", this.#size);
  }

  #at(station) {
    const { x, y } = this.#viewer.point(station);
    return { x: x * this.#scale, y: y * this.#scaleY };
  }

  #group(layer, { x, y }, attributes = {}) {
    return add(this.#layers[layer], "g", { transform: `translate(${x} ${y})`, ...attributes });
  }

  #trail({ kind, path, lines, colour }) {
    const group = add(this.#layers.trails, "g", { class: `trail ${kind} c-${colour}`, "data-to": path.at(-1) });
    const d = this.#viewer.route(path, lines);
    for (const part of ["edge", "lining", "core"]) add(group, "path", { d, class: part });
    add(this.#group("starts", this.#at(path[0])), "circle", { r: 5.5 * this.#size, class: `trail-start c-${colour}` });
  }

  /** Fades the line's own colour, and strikes it through. */
  #closure({ path, lines }) {
    const group = add(this.#layers.trails, "g", { class: "closure" });
    const d = this.#viewer.route(path, lines);
    for (const part of ["fade", "bars"]) add(group, "path", { d, class: part });
  }

  #hatch(station) {
    const d = "M-9-9H9V9H-9ZM-9 9 9-9M-9 0 0-9M0 9 9 0";
    add(this.#group("reach", this.#at(station)), "path", { class: "controlled", d, transform: `scale(${this.#size ** 2})` });
  }

  /** False if there is no room for it there. */
  #stand(mark, point) {
    const radius = radiusOf(mark) * this.#size;
    if (!this.#room.isFree(around(point, radius))) return false;
    this.#room.take(around(point, radius));
    const element = add(this.#group("marks", point, { "data-at": mark.station }), "g");
    drawMark(add(element, "g", { transform: `scale(${this.#size})` }), mark);
    this.tokens.push({ mark, ...point, radius, element });
    if (!this.#clearance.has(mark.station)) this.#clearance.set(mark.station, radius);
    return true;
  }

  /** Beside its station, with a line back to it. */
  #standAside(mark) {
    const home = this.#at(mark.station);
    const point = beside(this.#room, home, radiusOf(mark) * this.#size, this.#viewer.nameOf(mark.station).side);
    if (!point) return;
    this.#stand(mark, point);
    this.#leader(home, point);
  }

  #leader(from, to) {
    add(this.#layers.leaders, "path", { d: `M${from.x} ${from.y}L${to.x} ${to.y}` });
    add(this.#layers.leaders, "circle", { cx: from.x, cy: from.y, r: 2.2 });
  }

  #tokenAt(station) {
    return this.tokens.find(({ mark }) => mark.station === station);
  }

  #ring(station, name) {
    const token = this.#tokenAt(station);
    if (token) add(this.#group("targets", token), "circle", { r: token.radius + 2, class: name });
  }

  /** A ring round what stands there, else a coin or a ring, else a dot where they are crowded. */
  #target({ station, kind, tag, coin }) {
    const [point, token] = [this.#at(station), this.#tokenAt(station)];
    const group = this.#group("targets", point, { class: `target ${kind}`, "data-target": station });
    if (tag) group.dataset.tag = tag;
    if (kind === "any" || (kind === "piece" && !token)) return;
    const full = coin && this.#scale >= TARGET_NAMES ? 7 : between(3.5, this.#scale * 21, 9);
    const radius = token ? token.radius + 1 : this.#room.isFree(around(point, full)) ? full : full / 2;
    add(group, "circle", { r: radius });
    if (token) return;
    this.#room.take(around(point, radius));
    this.#clearance.set(station, radius);
    if (!coin) return;
    group.classList.add("coin", coin[0].toLowerCase());
    if (radius > 6) add(group, "text").textContent = coin[1];
  }

  /** A piece in hand has its targets already, and needs only its tunnels. */
  #reach({ station, reach = [], jumps = [], colour = "plain" }, isInHand) {
    const from = this.#at(station);
    const group = add(this.#layers.reach, "g", { class: `reaching c-${colour}` });
    for (const to of jumps.map((end) => this.#at(end))) {
      const bend = `${(from.x + to.x) / 2 + (to.y - from.y) / 7} ${(from.y + to.y) / 2 - (to.x - from.x) / 7}`;
      add(group, "path", { class: "tunnel", d: `M${from.x} ${from.y}Q${bend} ${to.x} ${to.y}` });
    }
    for (const end of isInHand ? [] : reach) {
      const [{ x, y }, token] = [this.#at(end), this.#tokenAt(end)];
      const half = token ? token.radius + 5 : between(5, this.#scale * 22, 9);
      add(group, "path", { "data-reach": end, d: `M${x} ${y - half}l${half} ${half}l${-half} ${half}l${-half} ${-half}z` });
    }
  }

  /** The names that matter most choose their places first. One that finds no room waits for a closer zoom. */
  #names(marks, targets, reaching, trails) {
    const marked = targets.filter(({ kind }) => kind !== "any");
    const isClose = this.#scale >= PRICES;
    const tags = new Map(marked.map(({ station, kind, tag }) => [station, isClose || kind !== "paid" ? tag : ""]));
    const named = marked.filter(({ kind }) => kind !== "paid" || isClose || marked.length < FEW).map(({ station }) => station);
    const first = marks.filter((mark) => mark.owner || mark.matters).map(({ station }) => station);
    const urgent = marked.filter(({ kind }) => ["win", "lose", "take", "pick"].includes(kind)).map(({ station }) => station);
    const near = [...named, ...reaching.flatMap(({ reach = [] }) => reach), ...trails.map(({ path }) => path[0])];
    const tiers = [
      [urgent, 3, "major urgent"],
      [first, 4, "major"],
      [this.#scale >= TARGET_NAMES || near.length < FEW ? near : [], 1, "near"],
      [this.#scale >= ALL_NAMES ? this.#viewer.stations.keys() : [], this.#scale * SHEET_TYPE >= SMALLEST_TYPE ? 3 : 0, "minor"],
    ];
    const done = new Set();
    for (const [stations, persistence, tier] of tiers) {
      for (const station of stations) {
        if (done.has(station) || (tier === "minor" && !this.#isNearView(station))) continue;
        done.add(station);
        const tag = tags.get(station);
        if (!this.#name(station, tag, persistence, tier) && tag) this.#name(station, "", persistence, tier);
      }
    }
  }

  #name(station, tag, persistence, tier) {
    const { rows, anchor, side } = this.#viewer.nameOf(station);
    const type = between(SMALLEST_TYPE, this.#scale * SHEET_TYPE, SHEET_TYPE);
    const lines = rows.map(({ words, width }) => ({ words, width: (width * type) / SHEET_TYPE }));
    if (tag) lines.push({ words: tag, width: tag.length * type * 0.47, isTag: true });
    const size = { width: Math.max(...lines.map(({ width }) => width)) + 2, height: lines.length * type };
    const home = this.#tokenAt(station) ?? this.#at(station);
    const from = { home, side, anchor: { x: anchor.x * this.#scale, y: anchor.y * this.#scaleY } };
    const free = [...placesForName(from, size, this.#clearance.get(station) ?? 5, persistence)].filter((box) => this.#room.isFree(box));
    // Half a name at the window's edge would read as another.
    const isShown = this.#isInView(around(home, 0));
    const box = free.find((each) => (isShown ? this.#isInView(each) : !overlap(each, this.#window)));
    if (!box) return false;
    this.#room.take(box);
    this.#tie(box, home, this.#clearance.get(station) ?? 5);
    this.#write(add(this.#layers.names, "g", { class: tier, "data-name": station, "font-size": type }), lines, box, type);
    return true;
  }

  /** A name that had to stand off is joined to its station or piece. */
  #tie({ left, top, right, bottom }, home, clearance) {
    const [x, y] = [between(left, home.x, right), between(top, home.y, bottom)];
    if (Math.hypot(x - home.x, y - home.y) > clearance + STANDING_OFF) add(this.#layers.leaders, "path", { class: "tie", d: `M${home.x} ${home.y}L${x} ${y}` });
  }

  /** The rest are not worth setting until the view has moved. */
  #isNearView(station) {
    const [{ x, y }, { right, bottom }] = [this.#viewer.inWindow(this.#viewer.point(station)), this.#viewer.clearArea];
    return x > -BEYOND && y > -BEYOND && x < right + BEYOND && y < bottom + BEYOND;
  }

  #isInView({ left, top, right, bottom }) {
    return left >= this.#window.left && top >= this.#window.top && right <= this.#window.right && bottom <= this.#window.bottom;
  }

  #write(group, lines, box, type) {
    lines.forEach(({ words, width, isTag }, row) => {
      const x = box.left + 1 + ((box.right - box.left - 2 - width) * (1 - box.align)) / 2;
      const text = add(group, "text", { x, y: box.top + type * (row + 0.8), textLength: width, lengthAdjust: "spacingAndGlyphs" });
      text.textContent = words;
      if (isTag) text.classList.add("price");
    });
  }
}

/** Pieces have first claim on their stations, and the piece to play first of all. */
const rank = (mark) => (mark.to_play ? 0 : mark.owner ? 1 : mark.matters ? 2 : 3);
