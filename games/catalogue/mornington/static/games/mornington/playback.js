// Plays through the turns since the reader's last, on the order page's map.

const FRAME_MS = 1900;

export class Playback {
  #root;
  #map;
  #finished;
  #at = null;
  #timer;

  /** `finished` puts the present position back. */
  constructor(root, map, finished) {
    this.#root = root;
    this.#map = map;
    this.#finished = finished;
    const presses = { play: () => (this.isOn ? this.stop() : this.#go(0, true)), back: () => this.#go(Math.max(this.#at - 1, 0)), on: () => this.#go(this.#at + 1) };
    root.addEventListener("click", ({ target }) => presses[target.closest("[data-playback]")?.dataset.playback]?.());
  }

  get isOn() {
    return this.#at !== null;
  }

  stop() {
    if (!this.isOn) return;
    clearTimeout(this.#timer);
    this.#at = null;
    this.#dress("");
    this.#finished();
  }

  #go(at, keepsGoing = false) {
    const frames = JSON.parse(this.#root.querySelector("[data-frames]").dataset.frames);
    if (at >= frames.length) return this.stop();
    const { caption, marks, trails, closures } = frames[(this.#at = at)];
    clearTimeout(this.#timer);
    this.#dress(`${at + 1} of ${frames.length}. ${caption}`);
    const focus = trails.flatMap(({ path }) => path);
    const picture = { marks, trails, closures, focus };
    this.#map.show(picture);
    this.#map.frame({ animate: false });
    this.#map.animate();
    if (keepsGoing) this.#timer = setTimeout(() => this.#go(at + 1, true), FRAME_MS + caption.length * 12);
  }

  #dress(caption) {
    this.#root.classList.toggle("playing-back", this.isOn);
    this.#root.querySelector("[data-playback=play]").textContent = this.isOn ? "Stop" : "Replay";
    this.#root.querySelector(".map-caption").textContent = caption;
  }
}
