// The map viewer. docs/diagram.md describes what it offers to the games.

import { Camera } from "./camera.js";
import { attachFinder } from "./finder.js";
import { attachGestures } from "./gestures.js";

const SVG = "http://www.w3.org/2000/svg";
const FINGER = 30;
const LEGIBLE = 0.5;
const READABLE = 0.72;
// As in network/diagram/font.py.
const BASELINE = 13.5;
const LEADING = 17;

/** A promise of the viewer for the diagram that `element` is or holds. It rejects if the map fails to load. */
export function viewerOf(element) {
  const root = element.matches("[data-diagram]") ? element : element.querySelector("[data-diagram]");
  // Kept on the element, since this module runs twice if it is imported by two addresses.
  root.viewer ??= load(root);
  return root.viewer;
}

async function load(root) {
  const status = root.querySelector(".diagram-status");
  status.textContent = "Loading the map…";
  try {
    const response = await fetch(root.dataset.diagram);
    if (!response.ok) throw new Error(`The map answered ${response.status}.`);
    const file = new DOMParser().parseFromString(await response.text(), "image/svg+xml");
    status.textContent = "";
    return new Viewer(root, document.adoptNode(file.documentElement));
  } catch (error) {
    status.textContent = "The map did not load. Reload the page to try again.";
    throw error;
  }
}

/** Appends a new SVG element. */
export function add(parent, name, attributes = {}) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return parent.appendChild(element);
}

class Viewer {
  /** Each station's `{name, x, y, aliases, role}` by full name, in the map's own units. */
  stations = new Map();
  /** An SVG group above the map, in the map's units, for the games to draw in. */
  overlay;

  #root;
  #window;
  #camera;
  #cursor;
  #current = null;
  #selectable = [];
  #handles = [];
  #names = new Map();
  #hops = new Map();
  #drawn = new Map();

  constructor(root, sheet) {
    this.#root = root;
    this.#window = root.querySelector(".diagram-window");
    this.#read(sheet);
    sheet.querySelector("title").remove();
    sheet.classList.add("diagram-sheet");
    sheet.setAttribute("aria-hidden", "true");
    sheet.setAttribute("preserveAspectRatio", "none");
    this.#window.replaceChildren(sheet);
    const glass = add(this.#window, "svg", { class: "diagram-glass", "aria-hidden": "true" });
    const world = add(glass, "g");
    for (const key of ["font-family", "font-size", "font-weight"]) world.setAttribute(key, sheet.getAttribute(key));
    this.overlay = add(world, "g");
    this.#cursor = add(world, "g", { class: "diagram-cursor" });
    Object.assign(this.#window, { tabIndex: 0, role: "application", ariaLabel: this.#window.dataset.label });
    root.querySelector(".diagram-tools").hidden = false;
    root.classList.add("diagram-ready");
    this.#camera = new Camera(this.#window, sheet, world, (scale) => {
      root.classList.toggle("diagram-legible", scale >= LEGIBLE);
      this.#emit("view", { scale });
    });
    this.#listen();
    this.#open();
  }

  /** Screen pixels to one unit of the map. */
  get scale() {
    return this.#camera.scale;
  }

  /** The same from top to bottom, which is more than `scale` while the map is stretched. */
  get scaleY() {
    return this.#camera.scaleY;
  }

  /** A count that rises whenever the reader or a script moves the view. */
  get moves() {
    return this.#camera.moves;
  }

  /** From the next move on, a map that is too wide for its window is made taller when seen from far off. */
  allowStretch() {
    this.#camera.mayStretch = true;
  }

  point(station) {
    const { x, y } = this.stations.get(station);
    return { x, y };
  }

  /** Adds a group centred on the station whose units are screen pixels, so it keeps its size at any zoom. */
  pin(station, parent = this.overlay) {
    const { x, y } = this.point(station);
    return add(add(parent, "g", { transform: `translate(${x} ${y})` }), "g", { class: "diagram-pin" });
  }

