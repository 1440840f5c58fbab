// Which part of the map is in the window.

const CLOSEST = 2.5;
const EDGE = 44;
/** A stretched map is never more than this many times as tall as drawn, and is not stretched past this scale. */
const TALLEST = 2.6;
const STRETCHED_TO = 0.32;
const GLIDE_MS = 260;
const SETTLE_MS = 140;

const between = (low, value, high) => Math.max(low, Math.min(value, high));

function bounds(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}

export class Camera {
  // The point of the map at the middle of the window.
  x = 0;
  y = 0;
  scale = 1;
  /** The pixels at the top and foot of the window that the page covers, and those to spare at each side. */
  inset = { top: 0, bottom: 0, side: 0 };
  /** Whether a wide map, seen from far off, is made taller so as to use the window. */
  mayStretch = false;
  /** Rises whenever the view is moved, but not when the window is resized. */
  moves = 0;

  #window;
  #sheet;
  #world;
  #box;
  #changed;
  #width = 1;
  #height = 1;
  #laidOutAt = { x: 0, y: 0 };
  #settle;
  #glide;
  #target = null;
  #whenShown = null;

  constructor(window, sheet, world, changed) {
    this.#window = window;
    this.#sheet = sheet;
    this.#world = world;
    this.#changed = changed;
    this.#box = sheet.viewBox.baseVal;
    this.#measure();
    this.fit([], 0, false);
    new ResizeObserver(() => {
      if (!this.#measure()) return;
      if (this.#whenShown) this.#whenShown();
      else this.#show(this);
    }).observe(window);
  }

  /** The scale from top to bottom. */
  get scaleY() {
    return this.#scaleYAt(this.scale);
  }

  #scaleYAt(scale) {
    const filling = (this.#height - EDGE) / this.#box.height;
    return this.mayStretch ? Math.max(scale, Math.min(filling, scale * TALLEST, STRETCHED_TO)) : scale;
  }

  /** The map's point under a pointer. */
  toMap({ clientX, clientY }) {
    const { left, top, width, height } = this.#window.getBoundingClientRect();
    return {
      x: this.x + (clientX - left - width / 2) / this.scale,
      y: this.y + (clientY - top - height / 2) / this.scaleY,
    };
  }

  /** Moves by screen pixels, and returns how much of `down` the map's edge left unused. */
  pan(across, down) {
    const { x, y, scale, scaleY } = this;
    this.#go({ x: x - across / scale, y: y - down / scaleY, scale }, false);
    return down - (y - this.y) * scaleY;
  }

  /** Zooms, keeping the map's point `about` where it is. */
  zoom(factor, about) {
    const scale = between(this.#furthest, this.scale * factor, CLOSEST);
    const [kept, keptY] = [this.scale / scale, this.scaleY / this.#scaleYAt(scale)];
    this.#go({ x: about.x + (this.x - about.x) * kept, y: about.y + (this.y - about.y) * keptY, scale }, false);
  }

  step(factor) {
    const { x, y, scale } = this.#target ?? this;
    this.#go({ x, y, scale: scale * factor }, true);
  }

  /** Shows the points at no more than the scale `closest`, or the whole map if there are none. */
  fit(points, closest, animate) {
    this.#whenShown = this.#measure() ? null : () => this.fit(points, closest, false);
    if (!points.length) return this.#go({ x: this.x, y: this.y, scale: 0 }, animate);
    const { left, right, top, bottom } = bounds(points);
    const scale = this.scaleFor(points, closest);
    const lowered = (this.inset.top - this.inset.bottom) / 2 / this.#scaleYAt(scale);
    this.#go({ x: (left + right) / 2, y: (top + bottom) / 2 - lowered, scale }, animate);
  }

  scaleFor(points, closest) {
    const [{ left, right, top, bottom }, clear] = [bounds(points), this.clearArea];
    const edge = Math.min(EDGE, this.#width / 11);
    const across = (clear.right - 2 * edge) / (right - left || 1);
    const down = (clear.bottom - clear.top - 2 * edge) / (bottom - top || 1);
    return Math.max(Math.min(across, down, closest), this.#furthest);
  }

  get clearArea() {
    return { left: 0, top: this.inset.top, right: this.#width, bottom: this.#height - this.inset.bottom };
  }

  inWindow({ x, y }) {
    return { x: this.#width / 2 + (x - this.x) * this.scale, y: this.#height / 2 + (y - this.y) * this.scaleY };
  }

  /** Centres the point unless it is already well in view. */
  reveal({ x, y }) {
    const inside = (offset, size) => Math.abs(offset) < size / 2 - EDGE;
    if (inside((x - this.x) * this.scale, this.#width) && inside((y - this.y) * this.scaleY, this.#height)) return;
    this.#go({ x, y, scale: this.scale }, true);
  }

  get #furthest() {
    return Math.min((this.#width - 2 * this.inset.side) / this.#box.width, this.#height / this.#box.height, 1);
  }

  /** False while the window is hidden, and so has no size. */
  #measure() {
    const { clientWidth, clientHeight } = this.#window;
    if (!clientWidth || !clientHeight) return false;
    this.#width = clientWidth;
    this.#height = clientHeight;
    return true;
  }

  #withinSheet(view) {
    const scale = between(this.#furthest, view.scale, CLOSEST);
    const scaleY = this.#scaleYAt(scale);
    const along = (value, start, length, size) => {
      const half = Math.min(size, length) / 2;
      return between(start + half, value, start + length - half);
    };
    const { x, y, width, height } = this.#box;
    const [above, below, side] = [this.inset.top / scaleY, this.inset.bottom / scaleY, this.inset.side / scale];
    return {
      x: along(view.x, x - side, width + 2 * side, this.#width / scale),
      y: along(view.y, y - above, height + above + below, this.#height / scaleY),
      scale,
    };
  }

  #go(view, animate) {
    cancelAnimationFrame(this.#glide);
    this.moves += 1;
    this.#target = null;
    if (!animate || matchMedia("(prefers-reduced-motion: reduce)").matches) return this.#show(view);
    const [from, to, began] = [this.#withinSheet(this), this.#withinSheet(view), performance.now()];
    const frame = () => {
      const done = 1 - (1 - Math.min((performance.now() - began) / GLIDE_MS, 1)) ** 3;
      const mix = (a, b) => a + (b - a) * done;
      this.#show({ x: mix(from.x, to.x), y: mix(from.y, to.y), scale: 1 / mix(1 / from.scale, 1 / to.scale) });
      if (done < 1) this.#glide = requestAnimationFrame(frame);
      else this.#target = null;
    };
    this.#target = to;
    frame();
  }

  // While it moves the sheet is only stretched, which needs no repainting. At rest it is laid out sharp again.
  #show(view) {
    Object.assign(this, this.#withinSheet(view));
    const { x, y, scale, scaleY } = this;
    const [left, top] = [this.#width / 2 - x * scale, this.#height / 2 - y * scaleY];
    const stretch = scale / this.#laidOutAt.x;
    if (stretch > 2 || stretch < 0.5) this.#layOut();
    const corner = `translate(${left + this.#box.x * scale}px, ${top + this.#box.y * scaleY}px)`;
    this.#sheet.style.transform = `${corner} scale(${scale / this.#laidOutAt.x}, ${scaleY / this.#laidOutAt.y})`;
    this.#world.setAttribute("transform", `translate(${left} ${top}) scale(${scale} ${scaleY})`);
    this.#world.style.setProperty("--pixel", 1 / scale);
    this.#world.style.setProperty("--pixel-y", 1 / scaleY);
    this.#changed(scale);
    clearTimeout(this.#settle);
    if (scale === this.#laidOutAt.x && scaleY === this.#laidOutAt.y) return;
    this.#settle = setTimeout(() => {
      this.#layOut();
      this.#show(this);
    }, SETTLE_MS);
  }

  #layOut() {
    this.#laidOutAt = { x: this.scale, y: this.scaleY };
    this.#sheet.style.width = `${this.#box.width * this.scale}px`;
    this.#sheet.style.height = `${this.#box.height * this.scaleY}px`;
  }
}
