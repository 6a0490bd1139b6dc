// One game in every tab, and nothing lost to a slip of the finger.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  button,
  centre,
  downloaded,
  file,
  follow,
  holds,
  launch,
  moves,
  open,
  PHONE,
  profile,
  SOLUTION,
  says,
  stored,
  type,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());
const doubleTap = async (page, [x, y]) => {
  await page.touchscreen.tap(x, y);
  await page.touchscreen.tap(x, y);
};

/** A tab that hears nothing of the others, as when it is asleep. */
async function deafTab(context) {
  const page = await context.newPage();
  await page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await page.goto(context.pages()[0].url());
  await page.locator("nav").waitFor();
  return page;
}

test("a tab follows another's moves and undos, and they stay one game", async (t) => {
  const context = await profile(t, browser);
  const first = await open(context);
  await type(first, ["AC"]);
  const second = await open(context);
  await type(second, ["AB", "CB"]);
  await moves(first, 3);
  await type(first, ["uu", "CB"]);
  await holds(second, "B", "1");
  assert.deepEqual(
    (await stored(second)).map(({ actions }) => actions),
    [["AC CB"]],
  );
});

test("a tab that heard nothing takes up the game on a reload, and never rolls it back", async (t) => {
  const context = await profile(t, browser);
  const first = await open(context);
  await type(first, ["AC"]);
  const asleep = await deafTab(context);
  await type(first, SOLUTION.slice(1, 5));
  await asleep.waitForFunction(() => Object.values(localStorage).some((text) => text.includes("BA")));
  await first.close();
  await asleep.reload();
  await moves(asleep, 5);
  assert.equal((await stored(asleep)).length, 1);
});

test("two tabs that move at once keep both lines, and each lists the other's", async (t) => {
  const context = await profile(t, browser);
  const first = await open(context);
  await type(first, ["AC"]);
  const second = await deafTab(context);
  await type(first, ["AB", "CB"]);
  await second.waitForFunction(() => Object.values(localStorage).some((text) => text.includes("AB CB")));
  await type(second, ["CB"]);
  for (const [page, own, others] of [
    [second, 2, 3],
    [first, 3, 2],
  ]) {
    await page.reload();
    await moves(page, own);
    await button(page, "Puzzles").click();
    await page.getByRole("button", { name: new RegExp(`^3 disks.*after ${others} moves`) }).waitFor();
  }
});

test("a win is no best if another tab took a hint just before it", async (t) => {
  const context = await profile(t, browser);
  const first = await open(context);
  await type(first, SOLUTION.slice(0, 6));
  const second = await deafTab(context);
  await type(first, ["h"]);
  await second.waitForFunction(() =>
    Object.values(localStorage).some((text) => text.includes('"helped":true')),
  );
  await type(second, SOLUTION.slice(6));
  await says(second, "It had help");
  await button(second, "Puzzles").click();
  await second.getByText("Solve a puzzle without help to set one.").waitFor();
  assert.deepEqual(
    (await stored(second)).map(({ best }) => best),
    [null],
  );
});

test("a double tap removes one game, which can be brought back", async (t) => {
  const page = await open(await profile(t, browser, PHONE));
  for (const disks of [4, 5, 6, 7]) {
    await type(page, ["AB"]);
    await follow(page, `disks=${disks}`);
  }
  await button(page, "Puzzles").click();
  const cross = page.getByRole("button", { name: /^Remove \d disks/ }).first();
  await cross.scrollIntoViewIfNeeded();
  await doubleTap(page, await centre(cross));
  await page.getByText("Bring back").waitFor();
  assert.equal((await stored(page)).length, 3);
  await page.getByRole("button", { name: /Bring back/ }).press("Enter");
  await page
    .getByRole("button", { name: /^Remove \d disks/ })
    .nth(3)
    .waitFor();
  assert.equal((await stored(page)).length, 4);
});

test("a double tap on a rung that lies over Hint begins a clean game", async (t) => {
  const page = await open(await profile(t, browser, PHONE));
  const hint = await centre(button(page, "Hint"));
  await button(page, "Puzzles").click();
  await doubleTap(page, hint);
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await page.locator(".figures", { hasText: "Your best" }).waitFor();
  await page.touchscreen.tap(...hint);
  await page.locator(".figures", { hasText: "Help" }).waitFor();
});

test("a backup has the wins that storage refused, and says what it restores in every view", async (t) => {
  const context = await profile(t, browser);
  await context.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  const page = await open(context);
  await type(page, [...SOLUTION, "l"]);
  await page.evaluate(() => location.assign("#disks=1"));
  await holds(page, "A", "1");
  await type(page, ["AC"]);
  await button(page, "More").click();
  const backup = JSON.parse(await downloaded(page, "Back up all games"));
  assert.deepEqual(backup.games.map(({ games }) => games[0].best.moves).sort(), [1, 7]);
  backup.games.push({});
  for (const view of ["check", "learn"]) {
    const other = await open(await profile(t, browser), `#view=${view}`);
    await button(other, "More").click();
    await other.getByLabel("Import a game").setInputFiles(file("all.json", JSON.stringify(backup)));
    await other.getByText("backup: 3. New or further on than here: 2. Damaged, and skipped: 1.").waitFor();
  }
});

test("after the daily puzzle, New with other disks is a tower, and a begun rung resumes", async (t) => {
  const page = await open(await profile(t, browser), "#daily");
  await page.locator(".figures", { hasText: /Fewest\d/ }).waitFor();
  await button(page, "New").click();
  await page.getByLabel("Disks", { exact: true }).fill("4");
  await button(page, "Begin").click();
  await holds(page, "A", "4, 3, 2, 1");
  await type(page, ["AB", "AC"]);
  await follow(page, "disks=2");
  await page
    .locator(".side")
    .getByRole("button", { name: /^Four disks/ })
    .click();
  await moves(page, 2);
  assert.equal((await stored(page)).length, 1);
});

test("the clock runs from the first move to the next puzzle, and undo and redo are no help", async (t) => {
  const context = await profile(t, browser);
  await context.clock.install();
  const page = await open(context);
  await page.clock.fastForward("05:00");
  await type(page, ["AC"]);
  await page.clock.fastForward("01:00");
  await follow(page, "disks=1");
  const [{ milliseconds }] = await stored(page);
  assert.equal(Math.floor(milliseconds / 60_000), 1);
  await type(page, ["AC", "u", "r"]);
  await says(page, "Your best is still");
});
