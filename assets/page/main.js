// The players' page. It draws the frames that the server sends, and says what was pressed. It holds no rule of the game.

import { drawBlock, drawButton } from "./blocks.js";
import * as board from "./board.js";
import { connect, send } from "./connection.js";
import { colour, image, inked, list, make, part } from "./dom.js";
import { listen } from "./gestures.js";
import { showOverlay } from "./overlay.js";
import { healthInk, pictures } from "./paint.js";

/** @import { Block, Button, Frame, HeroBar, Panel } from "./protocol" */

const BOARD = "Board";
const LOG = "Log";

/** A question that has only just appeared may be under a finger that was meant for something else. */
const SETTLING_MS = 350;

/** Matches where the board is beside the tabs, as in the style sheet. */
const wide = matchMedia("(min-width: 860px), (min-width: 600px) and (max-height: 480px)");

/** @type {Frame | undefined} */
let frame;
let tab = BOARD;


/**
 * @param {Button} button
 * @param {string} text
 */
function press(button, text) {
  if (!frame) return;
  send({ type: "press", view: frame.view, button: button.press, text });
  if (button.field) document.querySelectorAll("input").forEach((box) => (box.value = ""));
  if (button.showsBoard && !wide.matches) openTab(BOARD);
}

/** @param {string} title */
function openTab(title) {
  tab = title;
  if (frame) showTabs(frame);
  part("panel").scrollTop = title === LOG ? part("panel").scrollHeight : 0;
}

/**
 * @param {Element} parent
 * @param {(Block | string)[]} blocks A string is a title.
 */
function showBlocks(parent, blocks) {
  list(parent, blocks, (block) => (typeof block === "string" ? make("h1", "", block) : drawBlock(block, press)));
}

/**
 * @param {Frame} shown
 * @returns {Panel}
 */
function logPanel({ log }) {
  return { title: LOG, blocks: log.map(({ text, working, ink }) => ({ type: "text", text: working ? `${text}\n[${working}]` : text, ink })) };
}

/** @param {Frame} shown */
function showTabs(shown) {
  const panels = shown.tabs.length ? [...shown.tabs, logPanel(shown)] : [];
  const titles = [...(shown.ground && !wide.matches ? [BOARD] : []), ...panels.map((panel) => panel.title)];
  const current = titles.includes(tab) ? tab : titles[0];
  const panel = panels.find(({ title }) => title === current);
  const page = part("panel");
  const isAtTheEnd = page.scrollTop + page.clientHeight >= page.scrollHeight - 20;
  list(part("tabs"), panels.length ? titles.map((title) => ({ title, isLit: title === current })) : [], ({ title, isLit }) =>
    Object.assign(make("button", isLit ? "lit" : "", title), { onclick: () => openTab(title) }),
  );
  page.hidden = !panel;
  showBlocks(page, panel?.blocks ?? []);
  if (current === LOG && isAtTheEnd) page.scrollTop = page.scrollHeight;
}

/** @param {HeroBar} hero */
function heroBar({ name, face, hp: [hp, most], left }) {
  const meter = make("span", "meter", `${hp} / ${most}`);
  meter.style.background = `linear-gradient(90deg, ${colour(healthInk(hp / most))}88 ${(100 * hp) / most}%, #000 0)`;
  return [image(face), make("b", "", name), meter, make("div", "left", ...left.map(([text, isLeft]) => make(isLeft ? "span" : "s", "", text)))];
}

/** @param {Frame} shown */
function showControls({ quick, main, canInterrupt, dock, dialog }) {
  list(part("quick"), quick, (button) => drawButton(button, press));
  list(part("main"), main ? [main] : canInterrupt ? [null] : [], (button) =>
    button ? drawButton(button, press) : Object.assign(make("button", "", "Interrupt"), { onclick: () => send({ type: "interrupt" }) }),
  );
  part("bar").hidden = !quick.length && !main && !canInterrupt;
  showBlocks(part("dock"), dock);
  showBlocks(part("dialog"), dialog ? [dialog.title, ...dialog.blocks] : []);
}

/** @param {Frame} shown */
function ownToken({ tokens, hero }) {
  return tokens.find((token) => token.name === hero?.name);
}

/**
 * Keeps whoever has moved or has the turn in view, and the page's own hero as its turn comes.
 * @param {Frame | undefined} before
 * @param {Frame} now
 */
