// Turns touches and the mouse on the board into taps, pans and pinches.

/** How far a finger may slip and still be tapping, in pixels. */
const SLIP = 10;

/**
 * @typedef {object} Gestures
 * @property {(x: number, y: number) => void} tap
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, x: number, y: number) => void} zoom
 */

/**
 * @param {HTMLElement} surface
 * @param {Gestures} gestures
 */
export function listen(surface, { tap, pan, zoom }) {
  /** @type {Map<number, { x: number, y: number }>} */
  const fingers = new Map();
  let travelled = 0;

  surface.onpointerdown = (event) => {
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, { x: event.offsetX, y: event.offsetY });
    travelled = fingers.size > 1 ? Infinity : 0;
  };
  surface.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
    const last = fingers.get(pointerId);
    if (!last) return;
    const other = Array.from(fingers.values()).find((finger) => finger !== last);
    travelled += Math.hypot(x - last.x, y - last.y);
    if (other) zoom(Math.hypot(x - other.x, y - other.y) / Math.max(1, Math.hypot(last.x - other.x, last.y - other.y)), other.x, other.y);
    else if (travelled > SLIP) pan(x - last.x, y - last.y);
    fingers.set(pointerId, { x, y });
  };
  surface.onpointerup = (event) => {
    if (fingers.delete(event.pointerId) && travelled <= SLIP) tap(event.offsetX, event.offsetY);
  };
  surface.onpointercancel = (event) => fingers.delete(event.pointerId);
  surface.onwheel = (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 500), event.offsetX, event.offsetY);
  };
}
