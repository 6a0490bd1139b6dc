// One tap does one thing, however long the finger stays down.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { button, centre, launch, moves, open, PHONE, peg, profile, says, type } from "./browser.js";

const browser = await launch();
after(() => browser.close());
const TALL_PHONE = { ...PHONE, viewport: { width: 390, height: 720 } };
/** All but the last move of a win with one wasted, whose review makes the board shrink. */
const NEARLY_WON = ["AB", "BC", "AB", "CB", "AC", "BA", "BC"];

/** Puts a finger down, waits for `meanwhile`, and lifts it. */
async function hold(page, [x, y], meanwhile) {
  const screen = await page.context().newCDPSession(page);
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await meanwhile();
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  // The click follows the release.
  await pause(150);
}

test("the winning tap presses nothing that slides under the finger", async (t) => {
  const context = await profile(t, browser, TALL_PHONE);
  for (const above of [15, 40, 65, 90, 115]) {
    const page = await open(context, "#disks=3");
    await type(page, [...NEARLY_WON, "A"]);
    const { x, y, width, height } = await peg(page, "C").boundingBox();
    await hold(page, [x + width / 2, y + height - above], () => pause(200));
    await says(page, "Solved in 8 moves");
    assert.equal(await page.getByRole("dialog").count(), 0);
    await page.close();
  }
});

test("no kind of control takes a tap that began elsewhere, and each takes its own", async (t) => {
  const page = await open(await profile(t, browser, TALL_PHONE));
  const controls = [
    "<button>Go</button>",
    '<a href="#">Go</a>',
    "<label><input type=checkbox>Go</label>",
    "<input>",
    "<summary>Go</summary>",
  ];
  const cover = (html) => {
    document.body.insertAdjacentHTML("beforeend", html);
    const control = document.body.lastElementChild;
    control.style = "position: fixed; inset: 0; width: 100%; height: 100%; z-index: 99";
    window.isPressed = false;
    for (const kind of ["click", "focus"]) control.addEventListener(kind, () => (window.isPressed = true));
  };
  for (const beginning of [button(page, "Redo"), page.locator(".figures")]) {
    const place = await centre(beginning);
    for (const html of controls) {
      await hold(page, place, () => page.evaluate(cover, html));
      assert.equal(await page.evaluate(() => window.isPressed), false, html);
      await hold(page, [100, 300], () => pause(40));
      assert.equal(await page.evaluate(() => window.isPressed), true, html);
      await page.evaluate(() => document.body.lastElementChild.remove());
    }
  }
});

test("a slow tap on a button presses it once", async (t) => {
  const page = await open(await profile(t, browser, TALL_PHONE));
  await type(page, ["AC", "AB"]);
  await hold(page, await centre(button(page, "Undo")), () => pause(200));
  await moves(page, 1);
});
