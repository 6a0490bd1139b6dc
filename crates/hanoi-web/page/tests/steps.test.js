// What is done while a view or a dialog is still being drawn.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { button, hanoi, holds, launch, open, profile, settled, type } from "./browser.js";

const browser = await launch();
after(() => browser.close());

/** Holds back the timers that have no delay, which draw the steps. */
function holdSteps(page) {
  return page.evaluate(() => {
    const real = setTimeout;
    window.setTimeout = (task, delay) => real(task, delay ?? 60_000);
  });
}

/** A step lays out the body, and then sets a timer for the next. That timer is kept for `stepOnce()`. */
function holdLaterSteps(page) {
  return page.evaluate(() => {
    const [real, held] = [setTimeout, []];
    document.body.getBoundingClientRect = () => {
      window.setTimeout = (task) => {
        window.setTimeout = real;
        held.push(task);
      };
    };
    window.stepOnce = () => {
      for (const task of held.splice(0)) task();
    };
  });
}

async function press(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("keys typed ahead of a dialog reach its form", async (t) => {
  const page = await open(await profile(t, browser));
  await holdSteps(page);
  await press(page, ["n", "Tab", "5", "Enter"]);
  await holds(page, "A", "5, 4, 3, 2, 1");
});

test("a key does not press a button behind a dialog that is still to be drawn", async (t) => {
  const page = await open(await profile(t, browser));
  await type(page, ["AC"]);
  await button(page, "Restart").focus();
  await holdSteps(page);
  await press(page, ["n", "Enter", "Escape", "a", "b"]);
  await holds(page, "B", "2");
});

test("J finds the field for a jump that is still to be drawn", async (t) => {
  const page = await open(await profile(t, browser), "#disks=5");
  await holdLaterSteps(page);
  await page.keyboard.press("s");
  await page.locator(".transport").waitFor();
  await press(page, ["j", "1", "2", "Enter"]);
  await page.locator(".counter", { hasText: "Move 12 of 31" }).waitFor();
});

for (const [way, print] of Object.entries({
  "the browser's menu": (page) => page.pdf(),
  "its button": (page) => page.locator(".form .primary").click(),
})) {
  test(`a worksheet that is still coming is printed whole by ${way}`, async (t) => {
    const page = await open(await profile(t, browser), "#view=print");
    await page.locator(".key li").nth(5).waitFor();
    await holdLaterSteps(page);
    await page.getByLabel("Seed").fill("2");
    await page.locator(".key", { hasText: "Seed 2" }).waitFor();
    assert.equal(await page.locator(".key li").count(), 0);
    await page.evaluate(() => {
      window.print = () => {
        window.printed = [".picture svg", ".key li"].map((part) => document.querySelectorAll(part).length);
      };
      addEventListener("beforeprint", (event) => event.isTrusted && print());
    });
    await print(page);
    assert.deepEqual(await (await page.waitForFunction(() => window.printed)).jsonValue(), [6, 6]);
  });
}

test("a long text opens at its fault, and stays where the reader scrolls while it grows", async (t) => {
  const context = await profile(t, browser, { viewport: { width: 915, height: 412 } });
  const page = await open(context, "#disks=9&view=check");
  const lines = hanoi(["solve", "--disks", "9"]).split("\n");
  await page.locator(".tick").waitFor();
  await holdLaterSteps(page);
  await page.locator("textarea").fill(lines.toSpliced(300, 0, lines[299]).join("\n"));
  await page.waitForFunction(() => stepOnce() ?? document.querySelector(".listing mark"));
  const place = () =>
    page.locator(".listing").evaluate((listing) => {
      const [box, line] = [listing, listing.querySelector("mark")].map((one) => one.getBoundingClientRect());
      return { above: line.top - box.top, below: box.bottom - line.bottom };
    });
  const first = await place();
  assert.ok(first.above >= 0 && first.below >= 0, JSON.stringify(first));
  await page.locator(".listing").evaluate((listing) => listing.scrollBy(0, -100));
  await page.waitForFunction(() => stepOnce() ?? document.querySelector(".listing .quiet"));
  assert.ok(Math.abs((await place()).above - first.above - 100) < 5);
});

test("Learn keeps no room for a lesson when there is nothing to solve", async (t) => {
  const page = await open(await profile(t, browser), "#disks=3&pegs=4&start=D&view=learn");
  await page.locator(".learn").waitFor();
  await page.locator(".with-lesson").waitFor({ state: "detached" });
});

test("the focus follows from one dialog to the next", async (t) => {
  const page = await open(await profile(t, browser));
  await button(page, "More").click();
  await button(page, "How to play").press("Enter");
  await page.getByRole("dialog", { name: "How to play" }).waitFor();
  await settled(page);
  assert.equal(await page.evaluate(() => document.activeElement.title), "Close");
});