function follow(before, now) {
  const own = ownToken(now);
  const was = before && ownToken(before);
  const [actor, lastActor] = [now, before].map((shown) => shown?.tokens.find((token) => token.isCurrent));
  const isWanted = now.status?.isYours && now.status.text !== before?.status?.text;
  if (own && (!was || isWanted)) board.bringIntoView(own.at);
  else if (own && String(own.at) !== String(was?.at)) board.bringIntoView(own.at, 2.5);
  else if (actor && String(actor.at) !== String(lastActor?.at)) board.bringIntoView(actor.at, 1.5);
}

/**
 * @param {Frame} next
 * @param {Partial<Frame>} changed
 */
function show(next, changed) {
  const before = frame;
  const isYours = next.status?.isYours ?? false;
  frame = next;
  if (isYours && changed.status) {
    part("quick").scrollLeft = 0;
    document.body.classList.add("settling");
    setTimeout(() => document.body.classList.remove("settling"), SETTLING_MS);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
    if (next.hero && next.tokens.some((token) => token.isCurrent) && !wide.matches) tab = BOARD;
  }
  if (next.ground && before && !before.ground) tab = BOARD;
  if (next.table && !before?.table) tellSize();
  document.title = isYours ? `● ${next.status?.text}` : next.title || "Rushlight";
  document.body.classList.toggle("yours", isYours);
  document.body.classList.toggle("no-board", !next.ground);
  part("stage").hidden = !next.ground && !next.table;
  part("status").textContent = next.status?.text ?? "";
  if ("hero" in changed) part("hero").replaceChildren(...(next.hero ? heroBar(next.hero) : []));
  showTabs(next);
  showControls(next);
  showOverlay(next);
  if (next.dialog?.title.split(":")[0] !== before?.dialog?.title.split(":")[0]) part("dialog").scrollTop = 0;
  board.show(next);
  if (!next.table) follow(before, next);
  // A hint's target may be anywhere.
  const target = next.secondTap ? undefined : changed.marks?.findLast((mark) => mark.type === "ring");
  if (target && !next.table) board.bringIntoView(target.at, 2);
  // The card under the board may have covered the square that is to be tapped again.
  if (changed.secondTap) board.bringIntoView([changed.secondTap.from[0] + 0.5, changed.secondTap.to[1] - 0.5], 0.6);
}

/** A TV is framed by the server, which has to know its size. */
function tellSize() {
  const whole = (/** @type {number} */ pixels) => Math.min(65535, Math.round(pixels));
  if (frame?.table) send({ type: "size", page: [whole(innerWidth), whole(innerHeight)], screen: [whole(screen.width), whole(screen.height)] });
}

/**
 * @param {number} left
 * @param {number} top
 */
function tap(left, top) {
  const [x, y] = board.pointAt(left, top);
  const again = frame?.secondTap;
  const isAgain = again && x >= again.from[0] && x < again.to[0] && y >= again.from[1] && y < again.to[1];
  if (frame && isAgain) send({ type: "press", view: frame.view, button: again.press, text: "" });
  else send({ type: "point", x, y });
}

/** Asks for the code, on the page that an address without one leads to. */
function askForTheCode() {
  const box = Object.assign(make("input"), { placeholder: "The code", autocapitalize: "none", autofocus: true });
  const go = () => location.assign(`/${encodeURIComponent(box.value.replace(/\W/g, ""))}`);
  box.onkeydown = (event) => event.key !== "Enter" || go();
  const advice = inked(make("p", "", "The code is the end of the address that the host shows."), "faded");
  part("dialog").append(make("h1", "", "Rushlight"), advice, box, make("div", "buttons", Object.assign(make("button", "lit", "Join"), { onclick: go })));
  part("offline").hidden = true;
}

function start() {
  let resizing = 0;
  const unlessTable = (/** @type {() => void} */ action) => frame?.table || action();
  listen(part("board"), {
    tap: (x, y) => unlessTable(() => tap(x, y)),
    pan: (dx, dy) => unlessTable(() => board.pan(dx, dy)),
    zoom: (factor, x, y) => unlessTable(() => board.zoom(factor, x, y)),
  });
  part("centre").onclick = () => {
    const own = frame && ownToken(frame);
    if (own) board.bringIntoView(own.at);
  };
  wide.onchange = () => openTab(tab);
  addEventListener("resize", () => {
    clearTimeout(resizing);
    resizing = setTimeout(tellSize, 200);
  });
  connect(show, (isOpen) => {
    part("offline").hidden = isOpen;
    part("offline").textContent = "Reconnecting…";
    // A server that has started again may use a picture's address for another.
    if (!isOpen) return;
    pictures.kept.clear();
    for (const picture of document.images) if (!picture.naturalWidth) picture.setAttribute("src", picture.src);
    tellSize();
  });
}

if (location.pathname === "/") askForTheCode();
else start();
