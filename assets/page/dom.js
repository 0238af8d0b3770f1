// Making and updating elements. Text goes in only as text, and never as markup.

/** @import { Ink } from "./protocol" */

/**
 * Makes an element with a class and some children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Returns one of the page's fixed parts.
 * @param {string} id
 */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * Returns a picture's whole address. One that only this game has is under the page's code.
 * @param {string} address
 */
export function located(address) {
  return address.startsWith("/") ? address : `${location.pathname}/${address}`;
}

/**
 * @param {string} address
 * @param {string} className
 */
export function image(address, className = "") {
  return Object.assign(make("img", className), { src: located(address), alt: "" });
}

/** @type {Map<string, string>} */
const colours = new Map();

/**
 * Returns the CSS colour of an ink.
 * @param {Ink} ink
 */
export function colour(ink) {
  if (typeof ink !== "string") return `rgb(${ink.rgb.join(",")})`;
  const known = colours.get(ink) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${ink}`);
  colours.set(ink, known);
  return known;
}

/**
 * @template {HTMLElement} Element
 * @param {Element} element
 * @param {Ink} ink
 */
export function inked(element, ink) {
  element.style.color = colour(ink);
  return element;
}

/**
 * The JSON of the item that each listed element was made from.
 * @type {WeakMap<Element, string>}
 */
const madeFrom = new WeakMap();

/**
 * Makes an element's children match some items. A child whose item is unchanged is left alone, so it keeps its focus and its text.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item) => Element} render
 */
export function list(parent, items, render) {
  items.forEach((item, index) => {
    const old = parent.children[index];
    const json = JSON.stringify(item);
    if (old && madeFrom.get(old) === json) return;
    const fresh = render(item);
    madeFrom.set(fresh, json);
    if (old) old.replaceWith(fresh);
    else parent.append(fresh);
  });
  Array.from(parent.children)
    .slice(items.length)
    .forEach((spare) => spare.remove());
}

let toastTimer = 0;

/**
 * Shows a few words for a moment.
 * @param {string} text
 */
export function toast(text) {
  part("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => part("toast").replaceChildren(), 2500);
}