  /** How a station's name is set: its `rows`, its `side` of the station, and the `anchor` that faces it. */
  nameOf(station) {
    if (!this.#names.has(station)) this.#names.set(station, readName(this.#drawn.get(station), this.point(station)));
    return this.#names.get(station);
  }

  /** Path data from station to station: along `lines[i]` for hop i, or straight where it has no such track. */
  route(path, lines = []) {
    const steps = path.slice(1).map((to, at) => {
      const [from, line] = [path[at], lines[at]];
      const back = this.#hops.get(`${line}|${to}|${from}`);
      const [a, b] = [this.point(from), this.point(to)];
      return this.#hops.get(`${line}|${from}|${to}`) ?? (back ? reversed(back) : `M${a.x} ${a.y}L${b.x} ${b.y}`);
    });
    return steps.map((step, at) => (at ? `L${step.slice(1)}` : step)).join("");
  }

  /** Brings the stations into view, or the whole map if there are none. */
  fit(stations = [], { animate = true } = {}) {
    this.#camera.fit([...stations].map((name) => this.point(name)), READABLE, animate);
  }

  /** The scale at which `fit` would show the stations. */
  scaleFor(stations) {
    return this.#camera.scaleFor(stations.map((name) => this.point(name)), READABLE);
  }

  /** Pans to a station, at the present scale. */
  centre(station) {
    this.#camera.fit([this.point(station)], this.scale, true);
  }

  /** How many pixels at the `top` and `bottom` of the window the page covers, and how many to spare at each `side`. */
  setInset(inset) {
    this.#camera.inset = inset;
  }

  /** The part of the window that nothing covers, in its own pixels. */
  get clearArea() {
    return this.#camera.clearArea;
  }

  /** Where a point of the map is, in the window's pixels. */
  inWindow(point) {
    return this.#camera.inWindow(point);
  }

  /** The stations that a tap prefers, and that N and P step through. */
  setSelectable(stations) {
    this.#selectable = [...new Set(stations)].map((name) => this.stations.get(name));
  }

  /** Circles `{name, x, y, radius}`, in the map's units, on which a tap means that station. */
  setHandles(handles) {
    this.#handles = handles;
  }

  /** Rings and names one station, or none. `words` go before its link. */
  mark(station, words = "") {
    this.#drawn.get(this.#current)?.classList.remove("marked");
    this.#drawn.get(station)?.classList.add("marked");
    this.#current = station;
    this.#cursor.replaceChildren();
    const status = this.#root.querySelector(".diagram-status");
    status.replaceChildren();
    if (!station) return;
    const pin = this.pin(station, this.#cursor);
    add(pin, "circle", { r: 17 });
    add(pin, "text", { y: -25 }).textContent = station;
    const link = Object.assign(document.createElement("a"), { textContent: `About ${station}` });
    link.href = `${this.#root.dataset.stations}${encodeURIComponent(station.replaceAll("/", " "))}/`;
    status.append(words && `${words}. `, link);
  }

  #read(sheet) {
    for (const group of sheet.querySelectorAll("[data-station]")) {
      const { station: name, x, y, aliases, role } = group.dataset;
      this.#drawn.set(name, group);
      this.stations.set(name, { name, x: Number(x), y: Number(y), aliases: aliases?.split("|") ?? [], role });
    }
    const names = [...this.stations.keys()];
    for (const hop of sheet.querySelectorAll("[data-hop]")) {
      const [from, to] = hop.dataset.hop.split(" ").map((number) => names[number]);
      this.#hops.set(`${hop.parentNode.dataset.line}|${from}|${to}`, hop.getAttribute("d"));
    }
  }

  /** On the station asked for; else whole if that can be read, or on the Meridian. */
  #open() {
    const focus = this.stations.get(this.#root.dataset.focus);
    const middle = focus ?? [...this.stations.values()].find(({ role }) => role === "meridian");
    if (focus) this.mark(focus.name);
    if (middle && (focus || this.scale < LEGIBLE)) this.#camera.fit([middle], focus ? READABLE : 0.6, false);
  }

  #listen() {
    attachGestures(this.#window, this.#camera, (x, y) => this.#choose(this.#nearest(x, y)));
    attachFinder(this.#root, [...this.stations.values()], (name) => {
      this.fit([name]);
      this.mark(name);
      this.#window.focus({ preventScroll: true });
    });
    const zooms = { in: () => this.#camera.step(1.6), out: () => this.#camera.step(1 / 1.6), all: () => this.fit() };
    for (const button of this.#root.querySelectorAll("[data-zoom]")) {
      button.addEventListener("click", zooms[button.dataset.zoom]);
    }
    const keys = {
      "+": zooms.in,
      "=": zooms.in,
      "-": zooms.out,
      0: zooms.all,
      arrowleft: () => this.#camera.pan(80, 0),
      arrowright: () => this.#camera.pan(-80, 0),
      arrowup: () => this.#camera.pan(0, 80),
      arrowdown: () => this.#camera.pan(0, -80),
      n: () => this.#step(1),
      p: () => this.#step(-1),
      enter: () => this.#choose(this.#current),
      " ": () => this.#choose(this.#current),
      escape: () => this.mark(null),
    };
    this.#window.addEventListener("keydown", (event) => {
      const action = keys[event.key.toLowerCase()];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    });
  }

  /** A selectable station within a finger's reach, unless the tap is right on another; else any in reach. */
  #nearest(x, y) {
    const away = (station) => Math.hypot(station.x - x, ((station.y - y) * this.scaleY) / this.scale);
    const closest = (stations) =>
      stations.filter((one) => away(one) * this.scale <= FINGER).sort((a, b) => away(a) - away(b))[0];
    const any = closest([...this.stations.values()]);
    const held = this.#handles.find((handle) => away(handle) <= handle.radius);
    const preferred = closest(this.#selectable);
    if (held && !(preferred && away(preferred) < away(held))) return held.name;
    const deliberate = any && this.scale >= LEGIBLE && away(any) <= 10;
    return ((!deliberate && preferred) || any)?.name ?? null;
  }

  #step(by) {
    const names = (this.#selectable.length ? this.#selectable : [...this.stations.values()]).map((s) => s.name);
    const at = names.indexOf(this.#current);
    this.mark(names.at(at < 0 ? Math.min(by, 0) : (at + by) % names.length));
    this.#camera.reveal(this.point(this.#current));
  }

  #choose(station) {
    const selectable = this.#selectable.some(({ name }) => name === station);
    if (station && !this.#emit("tap", { station, selectable })) return;
    this.mark(station);
  }

  #emit(name, detail) {
    return this.#root.dispatchEvent(new CustomEvent(`diagram:${name}`, { detail, bubbles: true, cancelable: true }));
  }
}

