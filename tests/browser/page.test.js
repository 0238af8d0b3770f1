// The players' page, in a real browser at the size of a phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, Table, TV, until } from "./table.js";

const LEVEL = "tests/browser/gatehouse.ron";
const MARKUP = "<img src=x>";

async function join(table, name) {
  const phone = await table.visit("join", PHONE);
  await phone.page.getByRole("textbox").fill(name);
  await phone.shot("join");
  await phone.press(/^Play/);
  return phone;
}

/** Moves a phone's hero to a square that is in range, by tapping it twice. */
async function stepAside(phone) {
  const { name } = phone.frame.hero;
  const [x, y] = phone.squareOf(name);
  const square = phone.frame.marks[0].squares.find(([left, top]) => Math.abs(left - x) + Math.abs(top - y) === 1);
  await phone.tapSquare(square);
  assert.deepEqual(phone.squareOf(name), [x, y], "the first tap only previews");
  await phone.shot("off-turn");
  await phone.tapSquare(square);
  await until(() => String(phone.squareOf(name)) === String(square), "the step");
}

/** Kills the server and starts it from its save. Every phone has to come back by itself. */
async function restart(table, phones) {
  const before = phones.map(({ frame }) => [frame.hero.name, frame.hero.hp, frame.tokens]);
  await table.kill();
  await Promise.all(phones.map(({ page }) => page.getByText("Reconnecting").waitFor()));
  phones.forEach((phone) => (phone.frame = {}));
  await table.serve(table.addresses.save);
  await until(() => phones.every(({ frame }) => frame.hero), "the phones to come back");
  assert.deepEqual(phones.map(({ frame }) => [frame.hero.name, frame.hero.hp, frame.tokens]), before);
}

test("four players finish a fight, with a reaction, an off-turn move and a reconnection", async (context) => {
  const table = await Table.open(context, LEVEL, "--seed", "1");
  const phones = [];
  for (const name of ["Ana", "Bo", MARKUP, "Di"]) phones.push(await join(table, name));
  const [tv, host] = [await table.visit("table", TV), await table.visit("host", TV)];
  const done = new Set();
  const isOver = () => tv.frame.tokens.every((token) => token.side === "sky" || token.isDead);

  while (!isOver()) {
    const phone = await until(() => phones.find(({ frame }) => frame.status.isYours) ?? isOver(), "somebody's turn");
    if (phone === true) break;
    const { status, dock } = phone.frame;
    assert.equal(phones.filter(({ frame }) => frame.status.isYours && frame.status.text === status.text).length, 1, "one phone is asked");
    if (status.text === "Your answer is needed") {
      await phone.shot("question");
      const answer = dock.at(-1).buttons.find((button) => button.isLit) ?? dock.at(-1).buttons[0];
      if (/Shield|opportunity/.test(dock[0].text)) done.add("reaction");
      await phone.press(answer.label);
    } else if (status.text.includes("closing in")) {
      await (done.has("off-turn") ? phone.press("Go on") : stepAside(phone));
      done.add("off-turn");
    } else if (done.has("off-turn") && !done.has("restart")) {
      await restart(table, phones);
      done.add("restart");
    } else if (!done.has("off-turn")) {
      // The heroes wait for the orcs, and so keep their movement.
      await phone.press("End turn");
      if (await phone.button("End it").isVisible()) await phone.press("End it");
    } else if (!JSON.stringify(dock).includes("Take the hint")) {
      await phone.press("Hint");
    } else {
      if (!done.has("hint")) await Promise.all([phone.shot("hint"), tv.shot("tv"), host.shot("host")]);
      done.add("hint");
      await phone.press("Take the hint");
    }
  }

  await phones[0].shot("won");
  assert.deepEqual([...done].sort(), ["hint", "off-turn", "reaction", "restart"]);
  assert.ok(tv.frame.tokens.filter((token) => token.isDead).length >= 1);
  await host.button("Seats").click();
  await host.page.getByText(MARKUP).waitFor();
  await host.shot("seats");
  assert.deepEqual(table.faults, []);
});

test("a player reads the sheet, pinches the board, and keeps the seat through a reload", async (context) => {
  const table = await Table.open(context, "mill", "--seed", "1");
  const phone = await join(table, "Ana");
  const { page } = phone;
  const square = () => page.evaluate(async () => (await import("/page/board.js")).camera.square);
  const before = await square();
  const touch = await page.context().newCDPSession(page);
  for (const [type, gap] of [["touchStart", 30], ["touchMove", 60], ["touchEnd"]]) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: gap ? [{ x: 180 - gap, y: 300, id: 0 }, { x: 180 + gap, y: 300, id: 1 }] : [] });
  }
  await until(async () => Math.abs((await square()) - 2 * before) < 1, "the board to double in size");

  await page.reload();
  await page.getByText(phone.frame.hero.name).first().waitFor();
  for (const tab of ["Board", "Actions", "Sheet", "Gear", "More", "Log"]) {
    await page.getByRole("button", { name: tab, exact: true }).tap();
    await phone.shot(tab.toLowerCase());
    assert.equal(await page.evaluate(() => Math.max(...["html", "#panel"].map((it) => document.querySelector(it).scrollWidth))), 360, tab);
  }
  await page.getByRole("button", { name: "Sheet", exact: true }).tap();
  await phone.button(/^Armour/).tap();
  await page.getByText(/chain mail/i).first().waitFor();
  assert.deepEqual(table.faults, []);
});
