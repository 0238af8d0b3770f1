// Runs `rushlight serve` on loopback, and drives its page in Chromium as a player's thumb would.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

const BINARY = process.env.RUSHLIGHT ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug/rushlight");
const SHOTS = process.env.RUSHLIGHT_SHOTS ?? "target/screenshots";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
export const TV = { viewport: { width: 1280, height: 720 } };

/** Waits until `look` returns something, and returns that. */
export async function until(look, what) {
  for (let tries = 0; tries < 2400; tries++) {
    const seen = await look();
    if (seen) return seen;
    await sleep(25);
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** One open page, with the last frame that it was sent. */
class Screen {
  frame = {};

  constructor(page, faults) {
    this.page = page;
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => new URL(request.url()).hostname === "127.0.0.1" || faults.push(`loaded ${request.url()}`));
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => Object.assign(this.frame, JSON.parse(payload))));
  }

  button(name) {
    return this.page.getByRole("button", { name, disabled: false }).first();
  }

  /** Does something until the server has answered it with a new view. */
  async answered(action, what) {
    const { view } = this.frame;
    await action();
    await until(() => this.frame.view !== view, what);
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async press(name) {
    await this.button(name).waitFor();
    await this.answered(() => this.button(name).click(), `the answer to ${name}`);
  }

  async tapSquare([x, y]) {
    const [left, top] = await this.page.evaluate(async (point) => {
      const { camera, bringIntoView } = await import("/page/board.js");
      bringIntoView(point, 1.5);
      const box = document.getElementById("board").getBoundingClientRect();
      return [box.left + (point[0] - camera.left) * camera.square, box.top + (point[1] - camera.top) * camera.square];
    }, [x + 0.5, y + 0.5]);
    await this.answered(() => this.page.touchscreen.tap(left, top), `the answer to a tap on ${x}, ${y}`);
  }

  squareOf(name) {
    return this.frame.tokens.find((token) => token.name === name).at.map(Math.floor);
  }

  async shot(name) {
    mkdirSync(SHOTS, { recursive: true });
    await sleep(300);
    await this.page.screenshot({ path: join(SHOTS, `page-${name}.png`) });
  }
}

/** A browser and a server, which both end with the test. */
export class Table {
  home = mkdtempSync(join(tmpdir(), "rushlight-"));

  /** The pages' script errors, and their requests to anywhere but the server. */
  faults = [];

  static async open(test, ...args) {
    const table = new Table();
    test.after(async () => {
      await table.browser?.close();
      await table.kill();
      rmSync(table.home, { recursive: true });
    });
    await table.serve(...args);
    table.browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
    return table;
  }

  async serve(...args) {
    this.server = spawn(BINARY, ["serve", ...args, "--json"], { env: { ...process.env, RUSHLIGHT_HOME: this.home }, stdio: ["ignore", "pipe", "inherit"] });
    this.ended = once(this.server, "exit");
    const { value } = await createInterface(this.server.stdout)[Symbol.asyncIterator]().next();
    this.addresses = JSON.parse(value);
  }

  async kill() {
    this.server.kill("SIGKILL");
    await this.ended;
  }

  async visit(address, device) {
    const context = await this.browser.newContext(device);
    const screen = new Screen(await context.newPage(), this.faults);
    await screen.page.goto(this.addresses[address]);
    await until(() => screen.frame.view !== undefined, "the first frame");
    return screen;
  }
}