function readName(group, station) {
  const texts = [...group.querySelectorAll(".words text")];
  const numbers = (attribute) => texts.map((text) => Number(text.getAttribute(attribute)));
  const [xs, ys, widths] = ["x", "y", "textLength"].map(numbers);
  const across = [Math.min(...xs), Math.max(...xs.map((x, row) => x + widths[row]))];
  const down = [ys[0] - BASELINE, ys.at(-1) - BASELINE + LEADING];
  const side = (centre, [from, to]) => (from > centre) - (to < centre);
  const edge = (towards, [from, to]) => (from + to - towards * (to - from)) / 2;
  const sides = { x: side(station.x, across), y: side(station.y, down) };
  return {
    rows: texts.map((text, row) => ({ words: text.textContent, width: widths[row] })),
    side: sides,
    anchor: { x: edge(sides.x, across), y: edge(sides.y, down) },
  };
}

/** The same path from its other end. It has only the renderer's M, L and A commands. */
function reversed(data) {
  const steps = data.match(/[MLA][^MLA]+/g).map((step) => step.slice(1).split(" "));
  let result = `M${steps.at(-1).slice(-2).join(" ")}`;
  for (let at = steps.length - 1; at > 0; at--) {
    const [radius, , , , sweep] = steps[at];
    result += sweep ? `A${radius} ${radius} 0 0 ${1 - sweep} ` : "L";
    result += steps[at - 1].slice(-2).join(" ");
  }
  return result;
}

// A failure has already been shown on the page.
for (const root of document.querySelectorAll("[data-diagram]")) viewerOf(root).catch(() => {});
