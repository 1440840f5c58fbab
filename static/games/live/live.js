// Keeps a page up to date. It polls for a version and, when that changes, fetches the page and morphs it.

import { setServerTime } from "../../js/times.js";
import { chime } from "./chime.js";
import { morph, needsReload, untouched } from "./morph.js";

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const [FIRST_PAUSE, PAUSE_OUT_OF_TURN, PAUSE_IN_TURN] = [300, 650, 1300];
const IDLE_AFTER = 2 * MINUTE;
const PATIENCE = 8 * SECOND;
const KEPT_IN_QUERY = ["turn", "receipt", "invitation"];

const live = document.querySelector("#live");
const status = live.querySelector(".live-status");
let [lastTouched, lastChanged] = [Date.now(), Date.now()];
let [failures, pause] = [0, FIRST_PAUSE];
let [timer, isLooking, isWanted, isLeaving] = [0, false, false, false];

/** A computer answers at once, so the first polls after a change are quick. An unwatched page backs off. */
function nextPause() {
  const quiet = Date.now() - Math.max(lastTouched, lastChanged);
  if (failures) return Math.min(SECOND * 2 ** (failures - 1), document.hidden ? MINUTE : 5 * SECOND);
  if (quiet > 15 * MINUTE) return document.hidden ? MINUTE : 20 * SECOND;
  if (document.hidden || quiet > IDLE_AFTER) return 5 * SECOND;
  return (pause = Math.min(pause * 1.4, "yourTurn" in live.dataset ? PAUSE_IN_TURN : PAUSE_OUT_OF_TURN));
}

const get = (address, options) => fetch(address, { ...options, signal: AbortSignal.timeout(PATIENCE) });

async function hasChanged() {
  const isWatched = !document.hidden && Date.now() - lastTouched < IDLE_AFTER;
  const query = isWatched ? `?seen=${live.dataset.version}` : "";
  const response = await get(live.dataset.poll + query, { credentials: "omit" });
  if (response.status === 404) return true; // The address has expired, and the page has a new one.
  if (!response.ok) throw new TypeError(`The site answered ${response.status}.`);
  const { version, now } = await response.json();
  setServerTime(now);
  return version !== live.dataset.version;
}

function source() {
  const kept = [...new URLSearchParams(location.search)].filter(([name]) => KEPT_IN_QUERY.includes(name));
  const path = live.dataset.source ?? location.pathname;
  return kept.length ? `${path}?${new URLSearchParams(kept)}` : path;
}

async function update() {
  const response = await get(source());
  if (response.status >= 500) throw new TypeError(`The site answered ${response.status}.`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector("#live");
  await untouched();
  if (isLeaving) return;
  if (fresh && "yourTurn" in fresh.dataset && !("yourTurn" in live.dataset)) chime();
  if (!fresh || new URL(response.url).pathname !== location.pathname || needsReload(page)) {
    isLeaving = true;
    return location.replace(response.url);
  }
  morph(page, fresh.dataset.turn !== live.dataset.turn);
  for (const key of Object.keys(live.dataset)) delete live.dataset[key];
  Object.assign(live.dataset, fresh.dataset);
  [lastChanged, pause] = [Date.now(), FIRST_PAUSE];
}

async function look() {
  clearTimeout(timer);
  if ((isWanted = isLooking)) return;
  isLooking = true;
  try {
    if (await hasChanged()) await update();
    failures = 0;
  } catch (error) {
    failures += 1;
    if (!(error instanceof TypeError || error instanceof DOMException)) reportError(error);
  }
  isLooking = false;
  status.textContent = failures > 1 ? "No connection. This page may be out of date. Trying again…" : "";
  timer = setTimeout(look, isWanted ? 0 : nextPause());
}

function wake() {
  const wasIdle = Date.now() - lastTouched > IDLE_AFTER;
  lastTouched = Date.now();
  if (wasIdle) look();
}

/** Sends one field without leaving the page. If it is refused, the form is sent as usual to say why. */
async function sendInPlace(button) {
  const { form, name, value } = button;
  const field = form.elements[button.dataset.sends];
  const text = field.value;
  if (!text.trim()) return;
  const body = new URLSearchParams({ [name]: value, [field.name]: text });
  for (const each of ["csrfmiddlewaretoken", "author"]) body.set(each, form.elements[each].value);
  const response = await get(form.getAttribute("action"), { method: "POST", body, redirect: "manual" }).catch(() => null);
  if (!response) return (status.textContent = "No connection. That was not sent.");
  if (response.type !== "opaqueredirect") return form.requestSubmit(button);
  if (field.value === text) field.value = "";
  field.dispatchEvent(new Event("change", { bubbles: true }));
  look();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-sends]");
  if (!button) return;
  event.preventDefault();
  sendInPlace(button);
});
document.addEventListener("keydown", (event) => {
  const button = event.key === "Enter" && !event.isComposing && document.querySelector(`[data-sends="${event.target.name}"]`);
  if (!button) return;
  event.preventDefault();
  sendInPlace(button);
});
// The answer to a form must not be cancelled by a reload that the form's own effect has set off.
window.addEventListener("submit", (event) => {
  isLeaving = !event.defaultPrevented;
  setTimeout(() => (isLeaving = false), 2 * PATIENCE);
});
window.addEventListener("pageshow", () => (isLeaving = false));
for (const type of ["pointerdown", "pointermove", "keydown", "scroll"]) document.addEventListener(type, wake, { passive: true });
document.addEventListener("visibilitychange", () => document.hidden || ((lastTouched = Date.now()), look()));
window.addEventListener("online", look);

setServerTime(Number(live.dataset.now));
timer = setTimeout(look, FIRST_PAUSE);
