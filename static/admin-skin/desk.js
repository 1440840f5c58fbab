// Keeps a new game's length up to date as its form changes, and stops a double click posting twice.

const opening = document.querySelector("form[data-estimate]");
let latest = 0;

async function estimate() {
  const mine = ++latest;
  const body = new FormData(opening);
  body.set("estimate", "");
  const response = await fetch(opening.action, { method: "POST", body });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("estimate");
  if (fresh && mine === latest) document.getElementById("estimate").replaceChildren(...fresh.childNodes);
}

if (opening) {
  const button = opening.querySelector("[name=estimate]");
  button.hidden = true;
  opening.addEventListener("change", () => estimate().catch(() => { button.hidden = false; }));
}

const DOUBLE_CLICK_MS = 1500;
let submitted = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.timeStamp - submitted < DOUBLE_CLICK_MS) event.preventDefault();
  else submitted = event.timeStamp;
});
