// The order form on the map. It knows no rule: each tap asks the server for the next step.

import { viewerOf } from "../../network/diagram.js";
import { restored } from "../orders/unsent.js";
import { attachCompletion } from "./completion.js";
import { frame } from "./framing.js";
import { describe, paint } from "./scene.js";
import { markTargets } from "./targets.js";

const TYPING_PAUSE_MS = 350;
const CONTROL_KEY = "nomicweb-show-control";

class Board {
  #root;
  #field;
  #switch;
  #viewer = null;
  #asking = null;
  #typing;

  constructor(root) {
    this.#root = root;
    this.#field = root.querySelector("#id_order");
    this.#switch = root.querySelector(".board-control input");
    this.#listen();
    this.#draw();
    this.#signpost();
    if (restored.has("order")) this.#ask(new URLSearchParams({ order: this.#field.value }), true).then(() => this.#reveal());
    else this.#allowSending();
    // Without the map, which says so itself, the links and lists still work.
    viewerOf(root).then((viewer) => this.#attach(viewer), () => {});
  }

  get #element() {
    return this.#root.querySelector(".step");
  }

  get #narrow() {
    return getComputedStyle(this.#element).display === "contents";
  }

  get #step() {
    return JSON.parse(this.#element.dataset.step);
  }

  get #scene() {
    return JSON.parse(this.#element.dataset.scene);
  }

