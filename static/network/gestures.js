// Dragging, pinching, tapping and the wheel.

const WOBBLE = 7;

export function attachGestures(element, camera, tapped) {
  const pointers = new Map();
  let pressedAt = null;

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    pressedAt = pointers.size === 1 ? event : null;
  });

  element.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last || (pressedAt && apart(pressedAt, event) < WOBBLE)) return;
    pressedAt = null;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) {
      const factor = (apart(other, event) || 1) / (apart(other, last) || 1);
      const before = camera.toMap(midway(other, last));
      camera.zoom(factor, before);
      camera.pan((event.clientX - last.clientX) / 2, (event.clientY - last.clientY) / 2);
      return;
    }
    const unused = camera.pan(event.clientX - last.clientX, event.clientY - last.clientY);
    // Past the map's edge a finger scrolls the page, so the map is never a trap.
    if (event.pointerType === "touch") scrollBy({ top: -unused, behavior: "instant" });
  });

  element.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && pressedAt) {
      const { x, y } = camera.toMap(event);
      tapped(x, y);
    }
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  element.addEventListener("dblclick", (event) => camera.zoom(1.8, camera.toMap(event)));

  // The wheel scrolls the page until the map has been clicked. A touchpad's pinch arrives with ctrlKey.
  const wheel = (event) => {
    if (!event.ctrlKey && !event.metaKey && document.activeElement !== element) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    camera.zoom(Math.exp(-Math.max(-150, Math.min(pixels, 150)) / 450), camera.toMap(event));
  };
  element.addEventListener("wheel", wheel, { passive: false });
}

function apart(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}

function midway(a, b) {
  return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
}
