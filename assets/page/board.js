// The board's canvas: its camera, and tokens that slide to where the frame has them.

import { part } from "./dom.js";
import { paintBadges, paintGround, paintShape, paintToken, pictures } from "./paint.js";

/** @import { Frame, Token } from "./protocol" */

const LEAST_SQUARE = 12;
const GREATEST_SQUARE = 140;

const canvas = /** @type {HTMLCanvasElement} */ (part("board"));

/** The point of the board at the canvas's top left, in squares, and the side of a square in pixels. */
export const camera = { left: 0, top: 0, square: innerWidth < 600 ? 44 : 56 };

/**
 * Where each token is drawn, by name.
 * @type {Map<string, [number, number]>}
 */
let places = new Map();

/** @type {Frame | undefined} */
let frame;
let isRequested = false;
let lastTime = 0;

/**
 * Moves each token a part of the way to its place. Returns whether any has further to go.
 * @param {Token[]} tokens
 * @param {number} seconds
 */
function slide(tokens, seconds) {
  const share = matchMedia("(prefers-reduced-motion)").matches ? 1 : 1 - Math.exp(-14 * seconds);
  const before = places;
  let isMoving = false;
  places = new Map();
  for (const { name, at } of tokens) {
    const [x, y] = before.get(name) ?? at;
    const distance = Math.hypot(at[0] - x, at[1] - y);
    const slides = distance > 0.02 && distance < 15;
    isMoving ||= slides;
    places.set(name, slides ? [x + (at[0] - x) * share, y + (at[1] - y) * share] : at);
  }
  return isMoving;
}

/** @param {number} time */
function paint(time) {
  const seconds = Math.min(0.05, (time - lastTime) / 1000);
  const pen = canvas.getContext("2d");
  [isRequested, lastTime] = [false, time];
  [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
  if (!pen || !frame?.ground) return;
  const { left, top, square } = camera;
  const { ground, light, shapes, marks, tokens } = frame;
  pen.scale(square * devicePixelRatio, square * devicePixelRatio);
  pen.translate(-left, -top);
  paintGround(pen, ground, light, { left, top, right: left + canvas.clientWidth / square, bottom: top + canvas.clientHeight / square });
  [...ground.edges, ...shapes, ...marks.filter((mark) => mark.type === "squares")].forEach((shape) => paintShape(pen, shape));
  if (slide(tokens, seconds)) redraw();
  // Two tokens may share a name, and then neither slides.
  const placeOf = (/** @type {Token} */ token) => (tokens.length === places.size ? places.get(token.name) : undefined) ?? token.at;
  tokens.forEach((token) => paintToken(pen, token, placeOf(token)));
  tokens.filter((token) => !token.isDead).forEach((token) => paintBadges(pen, token, placeOf(token)));
  marks.filter((mark) => mark.type !== "squares").forEach((shape) => paintShape(pen, shape));
}

export function redraw() {
  if (!isRequested) requestAnimationFrame(paint);
  isRequested = true;
}

/** @param {Frame} next */
export function show(next) {
  frame = next;
  if (next.table) [[camera.left, camera.top], camera.square] = [next.table.corner, next.table.square];
  redraw();
}

/**
 * Returns the point of the board under a pixel of the canvas.
 * @param {number} x
 * @param {number} y
 * @returns {[number, number]}
 */
export function pointAt(x, y) {
  return [camera.left + x / camera.square, camera.top + y / camera.square];
}

/**
 * @param {number} dx
 * @param {number} dy
 */
export function pan(dx, dy) {
  [camera.left, camera.top] = pointAt(-dx, -dy);
  redraw();
}

/**
 * Zooms about a pixel, which keeps the point that is under it.
 * @param {number} factor
 * @param {number} x
 * @param {number} y
 */
export function zoom(factor, x, y) {
  [camera.left, camera.top] = pointAt(x, y);
  camera.square = Math.min(GREATEST_SQUARE, Math.max(LEAST_SQUARE, camera.square * factor));
  pan(x, y);
}

/**
 * Pans just far enough to have a point some squares inside the canvas. With no `margin`, it comes to the middle.
 * @param {[number, number]} point
 * @param {number} margin
 */
export function bringIntoView([x, y], margin = Infinity) {
  const within = (/** @type {number} */ start, /** @type {number} */ at, /** @type {number} */ pixels) => {
    const span = pixels / camera.square;
    const room = Math.min(margin, span / 2);
    return Math.min(at - room, Math.max(at + room - span, start));
  };
  if (canvas.clientHeight) [camera.left, camera.top] = [within(camera.left, x, canvas.clientWidth), within(camera.top, y, canvas.clientHeight)];
  redraw();
}

pictures.onLoad = redraw;
new ResizeObserver(redraw).observe(canvas);
