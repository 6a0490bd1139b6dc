// The main paths, in Firefox.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { button, holds, launchFirefox, open, peg, profile, SOLUTION, says, type } from "./browser.js";

const browser = await launchFirefox();
after(() => browser.close());

test("in Firefox, a game by clicks and keys outlasts a reload and sets a best", async (t) => {
  const page = await open(await profile(t, browser));
  for (const name of "AC") await peg(page, name).click();
  await page.reload();
  await holds(page, "C", "1");
  await type(page, SOLUTION.slice(1));
  await says(page, "A new personal best");
});

test("in Firefox, a lesson is searched for, outlasts a reload and is taken over", async (t) => {
  const page = await open(await profile(t, browser), "#pegs=4&start=ABCDDCBA&step=3");
  await page.locator(".counter", { hasText: "Move 3 of" }).waitFor();
  await page.reload();
  await button(page, "Take over").click();
  await page.locator(".figures div", { hasText: /^Moves3$/ }).waitFor();
});

test("in Firefox, Check marks an answer and Print makes a sheet", async (t) => {
  const page = await open(await profile(t, browser), "#view=check");
  await page.locator("textarea").fill("A -> C\nA -> C");
  assert.equal(await page.locator("mark.fault").textContent(), "A -> C");
  await button(page, "Print").click();
  await page.locator(".key li").nth(5).waitFor();
});
