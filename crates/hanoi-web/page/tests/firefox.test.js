// The main paths in Firefox. Playwright drives only its own build of it, so these use Puppeteer.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import { ADDRESS, installed, SOLUTION } from "./browser.js";

const browser = await launch({ browser: "firefox", executablePath: installed(["firefox-esr", "firefox"]) });
after(() => browser.close());

const shows = (page, selector, text) =>
  page.waitForFunction(
    (selector, text) =>
      [...document.querySelectorAll(selector)].some((part) =>
        `${part.ariaLabel} ${part.textContent}`.includes(text),
      ),
    { polling: 50 },
    selector,
    text,
  );

async function open(t, link = "") {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(ADDRESS + link);
  await shows(page, "nav", "Play");
  return page;
}

test("in Firefox, a game by clicks and keys outlasts a reload and sets a best", async (t) => {
  const page = await open(t);
  for (const name of "AC") await page.click(`[aria-label^="Peg ${name}"]`);
  await page.reload();
  await shows(page, ".peg", "Peg C: disk 1");
  await page.keyboard.type(SOLUTION.slice(1).join("").toLowerCase());
  await shows(page, ".message", "A new personal best");
});

test("in Firefox, a lesson is searched for, outlasts a reload and is taken over", async (t) => {
  const page = await open(t, "#pegs=4&start=ABCDDCBA&step=3");
  await shows(page, ".counter", "Move 3 of");
  await page.reload();
  await shows(page, ".counter", "Move 3 of");
  await page.keyboard.press("Enter");
  await shows(page, ".figures div", "Moves3");
});

test("in Firefox, Check marks an answer and Print makes a sheet", async (t) => {
  const page = await open(t, "#view=check");
  await page.type("textarea", "AC AC");
  await shows(page, "mark.fault", "AC");
  await page.click("nav button:last-child");
  await shows(page, ".key", "Answer key");
  assert.equal((await page.$$(".key li")).length, 6);
});
