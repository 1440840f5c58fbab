// The box that finds a station by any part of its name or by an alias.

const SHOWN = 6;
const SHORT = { rd: "road", sq: "square", pk: "park", gt: "great", ct: "court", gdns: "gardens", x: "cross" };

function words(text) {
  const plain = text.toLowerCase().normalize("NFKD").replace(/[\p{M}'‘’`]/gu, "");
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).filter((word) => word !== "and");
}

/** 0 for the whole name, 1 for its beginning, 2 for the beginnings of its words, and else Infinity. */
function distance(typed, name) {
  const [whole, start] = [name.join(""), typed.join("")];
  if (whole.startsWith(start)) return whole === start ? 0 : 1;
  const begins = (part) => name.some((word) => word.startsWith(part) || word === SHORT[part]);
  return typed.every(begins) ? 2 : Infinity;
}

export function attachFinder(root, stations, found) {
  const input = root.querySelector(".diagram-find");
  const list = root.querySelector(".diagram-matches");
  const spellings = stations.map(({ name, aliases }) => ({ name, forms: [name, ...aliases].map(words) }));

  function item(name) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
    button.addEventListener("click", () => {
      input.value = name;
      list.hidden = true;
      found(name);
    });
    const row = document.createElement("li");
    row.append(button);
    return row;
  }

  function suggest() {
    const typed = words(input.value);
    const matches = spellings
      .map(({ name, forms }) => ({ name, away: Math.min(...forms.map((form) => distance(typed, form))) }))
      .filter(({ away }) => away < Infinity)
      .sort((a, b) => a.away - b.away);
    list.replaceChildren(...matches.slice(0, SHOWN).map(({ name }) => item(name)));
    if (!matches.length) list.appendChild(document.createElement("li")).textContent = "No station has that name.";
    list.hidden = !typed.length;
  }

  input.addEventListener("input", suggest);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // The map may be inside an order form.
    suggest();
    if (!list.hidden) list.querySelector("button")?.click();
  });
  input.parentNode.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("button")];
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (list.hidden || !(by || event.key === "Escape")) return;
    event.preventDefault();
    (by ? stops[stops.indexOf(event.target) + by] : input)?.focus();
    list.hidden = !by;
  });
  root.querySelector(".diagram-window").addEventListener("pointerdown", () => (list.hidden = true));
}
