// The socket to the game. Phones sleep and drop it, so it opens again by itself and asks for the same seat.

/** @import { Frame, Request } from "./protocol" */

/** The server sends something every 8 seconds, so a socket that is silent for this long is dead. */
const SILENCE_MS = 20000;
const LONGEST_RETRY_MS = 2000;

/** The name under which this game's seat is remembered. */
const TOKEN = `seat ${location.pathname.toLowerCase()}`;

/** @type {WebSocket | undefined} */
let socket;

/**
 * Sends a request. One that cannot go now is dropped, since it would be stale by the time that it could.
 * @param {Request} request
 */
export function send(request) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

/**
 * Remembers a seat's token for this tab and, in case the tab is closed, for the browser.
 * @param {string | null} token
 */
function remember(token) {
  for (const storage of token ? [sessionStorage, localStorage] : []) storage.setItem(TOKEN, token ?? "");
}

/**
 * Keeps a socket open for as long as the page is.
 * @param {(frame: Frame, changed: Partial<Frame>) => void} onFrame
 * @param {(isOpen: boolean) => void} onLink
 */
export function connect(onFrame, onLink) {
  let timer = 0;
  let failures = 0;

  const open = () => {
    /** @type {Partial<Frame>} */
    let frame = {};
    const own = new WebSocket(`ws://${location.host}${location.pathname}/socket`);
    socket?.close();
    socket = own;
    /** @param {number} ms */
    const reopenIn = (ms) => {
      clearTimeout(timer);
      timer = setTimeout(open, ms);
    };
    reopenIn(SILENCE_MS / 4);
    own.onopen = () => {
      const ownToken = sessionStorage.getItem(TOKEN);
      send({ type: "hello", token: ownToken ?? localStorage.getItem(TOKEN), isOwn: ownToken !== null });
      onLink(true);
    };
    own.onmessage = (/** @type {MessageEvent<string>} */ message) => {
      if (socket !== own) return;
      failures = 0;
      reopenIn(SILENCE_MS);
      const changed = /** @type {Partial<Frame>} */ (JSON.parse(message.data));
      if (changed.view === undefined) return;
      frame = { ...frame, ...changed };
      remember(changed.token ?? null);
      // The first message on a socket has every field.
      onFrame(/** @type {Frame} */ (frame), changed);
    };
    own.onclose = () => {
      if (socket !== own) return;
      onLink(false);
      reopenIn(Math.min(LONGEST_RETRY_MS, 200 * 2 ** failures++));
    };
  };

  // A socket that has slept may look open and be dead.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  addEventListener("online", open);
  open();
}