  /** What has happened since the last turn may push the map off the screen. */
  #signpost() {
    const sign = document.querySelector(".board-jump");
    const isBelow = ({ boundingClientRect, rootBounds }) => boundingClientRect.top > rootBounds.bottom;
    const watch = (entries) => (sign.hidden = !isBelow(entries.at(-1)) || !this.#root.querySelector(".step-send"));
    const options = { rootMargin: "100000px 0px -140px" };
    new IntersectionObserver(watch, options).observe(this.#root);
  }

  /** The game has moved on. A plan that is being made is kept, and read again in the new position. */
  async #follow(fresh) {
    if (fresh.dataset.part === this.#root.dataset.part) return;
    const isPlanning = this.#field.value !== this.#field.defaultValue;
    this.#root.dataset.part = fresh.dataset.part;
    this.#root.ariaLabel = fresh.ariaLabel;
    this.#field.defaultValue = fresh.querySelector("#id_order").defaultValue;
    if (isPlanning) return this.#ask(new URLSearchParams({ order: this.#field.value }), true);
    this.#asking?.abort();
    this.#field.value = this.#field.defaultValue;
    this.#replace(fresh.querySelector(".step").outerHTML);
    this.#allowSending();
    this.#reveal();
  }

  #listen() {
    this.#root.addEventListener("live:update", ({ detail }) => this.#follow(detail));
    this.#root.addEventListener("click", (event) => {
      if (event.target.closest(".step-keep")) this.#keep();
      const button = event.target.closest("[data-ask]");
      if (!button) return;
      event.preventDefault();
      const query = new URLSearchParams(button.value);
      if (query.has("pick")) query.set("at", this.#root.querySelector(".step-pick select").value);
      if (!query.has("pick") || query.get("at")) this.#choose(query);
    });
    this.#field.addEventListener("input", () => {
      // What is typed is what would be sent, and the bar does not show it yet.
      this.#asking?.abort();
      this.#root.ariaBusy = null;
      this.#allowSending({ bar: false, below: true });
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.#readTyped(), TYPING_PAUSE_MS);
    });
    this.#field.addEventListener("keydown", async (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      if ((await this.#readTyped()) && this.#element.matches(".whole")) this.#lead();
    });
  }

  #attach(viewer) {
    this.#viewer = viewer;
    this.#root.addEventListener("diagram:tap", (event) => {
      event.preventDefault();
      this.#tap(event.detail.station);
    });
    const completions = this.#root.querySelector(".board-completions");
    const reachable = () => this.#step.targets.map(([station]) => station);
    attachCompletion(this.#field, completions, [...viewer.stations.values()], reachable);
    if (this.#switch) {
      this.#switch.parentNode.hidden = false;
      this.#root.querySelector(".diagram-find").after(this.#switch.parentNode);
      this.#switch.checked = localStorage.getItem(CONTROL_KEY) === "true";
      this.#switch.addEventListener("change", () => {
        localStorage.setItem(CONTROL_KEY, this.#switch.checked);
        this.#draw();
      });
    }
    this.#draw();
    this.#reveal(true);
    // A practice game has no deadline to read first, and its turns come seconds apart.
    if ("straightIn" in this.#root.dataset && !location.hash && scrollY === 0) {
      document.querySelector(".due").scrollIntoView({ behavior: "instant" });
    }
  }

  async #tap(station) {
    const there = describe(this.#scene, station);
    if (!(await this.#ask(`${this.#step.ask}&${new URLSearchParams({ at: station })}`))) return;
    this.#write();
    const problem = this.#element.querySelector(".step-problem");
    if (problem && there) problem.prepend(`${there}. `);
    this.#viewer.mark(problem ? station : null);
    if (!problem) this.#reveal();
    this.#root.querySelector(".board-news").textContent = this.#root.querySelector(".step-words").innerText;
    this.#scrollToTop();
  }

  async #choose(query) {
    if (!(await this.#ask(query))) return;
    this.#write();
    this.#viewer?.mark(null);
    this.#reveal();
    this.#lead();
  }

  async #readTyped() {
    if (!(await this.#ask(new URLSearchParams({ order: this.#field.value }), true))) return false;
    this.#reveal();
    // A phone's keyboard hides the bar, so its words and any suggestions are repeated under the field.
    const repeated = this.#element.querySelectorAll(".step-words > p, .step:has(.step-problem) .step-lead .step-menu");
    const copies = [...repeated].map((part) => part.cloneNode(true));
    this.#root.querySelector(".board-reading").replaceChildren(...copies);
    if (this.#narrow) this.#root.querySelector(".board-typing").scrollIntoView({ block: "nearest", behavior: "instant" });
    return true;
  }

  /** Replaces the step with the server's next. False if that failed, or a later question overtook it. */
  async #ask(query, isTyped = false) {
    this.#allowSending({ bar: false, below: isTyped });
    clearTimeout(this.#typing);
    this.#asking?.abort();
    const { signal } = (this.#asking = new AbortController());
    this.#root.ariaBusy = "true";
    try {
      const response = await fetch(`${this.#root.dataset.part}&${query}`, { signal });
      if (response.status === 204) return this.#fail("The game has moved on.", true);
      if (response.status === 429) return this.#fail(await response.text());
      if (!response.ok || response.redirected) return this.#fail("The site could not answer.", true);
      this.#replace(await response.text());
      this.#allowSending();
      return true;
    } catch (error) {
      if (signal.aborted) return false;
      if (!(error instanceof TypeError)) throw error;
      return this.#fail("The site could not be reached. Try that again.");
    } finally {
      if (!signal.aborted) this.#root.ariaBusy = null;
    }
  }

  /** The field stays where it is on the screen, however much the step above it grows. */
  #replace(html) {
    const top = this.#field.getBoundingClientRect().top;
    this.#element.outerHTML = html;
    this.#root.querySelector(".board-reading").textContent = "";
    if (document.activeElement === this.#field) {
      scrollBy({ top: this.#field.getBoundingClientRect().top - top, behavior: "instant" });
    } else {
      this.#root.querySelector(".board-completions").replaceChildren();
    }
    this.#draw();
  }

  #fail(words, needsReload = false) {
    const problem = Object.assign(document.createElement("p"), { className: "step-problem", role: "alert" });
    const reload = Object.assign(document.createElement("a"), { href: location.pathname, textContent: "Reload" });
    problem.append(`${words} `, needsReload ? reload : "");
    this.#root.querySelector(".step-words > p").replaceWith(problem);
    return false;
  }

  /** Copies a waiting player's plan into the list of orders for when their turn comes. */
  #keep() {
    const rows = [...document.querySelectorAll("input[name=choice]")];
    const row = rows.find(({ value }) => value === this.#step.written) ?? rows.find(({ value }) => !value);
    if (!row) return this.#fail("Your list has no empty row. Save it, or clear one.");
    row.value = this.#step.written;
    row.closest("details").open = true;
    row.dispatchEvent(new Event("input", { bubbles: true }));
    row.focus();
  }

  #write() {
    this.#field.value = this.#step.written;
    this.#field.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** Neither the bar's Send nor those below the map may send an order that a later tap has replaced. */
  #allowSending({ bar = this.#element.matches(".whole"), below = true } = {}) {
    for (const button of document.querySelectorAll("#send, #insist")) button.disabled = !below;
    this.#root.querySelector(".step-send")?.toggleAttribute("disabled", !bar);
  }

  #draw() {
    if (!this.#viewer) return;
    paint(this.#viewer, this.#scene);
    markTargets(this.#viewer, this.#step, this.#switch?.checked);
  }

  #reveal(always = false) {
    if (this.#viewer) frame(this.#viewer, this.#root.querySelector(".diagram-window"), this.#step, always);
  }

  #lead() {
    this.#root.querySelector(".step-words").focus({ preventScroll: true });
    this.#scrollToTop();
  }

  /** So that the map and the first of the choices are in sight together. */
  #scrollToTop() {
    if (this.#narrow || this.#root.getBoundingClientRect().top < 0) this.#root.scrollIntoView({ behavior: "instant" });
  }
}

const root = document.querySelector(".board");
if (root) new Board(root);
