// Draws the blocks and buttons that panels are made of.

import { image, inked, make, toast } from "./dom.js";

/** @import { Block, Button } from "./protocol" */
/** @typedef {(button: Button, text: string) => void} OnPress */

/**
 * The names of the entries that are unfolded, which stay so when they are drawn again.
 * @type {Set<string>}
 */
const unfolded = new Set();

/**
 * Returns the text of a field, with a space between its boxes.
 * @param {string | null} name
 */
function typed(name) {
  const boxes = Array.from(document.querySelectorAll("input")).filter((box) => box.name === name);
  return boxes.map((box) => box.value).join(" ");
}

/**
 * Draws a button. One that is refused can still be tapped, and says why.
 * @param {Button} button
 * @param {OnPress} onPress
 */
export function drawButton(button, onPress) {
  const element = make("button", button.isLit ? "lit" : "", ...(button.picture ? [image(button.picture)] : []), button.label);
  if (button.note) element.append(make("small", "", button.note));
  if (button.refusal) element.ariaDisabled = "true";
  if (button.field) element.dataset.field = button.field;
  element.onclick = () => (button.refusal ? toast(button.refusal) : onPress(button, typed(button.field)));
  return element;
}

/**
 * @param {Button[]} buttons
 * @param {OnPress} onPress
 */
function drawButtons(buttons, onPress) {
  return make("div", "buttons", ...buttons.map((button) => drawButton(button, onPress)));
}

/**
 * @param {Extract<Block, { type: "entry" }>} entry
 * @param {OnPress} onPress
 */
function drawEntry({ name, aside, text, picture, buttons }, onPress) {
  const title = [...(picture ? [image(picture)] : []), make("span", "", name, make("small", "", aside))];
  const inside = buttons.length > 1 ? [drawButtons(buttons, onPress)] : [];
  const beside = inside.length ? [] : buttons.map((button) => drawButton(button, onPress));
  beside.forEach((button) => (button.ariaLabel = `${button.textContent} ${name}`));
  if (!text && !inside.length) return make("div", "entry", make("div", "name", ...title), ...beside);
  const fold = make("details", "", make("summary", "name", ...title), make("p", "", text), ...inside);
  fold.open = unfolded.has(name);
  fold.ontoggle = () => (fold.open ? unfolded.add(name) : unfolded.delete(name));
  return make("div", "entry", fold, ...beside);
}

/**
 * Draws numbers in boxes. A tap on one says where it comes from.
 * @param {[string, string, string, string][]} figures
 */
function drawFigures(figures) {
  const explanation = inked(make("p", "", "Tap a number to see where it comes from."), "faded");
  const boxes = figures.map(([name, number, caption, text]) => {
    const box = make("button", "", make("small", "", name), make("b", "", number), make("small", "", caption));
    box.onclick = () => {
      boxes.forEach((other) => other.classList.toggle("lit", other === box));
      inked(explanation, "cream").textContent = text;
    };
    return box;
  });
  return make("div", "figures", ...boxes, explanation);
}

/**
 * Draws a box to type in. Enter presses the field's button, if it has only one.
 * @param {string} name
 * @param {Partial<HTMLInputElement>} properties
 */
function drawField(name, properties) {
  const box = Object.assign(make("input"), { name, autocomplete: "off", ariaLabel: properties.placeholder }, properties);
  box.onkeydown = (event) => {
    const own = Array.from(document.querySelectorAll("button")).filter((button) => button.dataset.field === name);
    if (event.key === "Enter" && own.length === 1) own[0]?.click();
  };
  return box;
}

/** @param {string[]} rows */
function drawCode(rows) {
  const margin = 4;
  const canvas = Object.assign(make("canvas", "code"), { width: rows.length + 2 * margin, height: rows.length + 2 * margin });
  const pen = canvas.getContext("2d");
  if (!pen) return canvas;
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#000";
  rows.forEach((row, y) => Array.from(row).forEach((module, x) => module === "#" && pen.fillRect(x + margin, y + margin, 1, 1)));
  return canvas;
}

/**
 * @param {Block} block
 * @param {OnPress} onPress
 * @returns {HTMLElement}
 */
export function drawBlock(block, onPress) {
  switch (block.type) {
    case "heading":
      return make("h2", "", block.text);
    case "text":
      return inked(make("p", "", block.text), block.ink);
    case "entry":
      return drawEntry(block, onPress);
    case "figures":
      return drawFigures(block.figures);
    case "buttons":
      return drawButtons(block.buttons, onPress);
    case "field":
      return drawField(block.name, { placeholder: block.name, maxLength: block.longest });
    case "dice":
      return make("div", "dice", ...block.sides.map((sides) => drawField("dice", { placeholder: `d${sides}`, inputMode: "numeric", maxLength: 4 })));
    case "picture":
      return image(block.address, "picture");
    case "code":
      return drawCode(block.rows);
  }
}
