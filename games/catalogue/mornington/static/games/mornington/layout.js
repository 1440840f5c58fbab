// Finds room for pieces and names at one scale, so that none covers another. All lengths are screen pixels.

const CELL = 48;
const RINGS = 8;
const SIDES = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [1, 1], [-1, -1], [-1, 1]];

export const around = ({ x, y }, radius) => ({ left: x - radius, top: y - radius, right: x + radius, bottom: y + radius });
export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** The boxes that are taken, in a grid so that each is tested only against those near it. */
export class Room {
  #cells = new Map();

  isFree(box) {
    return !keysOf(box).some((key) => this.#cells.get(key)?.some((other) => overlap(box, other)));
  }

  take(box) {
    for (const key of keysOf(box)) this.#cells.set(key, [...(this.#cells.get(key) ?? []), box]);
  }
}

function keysOf({ left, top, right, bottom }) {
  const keys = [];
  for (let column = Math.floor(left / CELL); column * CELL <= right; column++) {
    for (let row = Math.floor(top / CELL); row * CELL <= bottom; row++) keys.push(column * 4096 + row);
  }
  return keys;
}

/** The nearest point to `home` with room for a circle, looking first away from the station's name. */
export function beside(room, home, radius, nameSide) {
  const first = Math.atan2(-nameSide.y, -nameSide.x);
  for (let ring = 0; ring < RINGS; ring++) {
    const [away, turns] = [radius * (1.5 + ring * 0.75), 8 + 4 * ring];
    for (let turn = 0; turn < turns; turn++) {
      const angle = first + (turn % 2 ? -1 : 1) * Math.ceil(turn / 2) * ((2 * Math.PI) / turns);
      const point = { x: home.x + away * Math.cos(angle), y: home.y + away * Math.sin(angle) };
      if (room.isFree(around(point, radius))) return point;
    }
  }
  return null;
}

/** A box of that size whose `side` faces away from `point`. */
function against(point, [across, down], { width, height }) {
  const [left, top] = [point.x + ((across - 1) * width) / 2, point.y + ((down - 1) * height) / 2];
  return { left, top, right: left + width, bottom: top + height, align: across };
}

/** Places for a name, best first: where the diagram has it, then round what stands at its station. */
export function* placesForName({ home, anchor, side }, size, clearance, persistence) {
  yield against(anchor, [side.x, side.y], size);
  for (let ring = 0; ring < persistence; ring++) {
    for (const [across, down] of [[side.x, side.y], ...SIDES]) {
      const away = clearance + 1 + ring * 9;
      yield against({ x: home.x + across * away, y: home.y + down * away * (across ? 0.6 : 1) }, [across, down], size);
    }
  }
}
