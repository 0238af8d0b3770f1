// Paints the parts of the board on a canvas whose unit is one square.

import { colour, located, make } from "./dom.js";

/** @import { Ground, Ink, Shape, Stamp, Token } from "./protocol" */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Bounds */

/** The side of a picture once it is rasterised, in pixels. Drawing an SVG afresh for each square would be slow. */
const SIDE = 128;

/** Tiles overlap by this much, so that no seam shows between them. */
const OVERLAP = 0.012;

/** The pictures that have been asked for, and what to do when one has come. */
export const pictures = {
  /** @type {Map<string, HTMLCanvasElement>} */
  kept: new Map(),
  onLoad: () => {},
};

/**
 * Returns a picture as a canvas, which is blank until it has loaded.
 * @param {Pick<Stamp, "picture"> & Partial<Stamp>} stamp
 */
function rasterised({ picture, tint = [255, 255, 255], isTurned = false }) {
  const key = `${picture} ${tint.join()} ${String(isTurned)}`;
  const known = pictures.kept.get(key);
  if (known) return known;
  const canvas = make("canvas");
  const loading = Object.assign(new Image(), { src: located(picture) });
  pictures.kept.set(key, canvas);
  loading.onload = () => {
    const side = (canvas.width = canvas.height = picture.endsWith(".svg") ? SIDE : loading.width);
    const pen = canvas.getContext("2d");
    if (!pen) return;
    if (isTurned) pen.transform(0, 1, 1, 0, 0, 0);
    pen.drawImage(loading, 0, 0, side, side);
    if (Math.min(...tint) < 255) {
      pen.globalCompositeOperation = "multiply";
      pen.fillStyle = colour({ rgb: tint });
      pen.fillRect(0, 0, side, side);
      pen.globalCompositeOperation = "destination-in";
      pen.drawImage(loading, 0, 0, side, side);
    }
    pictures.onLoad();
  };
  return canvas;
}

/**
 * The last picture that was ready for each piece of a map, which stands in while a newer one loads.
 * @type {Map<string, HTMLCanvasElement>}
 */
const lastPieces = new Map();

/**
 * @param {Pen} pen
 * @param {Ground} ground
 * @param {string} light
 * @param {Bounds} shown
 */
export function paintGround(pen, { squares, stamps, tiles, pieces }, light, shown) {
  const isShown = (/** @type {number} */ x, /** @type {number} */ y) => x + 1 > shown.left && x < shown.right && y + 1 > shown.top && y < shown.bottom;
  if (!pieces.length) lastPieces.clear();
  for (const [picture, [x, y], side] of pieces) {
    const piece = rasterised({ picture });
    if (piece.width === piece.height) lastPieces.set(`${x} ${y}`, piece);
    pen.drawImage(lastPieces.get(`${x} ${y}`) ?? piece, x, y, side + OVERLAP, side + OVERLAP);
  }
  const ready = stamps.map(rasterised);
  for (let place = 0; place < tiles.length; place += 3) {
    const [x = 0, y = 0, index = 0] = tiles.slice(place, place + 3);
    const picture = ready[index];
    pen.globalAlpha = stamps[index]?.alpha ?? 1;
    if (picture && isShown(x, y)) pen.drawImage(picture, x, y, 1 + OVERLAP, 1 + OVERLAP);
  }
  pen.globalAlpha = 1;
  // The shade is laid on whole pixels, since squares that overlapped would be darker where they met.
  const { a: scale, e: left, f: top } = pen.getTransform();
  pen.save();
  pen.resetTransform();
  Array.from(light).forEach((letter, place) => {
    const [x = 0, y = 0] = squares.slice(2 * place, 2 * place + 2);
    if (!isShown(x, y)) return;
    const [from, down] = [Math.round(left + x * scale), Math.round(top + y * scale)];
    pen.fillStyle = `rgba(8, 6, 18, ${(0.8 * ("z".charCodeAt(0) - letter.charCodeAt(0))) / 25})`;
    pen.fillRect(from, down, Math.round(left + (x + 1) * scale) - from, Math.round(top + (y + 1) * scale) - down);
  });
  pen.restore();
}

/**
 * Writes outlined text. A font as small as a square's unit is drawn badly, so the text is set large and scaled down.
 * @param {Pen} pen
 * @param {string} text
 * @param {[number, number]} at
 * @param {number} height
 * @param {Ink} ink
 */
