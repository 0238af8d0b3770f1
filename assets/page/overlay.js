// What is written over the board: the turn order, the latest news and, on a TV, the last roll and the ruler.

import { image, inked, list, make, part } from "./dom.js";

/** @import { Frame } from "./protocol" */

/** The most characters of a line that is shown over the board. The log has the rest. */
const LONGEST_NEWS = 110;

/** @param {Frame} frame */
export function showOverlay({ order, log, roll, table, dock }) {
  list(part("order"), order, (slot) => {
    const figure = make("figure", slot.isCurrent ? "current" : slot.hasActed ? "acted" : "", image(slot.face), make("figcaption", "", slot.name));
    return inked(figure, slot.side);
  });
  const news = dock.length > 1 ? [] : log.filter((line) => line.ink !== "faded").slice(-2);
  list(part("ticker"), news, ({ text, ink }) => inked(make("p", "", text.length > LONGEST_NEWS ? `${text.slice(0, LONGEST_NEWS)}… (see Log)` : text), ink));
  part("roll").replaceChildren(...(roll ? [make("b", "", String(roll.total)), make("span", "", roll.title), inked(make("span", "", roll.result), roll.ink)] : []));
  const inches = table?.inch ? Array.from({ length: 100 }, (_, inch) => [inch, table.inch]) : [];
  list(part("ruler"), inches, ([inch, pixels]) => {
    const mark = make("span", "", `${inch} in`);
    mark.style.width = `${pixels}px`;
    return mark;
  });
  document.body.classList.toggle("table", table !== null);
  document.body.classList.toggle("black", table?.isBlack ?? false);
  document.body.classList.toggle("sideways", (table?.turns ?? 0) % 2 === 1);
  document.body.style.setProperty("--turn", `${90 * (table?.turns ?? 0)}deg`);
}
