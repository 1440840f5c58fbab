// Steps from one turn's page to another without reloading the map. Every turn keeps its own address.

import { paint } from "./scene.js";
import { viewerOf } from "../../network/diagram.js";
import { dressTimes } from "../../js/times.js";

const replay = document.querySelector(".replay");
const scene = replay.querySelector(".scene");
const slider = replay.querySelector("input[type=range]");
let wanted;

async function fetchPage(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

// Takes everything around `kept` from around `fresh`, all the way up to <main>.
function replaceAround(kept, fresh) {
  if (kept.matches("main")) return;
  const siblings = [...fresh.parentNode.childNodes];
  const place = siblings.indexOf(fresh);
  for (const node of [...kept.parentNode.childNodes]) if (node !== kept) node.remove();
  kept.before(...siblings.slice(0, place));
  kept.after(...siblings.slice(place + 1));
  replaceAround(kept.parentNode, fresh.parentNode);
}

function show(page, viewer) {
  const fresh = page.querySelector(".replay");
  const top = replay.getBoundingClientRect().top;
  const focused = document.activeElement.closest("[data-step]")?.dataset.step;
  document.title = page.title;
  scene.dataset.scene = fresh.querySelector(".scene").dataset.scene;
  scene.querySelector(".scene-key").replaceWith(fresh.querySelector(".scene-key"));
  for (const part of fresh.querySelectorAll("[data-step]")) {
    replay.querySelector(`[data-step=${part.dataset.step}]`).replaceWith(part);
  }
  const { max, value } = fresh.querySelector("input[type=range]");
  Object.assign(slider, { max, value });
  replaceAround(replay, fresh);
  dressTimes();
  scrollBy({ top: replay.getBoundingClientRect().top - top, behavior: "instant" });
  if (focused) (replay.querySelector(`[data-step=${focused}] a`) ?? slider).focus({ preventScroll: true });

  const drawing = JSON.parse(scene.dataset.scene);
  paint(viewer, drawing);
  viewer.fit(drawing.focus);
}

async function go(address) {
  wanted = address;
  try {
    const [page, viewer] = await Promise.all([fetchPage(address), viewerOf(scene)]);
    if (wanted !== address) return; // The reader has already stepped further.
    show(page, viewer);
    history.replaceState(null, "", address);
  } catch {
    location.assign(address);
  }
}

replay.addEventListener("click", (event) => {
  const link = event.target.closest(".stepper a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.href);
});
slider.addEventListener("change", () => go(new URL(`../${slider.value}/#map`, location.origin + slider.dataset.first).href));
slider.hidden = slider.max === "0";
