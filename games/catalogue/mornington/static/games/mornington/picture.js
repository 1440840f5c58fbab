// The map on a public page. It follows the game, and steps from turn to turn. Every turn keeps its own address.

import { dressTimes } from "../../js/times.js";
import { GameMap, swapParts } from "./map.js";

const TURN_MS = 1700;

class Picture {
  #root;
  #map;
  #wanted;
  #timer = null;

  constructor(root, map) {
    this.#root = root;
    this.#map = map;
    map.show(JSON.parse(root.dataset.scene));
    map.frame({ always: true, animate: false });
    root.addEventListener("live:update", ({ detail }) => this.#take(detail));
    root.addEventListener("diagram:tap", (event) => {
      event.preventDefault();
      map.inspect(event.detail.station);
    });
    if (this.#slider) this.#attachStepper();
  }

  get #slider() {
    return this.#root.querySelector(".stepper input");
  }

  #take(fresh) {
    const focused = document.activeElement.closest("[data-swap]")?.dataset.swap;
    swapParts(this.#root, fresh);
    if (this.#slider) {
      const { max, value } = fresh.querySelector(".stepper input");
      Object.assign(this.#slider, { max, value, hidden: max === "0" });
      if (focused) (this.#root.querySelector(`[data-swap=${focused}] a`) ?? this.#slider).focus({ preventScroll: true });
    }
    if (fresh.dataset.scene === this.#root.dataset.scene) return;
    this.#root.dataset.scene = fresh.dataset.scene;
    this.#map.show(JSON.parse(fresh.dataset.scene));
    this.#map.follow({ always: true });
  }

  #attachStepper() {
    const play = this.#root.querySelector("button.map-replay");
    this.#root.addEventListener("click", (event) => {
      const link = event.target.closest(".stepper a");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      this.#pause();
      this.#go(link.href);
    });
    this.#slider.addEventListener("change", () => {
      this.#pause();
      this.#go(this.#addressOf(this.#slider.value));
    });
    play.addEventListener("click", () => (this.#timer === null ? this.#play(this.#next ?? 0) : this.#pause()));
    this.#slider.hidden = play.hidden = this.#slider.max === "0";
    if (location.hash === "#replay" && this.#next) this.#play(this.#next);
  }

  get #next() {
    const { valueAsNumber, max } = this.#slider;
    return valueAsNumber < Number(max) ? valueAsNumber + 1 : null;
  }

  #addressOf(number) {
    return new URL(`../${number}/`, location.origin + this.#slider.dataset.first).href;
  }

  async #play(number) {
    this.#root.querySelector(".map-replay").textContent = "Pause";
    this.#timer = 0;
    const isShown = await this.#go(this.#addressOf(number));
    if (!isShown || this.#timer === null) return;
    if (this.#next) this.#timer = setTimeout(() => this.#play(this.#next), TURN_MS);
    else this.#pause();
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#root.querySelector(".map-replay").textContent = "Replay";
  }

  /** False if the reader has stepped further meanwhile. */
  async #go(address) {
    const wanted = (this.#wanted = Symbol());
    try {
      const page = await fetchPage(address);
      if (wanted !== this.#wanted) return false;
      this.#turnTo(page);
      history.replaceState(null, "", address);
      return true;
    } catch {
      location.assign(address);
      return false;
    }
  }

  #turnTo(page) {
    const fresh = page.getElementById(this.#root.id);
    document.title = page.title;
    replaceAround(this.#root, fresh);
    this.#take(fresh);
    dressTimes();
  }
}

async function fetchPage(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Takes everything around `kept` from around `fresh`, all the way up to <main>. */
function replaceAround(kept, fresh) {
  if (kept.matches("main")) return;
  const siblings = [...fresh.parentNode.childNodes];
  const place = siblings.indexOf(fresh);
  for (const node of [...kept.parentNode.childNodes]) if (node !== kept) node.remove();
  kept.before(...siblings.slice(0, place));
  kept.after(...siblings.slice(place + 1));
  replaceAround(kept.parentNode, fresh.parentNode);
}

for (const root of document.querySelectorAll(".picture")) GameMap.open(root).then((map) => new Picture(root, map), () => {});
