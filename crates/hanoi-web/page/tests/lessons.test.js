import assert from "node:assert/strict";
import { after, test } from "node:test";
import { button, holds, launch, open, profile, says, type } from "./browser.js";

const browser = await launch();
after(() => browser.close());
const counts = (page, text) => page.locator(".counter", { hasText: text }).waitFor();
const corner = (page, name) => page.locator(".map text", { hasText: name }).click();

test("Take over gives the board that the map led to", async (t) => {
  const page = await open(await profile(t, browser), "#disks=3");
  await type(page, ["AB", "AC", "BA", "CB", "s"]);
  await button(page, "Show it").click();
  await corner(page, "C");
  await page.locator(".stack", { hasText: "the puzzle is solved" }).waitFor();
  await corner(page, "A");
  await button(page, "Take over").click();
  await button(page, "Undo").waitFor();
  await holds(page, "A", "3, 2, 1");
});

test("a lesson outlasts a reload and a visit to Print, and names the last move", async (t) => {
  const page = await open(await profile(t, browser), "#disks=4&step=5");
  await counts(page, "Move 5 of 15");
  await page.reload();
  await counts(page, "Move 5 of 15");
  for (const name of ["Print", "Learn"]) await button(page, name).click();
  await counts(page, "Move 5 of 15");
  await says(page, "Last: disk 1 from C to A. Next: disk 2 from C to B.");
});

test("Learn is help from its first step", async (t) => {
  const page = await open(await profile(t, browser));
  for (const name of ["Learn", "Play"]) await button(page, name).click();
  await page.locator(".figures", { hasText: "Your best" }).waitFor();
  for (const name of ["Learn", "Step forward", "Play"]) await button(page, name).click();
  await page.locator(".figures", { hasText: "Help" }).waitFor();
});

test("the lit line and the innermost call stay in view in a small window", async (t) => {
  for (const [width, height] of [
    [375, 553],
    [560, 315],
    [320, 568],
  ]) {
    const page = await open(
      await profile(t, browser, { viewport: { width, height } }),
      "#rules=cyclic&disks=3&step=12",
    );
    await counts(page, "Move 12");
    for (let step = 0; step < 12; step++) {
      await type(page, ["r"]);
      const hidden = await page.locator(".lesson [aria-current]").evaluateAll(
        (lines) =>
          lines.filter((line) => {
            const [own, box] = [line, line.closest(".card")].map((part) => part.getBoundingClientRect());
            return own.top < box.top || own.bottom > Math.min(box.bottom, innerHeight);
          }).length,
      );
      assert.equal(hidden, 0);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  }
});
