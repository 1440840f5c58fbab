// Keeps what is typed on the order page across a reload, in this tab and for this seat's holder alone.

const form = document.querySelector("#order-form");
const { owner } = form.dataset;
const KEY = `nomicweb-unsent:${location.pathname}`;
const NOT_THE_ORDER = /^(press|dateline|anonymous|choice|piece_if|station_if|letter_to|\w+_message)$/;

const typable = () => [...form.elements].filter((field) => field.name && field.name !== "station" && !field.matches("button, [type=hidden]"));
const named = (name) => typable().filter((field) => field.name === name);
const property = (field) => (field.matches("[type=radio], [type=checkbox]") ? "checked" : "value");
const values = {};

/** The names of the fields that were filled in again. */
export const restored = new Set();

let rememberedFor = form.dataset.orderFor;

/** A live page moves on to the next turn, and an order for the last must not be kept as one for this. */
function forgetStaleOrder() {
  if (rememberedFor === form.dataset.orderFor) return;
  rememberedFor = form.dataset.orderFor;
  for (const name of Object.keys(values)) if (!NOT_THE_ORDER.test(name)) delete values[name];
}

function remember(name) {
  forgetStaleOrder();
  values[name] = named(name).map((field) => field[property(field)]);
  sessionStorage.setItem(KEY, JSON.stringify({ owner, orderFor: form.dataset.orderFor, values }));
}

function restore(kept) {
  for (const [name, list] of Object.entries(kept.values)) {
    if (kept.orderFor !== form.dataset.orderFor && !NOT_THE_ORDER.test(name)) continue;
    named(name).slice(0, list.length).forEach((field, at) => {
      if (field[property(field)] === list[at]) return;
      field[property(field)] = list[at];
      field.closest("details")?.setAttribute("open", "");
      restored.add(name);
      markListUnsaved(field);
    });
    remember(name);
  }
}

function markListUnsaved(field) {
  if (field.closest(".choice")) document.querySelector("#list-unsaved").hidden = false;
}

function start() {
  const kept = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  if ("hasDraft" in form.dataset) for (const { name } of typable()) remember(name);
  if (kept?.owner === owner) restore(kept);
  for (const type of ["input", "change"]) {
    document.addEventListener(type, ({ target }) => {
      if (target.form !== form) return;
      markListUnsaved(target);
      remember(target.name);
    });
  }
  // The server's answer holds whatever this does not send.
  form.addEventListener("submit", () => sessionStorage.removeItem(KEY));
}

try {
  start();
} catch (error) {
  // A browser may forbid storage, and the map must work all the same.
  if (!(error instanceof DOMException)) throw error;
}
