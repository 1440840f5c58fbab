// The order form on the map. It knows no rule: each tap asks the server for the next step, by POST.

import { restored } from "../orders/unsent.js";
import { attachCompletion } from "./completion.js";
import { GameMap, swapParts } from "./map.js";
import { Playback } from "./playback.js";
import { withMove, withPiece } from "./preview.js";

const TYPING_PAUSE_MS = 350;
const CONTROL_KEY = "nomicweb-show-control";

class Board {
  #root;
  #field;
  #switch;
  #map = null;
  #playback = null;
  #pickingUp = null;
  #asking = null;
  #typing;

  constructor(root) {
    this.#root = root;
    this.#field = root.querySelector("#id_order");
    this.#switch = root.querySelector(".board-control input");
    this.#listen();
    if (restored.has("order") && this.#canPlan) this.#ask(new URLSearchParams({ order: this.#field.value }), true).then(() => this.#reveal());
    else this.#allowSending();
    // Without the map, which says so itself, the links and lists still work.
    GameMap.open(root).then((map) => this.#attach(map), () => {});
  }

  get #element() {
    return this.#root.querySelector(".step");
  }

  get #narrow() {
    return getComputedStyle(this.#element).display === "contents";
  }

  get #step() {
    return JSON.parse(this.#element.dataset.step ?? '{"targets": [], "own": []}');
  }

  get #canPlan() {
    return "step" in this.#element.dataset;
  }

  /** The scene, with what the step adds to it. */
  get #picture() {
    const { controlled, ...step } = this.#step;
    return { ...JSON.parse(this.#element.dataset.scene), ...step, controlled: this.#switch?.checked ? controlled : [] };
  }

  /** The game has moved on. A plan that is being made is kept, and read again in the new position. */
  async #follow(fresh) {
    const hasMoved = fresh.dataset.position !== this.#root.dataset.position;
    if (hasMoved) this.#playback?.stop();
    if (!this.#playback?.isOn) swapParts(this.#root, fresh);
    if (!hasMoved) return;
    const isPlanning = this.#field.value !== this.#field.defaultValue && fresh.querySelector("[data-step]");
    this.#root.dataset.position = fresh.dataset.position;
    this.#root.ariaLabel = fresh.ariaLabel;
    this.#field.defaultValue = fresh.querySelector("#id_order").defaultValue;
    if (isPlanning) return this.#carryPlanOver();
    this.#asking?.abort();
    this.#root.ariaBusy = null;
    this.#field.value = this.#field.defaultValue;
    this.#replace(fresh.querySelector(".step").outerHTML);
    this.#allowSending();
    this.#map?.follow({ always: this.#canPlan });
  }

  /** The step holds an action that is half chosen, unless something else has been typed since. */
  async #carryPlanOver() {
    const { written, ask } = this.#step;
    this.#field.dispatchEvent(new Event("change", { bubbles: true })); // So that a reload keeps it for the new turn.
    if (await this.#ask(new URLSearchParams(written === this.#field.value ? ask : { order: this.#field.value }), true)) this.#map?.follow();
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

  #attach(map) {
    this.#map = map;
    this.#playback = new Playback(this.#root, map, () => {
      this.#draw();
      map.frame({ always: true });
    });
    this.#root.addEventListener("diagram:tap", (event) => {
      event.preventDefault();
      if (this.#playback.isOn) this.#playback.stop();
      else this.#tap(event.detail.station);
    });
    const completions = this.#root.querySelector(".board-completions");
    const reachable = () => this.#step.targets.map(({ station }) => station);
    attachCompletion(this.#field, completions, [...map.viewer.stations.values()], reachable);
    if (this.#switch) this.#attachSwitch();
    this.#draw();
    map.frame({ always: true, animate: false });
    if (!this.#step.complete) map.animate();
  }

  #attachSwitch() {
    this.#switch.parentNode.hidden = false;
    this.#switch.addEventListener("change", () => this.#draw());
    try {
      this.#switch.checked = localStorage.getItem(CONTROL_KEY) === "true";
      this.#switch.addEventListener("change", () => localStorage.setItem(CONTROL_KEY, this.#switch.checked));
    } catch (error) {
      if (!(error instanceof DOMException)) throw error; // A browser may forbid storage.
    }
  }

  async #tap(station) {
    // Where a Czech piece can go is not known until the site has answered its being picked up.
    if (this.#pickingUp) await this.#pickingUp;
    const { targets, own, ask, mover, complete } = this.#step;
    const target = targets.find((each) => each.station === station);
    const isOwn = own.includes(station) && target?.kind !== "pick";
    if (station === mover && !target && !isOwn && !complete) return this.#map.closeIn();
    if (!this.#canPlan || (!target && !isOwn && this.#map.pieceAt(station))) return this.#map.inspect(station);
    if (target?.preview) this.#preview(withMove(this.#picture, target), target.preview.words);
    else if (isOwn) this.#preview(withPiece(this.#picture, station), `${this.#map.pieceAt(station)?.label ?? station}…`);
    const answered = this.#ask(`${ask}&${new URLSearchParams({ at: station })}`);
    if (isOwn) this.#pickingUp = answered.finally(() => (this.#pickingUp = null));
    if (await answered) this.#tapped(station);
  }

  #tapped(station) {
    this.#write();
    const [problem, there] = [this.#element.querySelector(".step-problem"), this.#map.describe(station)];
    if (problem && there) problem.prepend(`${there}. `);
    this.#map.viewer.mark(problem ? station : null);
    if (!problem) this.#reveal();
    this.#root.querySelector(".board-news").textContent = this.#root.querySelector(".step-words").innerText;
    this.#scrollToTop();
  }

  /** Until the site answers, the bar shows neither the old order nor a way to send it. */
  #preview(picture, words) {
    this.#map.show(picture);
    this.#element.classList.add("previewing");
    const line = Object.assign(document.createElement("p"), { className: "step-prompt", textContent: words });
    this.#root.querySelector(".step-words > p").replaceWith(line);
  }

  async #choose(query) {
    if (!(await this.#ask(query))) return;
    this.#write();
    this.#map?.viewer.mark(null);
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
    this.#playback?.stop();
    this.#allowSending({ bar: false, below: isTyped });
    clearTimeout(this.#typing);
    this.#asking?.abort();
    const { signal } = (this.#asking = new AbortController());
    this.#root.ariaBusy = "true";
    try {
      const response = await fetch(this.#root.dataset.part, { method: "POST", body: this.#signed(query), signal });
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

  #signed(query) {
    const body = new URLSearchParams(query);
    body.set("position", this.#root.dataset.position);
    body.set("csrfmiddlewaretoken", document.querySelector("#order-form").elements.csrfmiddlewaretoken.value);
    return body;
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
    this.#element.classList.remove("previewing");
    this.#draw();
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
    if (!this.#map) return;
    const { targets, own } = this.#step;
    this.#map.show(this.#picture);
    this.#map.viewer.setSelectable([...targets.map(({ station }) => station), ...own]);
  }

  #reveal() {
    this.#map?.frame();
  }

  #lead() {
    this.#root.querySelector(".step-words").focus({ preventScroll: true });
    this.#scrollToTop();
  }

  /** The map is on the first screen, and a choice may have been made far below it. */
  #scrollToTop() {
    if (this.#root.querySelector(".board-map").getBoundingClientRect().top < 0 || this.#element.getBoundingClientRect().top < 0) {
      scrollTo({ top: 0, behavior: "instant" });
    }
  }
}

const root = document.querySelector("#board");
if (root) new Board(root);
