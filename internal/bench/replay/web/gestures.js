// What the mouse and fingers do on a mine: point, drag, scroll and pinch.

const LEAST_DRAG = 4; // pixels; a press that moves less is a click
const WHEEL_LINE = 30; // pixels, for a wheel that counts in lines
const WHEEL_ZOOM = 400; // pixels of scrolling that zoom by a factor of e

/**
 * @param {Player} player
 * @param {Pane} pane
 */
function bindGestures(player, pane) {
  const {canvas} = pane.view;
  /** @type {Map<number, Point>} where each pressed pointer was last */
  const held = new Map();
  let dragging = false;
  /** @type {(event: MouseEvent) => Point} */
  const placeOf = event => {
    const box = canvas.getBoundingClientRect();
    return {x: event.clientX - box.left, y: event.clientY - box.top};
  };

  /** @type {(from: Point, to: Point) => boolean} whether it moved the view */
  const drag = (from, to) => {
    dragging ||= distance(from, to) >= LEAST_DRAG;
    if (dragging) player.drag(pane, from.x - to.x, from.y - to.y);
    return dragging;
  };
  /**
   * A pinch moves one finger at a time, so the other is the point that stays still.
   * @type {(from: Point, to: Point, still: Point) => boolean} whether it moved the view
   */
  const pinch = (from, to, still) => {
    const least = Math.min(distance(from, still), distance(to, still));
    if (least < LEAST_DRAG) return false;
    player.zoomAt(pane, still, distance(to, still) / distance(from, still));
    return true;
  };

  canvas.addEventListener("pointerdown", event => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, placeOf(event));
    dragging = false;
    pane.pointAt(placeOf(event));
  });
  canvas.addEventListener("pointermove", event => {
    const from = held.get(event.pointerId), to = placeOf(event);
    const other = [...held.values()].find(place => place !== from);
    if (from && (other ? pinch(from, to, other) : drag(from, to))) held.set(event.pointerId, to);
    pane.pointAt(other ? null : to);
  });
  canvas.addEventListener("pointerup", event => held.delete(event.pointerId));
  canvas.addEventListener("pointercancel", event => held.delete(event.pointerId));
  // A finger leaves whenever it lifts, and the label of a tap must stay.
  canvas.addEventListener("pointerleave", event => event.pointerType === "touch" || pane.pointAt(null));
  canvas.addEventListener("wheel", event => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
    pane.pointAt(placeOf(event));
    player.zoomAt(pane, placeOf(event), Math.exp(-event.deltaY * unit / WHEEL_ZOOM));
  }, {passive: false});
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
