// The box that finds a station by any part of its name or by an alias, and suggests some for a misspelling.

const SHOWN = 6;
const LETTERS_TO_A_SLIP = 4;
const MOST_SLIPS = 3;
const SHORT = { rd: "road", sq: "square", pk: "park", gt: "great", ct: "court", gdns: "gardens", x: "cross" };

// Vowel signs and kana voicing count, as in network/graph/spelling.py. Other marks do not.
const IGNORED = /(?![\u0900-\u1c4f\u3099\u309a])\p{M}|['‘’`]/gu;

function words(text) {
  const plain = text.toLowerCase().normalize("NFKD").replace(IGNORED, "");
  return (plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).filter((word) => word !== "and");
}

/** 0 for the whole name, 1 for its beginning, 2 for the beginnings of its words, and else Infinity. */
function distance(typed, name) {
  const [whole, start] = [name.join(""), typed.join("")];
  if (whole.startsWith(start)) return whole === start ? 0 : 1;
  const begins = (part) => name.some((word) => word.startsWith(part) || word === SHORT[part]);
  return typed.every(begins) ? 2 : Infinity;
}

/** The fewest slips (a letter added, dropped, changed or swapped) that make `typed` begin `name`. */
function slips(typed, name) {
  const rows = [Array.from({ length: name.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= typed.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= name.length; j++) {
      const swapped = i > 1 && typed[i - 1] === name[j - 2] && typed[i - 2] === name[j - 1];
      const changed = rows[i - 1][j - 1] + (typed[i - 1] === name[j - 1] ? 0 : 1);
      row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, changed, swapped ? rows[i - 2][j - 2] + 1 : Infinity);
    }
  }
  return Math.min(...rows.at(-1));
}

/** The slips between a misspelling and a name, read from any of its words, or Infinity if too many. */
function misspelling(typed, name) {
  const said = typed.join("");
  const fewest = Math.min(...name.map((_, from) => slips(said, name.slice(from).join("")) + (from ? 0.5 : 0)));
  return Math.floor(fewest) <= Math.min(said.length / LETTERS_TO_A_SLIP, MOST_SLIPS) ? fewest : Infinity;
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

  function nearest(typed, measure) {
    return spellings
      .map(({ name, forms }) => ({ name, away: Math.min(...forms.map((form) => measure(typed, form))) }))
      .filter(({ away }) => away < Infinity)
      .sort((a, b) => a.away - b.away)
      .slice(0, SHOWN)
      .map(({ name }) => item(name));
  }

  /** List what matches, or else what may have been meant, and say whether anything matched. */
  function suggest() {
    const typed = words(input.value);
    const matches = nearest(typed, distance);
    list.replaceChildren(...matches);
    if (!matches.length) {
      const alike = nearest(typed, misspelling);
      const textContent = alike.length ? "Did you mean:" : "No station has that name.";
      list.append(Object.assign(document.createElement("li"), { textContent }), ...alike);
    }
    list.hidden = !typed.length;
    return matches.length > 0;
  }

  input.addEventListener("input", suggest);
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // The map may be inside an order form.
    const matched = suggest();
    const first = list.hidden ? null : list.querySelector("button");
    // A misspelling is offered, never guessed.
    if (matched) first?.click();
    else first?.focus();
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
