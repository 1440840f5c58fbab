// What a tap shows at once, from what came with the step, while the site is asked for the next.

/** The picture with the piece moved along the target's way. */
export function withMove(picture, { station, preview: { path, lines } }) {
  const mover = moverOf(picture, path[0]);
  const marks = picture.marks.map((mark) => (mark === mover ? { ...mark, station } : mark));
  const trails = path.length > 1 ? [{ kind: lines.length ? "ride" : "jump", path, lines, colour: mover?.colour ?? "plain" }] : [];
  return { ...picture, marks, trails, chosen: path.length > 1 ? "" : station };
}

/** The picture with a Czech piece in hand. */
export function withPiece(picture, station) {
  return { ...picture, targets: [], chosen: station };
}

function moverOf({ marks, mover }, start) {
  const pieces = marks.filter((mark) => mark.owner && mark.station === (mover || start));
  return pieces.find((mark) => mark.to_play) ?? pieces[0];
}
