// The shapes of pieces and other marks, as board/scene.py describes them.

import { add } from "../../network/diagram.js";

const SHAPES = new URL("shapes.svg", import.meta.url).pathname;

/** How far a mark reaches from its middle, with whatever it wears, at size 1. */
export const radiusOf = (mark) => (mark.carries ? 24 : mark.owner ? 19 : 13.5);

export function drawMark(parent, mark) {
  if (mark.threat) add(parent, "circle", { r: 17.5, class: "threatened" });
  else if (mark.to_play) add(parent, "circle", { r: 17.5, class: "to-play" });
  glyph(parent, mark, 0, 0, mark.owner ? 1 : 0.78);
  if (mark.badge) glyph(parent, { shape: "player", colour: "plain badge", symbol: mark.badge }, 11, 11, 0.48);
  mark.carries?.forEach((thing, number) => glyph(parent, thing, number % 2 ? -13 : 13, number < 2 ? -12 : 12, 0.66));
}

function glyph(parent, { shape, colour = "plain", symbol = "" }, x, y, size) {
  const group = add(parent, "g", { class: `glyph ${shape} c-${colour}`, transform: `translate(${x} ${y}) scale(${size})` });
  add(group, "use", { href: `${SHAPES}#${shape}`, class: "halo" });
  add(group, "use", { href: `${SHAPES}#${shape}` });
  add(group, "text").textContent = symbol;
}

/** What stands at a station, in words. */
export function describe({ marks }, station) {
  const words = ({ label, carries = [], threat }) =>
    [label, ...carries.map((thing) => `with ${thing.label}`), ...(threat ? [`attacked by ${threat}`] : [])].join(", ");
  return marks.filter((mark) => mark.station === station).map(words).reverse().join("; ");
}