function write(pen, text, [x, y], height, ink) {
  pen.save();
  pen.translate(x, y);
  pen.scale(height / 20, height / 20);
  Object.assign(pen, { font: "bold 20px system-ui, sans-serif", textAlign: "center", textBaseline: "middle", lineWidth: 5, strokeStyle: "#000", fillStyle: colour(ink) });
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {[number, number]} at
 * @param {number} radius
 */
function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * Tints some squares, and outlines them.
 * @param {Pen} pen
 * @param {[number, number][]} squares
 * @param {number} fill
 */
function paintSquares(pen, squares, fill) {
  const all = new Set(squares.map(String));
  pen.beginPath();
  squares.forEach(([x, y]) => pen.rect(x, y, 1, 1));
  pen.globalAlpha = fill;
  pen.fill();
  pen.globalAlpha = 1;
  pen.beginPath();
  for (const [x, y] of squares) {
    if (!all.has(`${x - 1},${y}`)) pen.rect(x, y, 0, 1);
    if (!all.has(`${x + 1},${y}`)) pen.rect(x + 1, y, 0, 1);
    if (!all.has(`${x},${y - 1}`)) pen.rect(x, y, 1, 0);
    if (!all.has(`${x},${y + 1}`)) pen.rect(x, y + 1, 1, 0);
  }
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {Shape} shape
 */
export function paintShape(pen, shape) {
  Object.assign(pen, { fillStyle: colour(shape.ink), strokeStyle: colour(shape.ink), lineWidth: 0.05, lineJoin: "round", lineCap: "round" });
  if (shape.type === "squares") paintSquares(pen, shape.squares, shape.fill);
  else if (shape.type === "label") write(pen, shape.text, shape.at, shape.text.length > 1 ? 0.3 : 0.55, shape.ink);
  else if (shape.type === "ring") {
    circle(pen, shape.at, shape.radius);
    pen.stroke();
  } else {
    pen.lineWidth = shape.width;
    pen.setLineDash(shape.dashed ? [0.12, 0.18] : []);
    pen.beginPath();
    shape.points.forEach(([x, y]) => pen.lineTo(x, y));
    pen.stroke();
    pen.setLineDash([]);
  }
}

/**
 * Paints a token's disc. A foe's ring has spikes, so that colour is not the only sign of its side.
 * @param {Pen} pen
 * @param {Token} token
 * @param {[number, number]} at
 */
export function paintToken(pen, token, at) {
  const [x, y] = at;
  const radius = token.span * (token.isDead ? 0.3 : 0.42);
  pen.globalAlpha = token.isDead ? 0.45 : 1;
  if (token.isCurrent) paintShape(pen, { type: "ring", at, radius: radius + 0.12, ink: "cream" });
  pen.fillStyle = colour(token.side);
  pen.beginPath();
  for (let corner = 0; corner < 40; corner++) {
    const out = radius * (token.side === "bad" && corner % 4 === 0 ? 1.2 : 1);
    pen.lineTo(x + out * Math.cos((corner * Math.PI) / 20), y + out * Math.sin((corner * Math.PI) / 20));
  }
  pen.fill();
  circle(pen, at, radius * 0.88);
  pen.fillStyle = "#14100cd0";
  pen.fill();
  pen.save();
  pen.clip();
  const half = radius * (token.face.endsWith(".svg") ? 0.76 : 0.9);
  pen.drawImage(rasterised({ picture: token.face }), x - half, y - half, 2 * half, 2 * half);
  pen.restore();
  pen.globalAlpha = 1;
}

/**
 * Paints a living token's health, number and conditions.
 * @param {Pen} pen
 * @param {Token} token
 * @param {[number, number]} at
 */
export function paintBadges(pen, { span, health, number, note }, [x, y]) {
  pen.fillStyle = "#000";
  pen.fillRect(x - 0.38 * span, y + 0.36 * span, 0.76 * span, 0.11);
  pen.fillStyle = colour(healthInk(health));
  pen.fillRect(x - 0.36 * span, y + 0.36 * span + 0.02, 0.72 * span * health, 0.07);
  if (number !== null) write(pen, String(number), [x + 0.33 * span, y + 0.18 * span], 0.32, "cream");
  write(pen, note.length > 16 ? `${note.slice(0, 15)}…` : note, [x, y - 0.42 * span], 0.24, "brass");
}

/**
 * @param {number} share
 * @returns {Ink}
 */
export function healthInk(share) {
  return share <= 0.25 ? "bad" : share <= 0.5 ? "brass" : "good";
}
