// Turns this page into a fresh copy of itself, without disturbing what is being typed or tapped.
//
// An element with `data-live-own` is left to its own script, which is sent `live:update` with the fresh one.
// One with `data-live-keep`, such as a refusal, stays until the turn changes.
// One with `data-live-reload`, such as a hint, comes with a form filled in, so its arrival loads the page anew.

import { dressTimes } from "../../js/times.js";
import { Idiomorph } from "../../vendor/idiomorph/idiomorph.esm.js";

const SET_BY_THE_READER_OR_A_SCRIPT = ["open", "disabled", "hidden"];
const AFTER_A_TAP = 250;
const LONGEST_TAP = 3000;
const TIME_TO_NOTICE = 800;

const main = document.querySelector("main");
let [hasDraft, touchedUntil, unsafeUntil] = [Boolean(main.querySelector("[data-has-draft]")), 0, 0];

document.addEventListener("pointerdown", () => (touchedUntil = Date.now() + LONGEST_TAP), true);
for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => (touchedUntil = Date.now() + AFTER_A_TAP), true);
// An order chosen for one turn must not go into the next on a tap that was already on its way.
document.addEventListener("submit", (event) => Date.now() < unsafeUntil && event.preventDefault(), true);

export async function untouched() {
  while (Date.now() < touchedUntil) await new Promise((done) => setTimeout(done, 50));
}

/** Whether the fresh page has a script, a style sheet or a scripted part that this one lacks. */
export function needsReload(page) {
  const parts = (root) => [...root.querySelectorAll("script[src], link[rel=stylesheet], [data-live-own], [data-live-reload]")];
  const name = (part) => part.id || part.getAttribute("src") || part.getAttribute("href");
  const present = new Set(parts(document).map(name));
  return parts(page).some((part) => !present.has(name(part)));
}

export function morph(page, isNewTurn) {
  const typed = [...main.querySelectorAll("input:not([type=hidden], [readonly]), textarea, select")].filter(isTyped);
  const states = typed.map((field) => [field, field[property(field)]]);
  const wasOrdering = Boolean(main.querySelector("input[name=turn]"));
  const isKept = (node) => !isNewTurn && node.matches?.("[data-live-keep]");
  const owned = [...main.querySelectorAll("[data-live-own]")].map((part) => [part, page.getElementById(part.id)?.cloneNode(true)]);
  dressTimes(page);
  Idiomorph.morph(main, page.querySelector("main"), {
    ignoreActiveValue: true,
    callbacks: {
      beforeNodeMorphed: (node) => !node.matches?.("[data-live-own]"),
      beforeNodeRemoved: (node) => !isKept(node),
      beforeAttributeUpdated: (name) => !SET_BY_THE_READER_OR_A_SCRIPT.includes(name),
    },
  });
  hasDraft = false;
  for (const [field, state] of states) putBack(field, state);
  for (const [part, fresh] of owned) if (fresh) part.dispatchEvent(new CustomEvent("live:update", { detail: fresh }));
  if (isNewTurn && wasOrdering && typed.some(isPartOfTheOrder)) {
    unsafeUntil = Date.now() + TIME_TO_NOTICE;
    say("The game has moved on while you were choosing. Look again before you send.");
  }
  document.title = page.title;
  document.querySelector("link[rel=icon]").href = page.querySelector("link[rel=icon]").getAttribute("href");
}

const property = (field) => (field.matches("[type=radio], [type=checkbox]") ? "checked" : "value");
const isPartOfTheOrder = (field) => field.isConnected && (field.name === "order" || field.type === "radio");

/** A page that gave back what was posted holds typed text as its defaults. */
function isTyped(field) {
  if (!field.name) return false;
  if (field.matches("select")) return field.selectedIndex > 0 && (hasDraft || !field.selectedOptions[0].defaultSelected);
  if (field.type === "radio") return field.checked && (hasDraft || !field.defaultChecked);
  if (field.type === "checkbox") return hasDraft || field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue || (hasDraft && field.value !== "");
}

function putBack(field, state) {
  const isText = field.matches("textarea, [type=text], input:not([type])");
  if (!field.isConnected) return isText && state.trim() && say(`The game has moved on, so this was not sent: ${state}`, true);
  if (field[property(field)] !== state) field[property(field)] = state;
  if (isText) field.closest("details")?.setAttribute("open", "");
}

function say(words, isLasting = false) {
  const notice = Object.assign(document.createElement("p"), { className: "notice warning typed-back", textContent: words });
  notice.role = "alert";
  if (isLasting) return document.querySelector("#live").prepend(notice);
  notice.id = `said-${Date.now()}`;
  notice.dataset.liveKeep = "";
  main.prepend(notice);
}
