// Random actions in two tabs, after any of which the page must keep its promises.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ADDRESS, button, follow, launch, moves, open, profile, SOLUTION, says, type } from "./browser.js";

const SEEDS = Number(process.env.HANOI_ROUNDS ?? 3);
const ACTIONS = 45;
const LINKS = [
  "disks=2",
  "disks=3",
  "disks=3&pegs=4",
  "rules=cyclic&disks=2",
  "start=BCA",
  "disks=3&step=2",
  "daily",
];
const browser = await launch();
after(() => browser.close());

function chooser(seed) {
  let state = seed * 7919;
  return (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
}

const isLearning = async (page) => (await page.locator(".learn").count()) > 0;
const board = (page) =>
  page
    .locator(".scene > .board .peg")
    .evaluateAll((pegs) => pegs.map((peg) => peg.getAttribute("aria-label").split(";")[0]));

async function shown(page) {
  // A change may wait for the next frame to be drawn.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.locator(".view.play, .lesson, .learn .message .button").first().waitFor();
  const parts = ".counter, .lesson [aria-current], .stack li, .figures div:first-child, nav [aria-current]";
  return [...(await board(page)), ...(await page.locator(parts).allTextContents())];
}

/** The fewest moves of each personal best, by puzzle. */
function storedBests(page) {
  return page.evaluate(() => {
    const bests = {};
    for (const key of Object.keys(localStorage).filter((key) => key.includes(":game:"))) {
      const { start, goal, pegs, rules, best } = JSON.parse(localStorage.getItem(key)).games[0];
      const puzzle = [start, goal, pegs, rules].join();
      if (best) bests[puzzle] = Math.min(best.moves, bests[puzzle] ?? Infinity);
    }
    return bests;
  });
}

async function sharedWithAnotherTab(page) {
  for (const link of ["disks=1", "disks=3"]) await follow(page, link);
  await type(page, SOLUTION.slice(0, 1));
  const other = await open(page.context());
  await moves(other, 1);
  return other;
}

const ANYWHERE = [
  (page, choose) => follow(page, choose(LINKS)),
  async (page, choose) => {
    await follow(page, "disks=2");
    await type(
      page,
      choose([
        ["AB", "AC", "BC"],
        ["AC", "CB", "AC", "BC"],
      ]),
    );
  },
  async (page) => {
    const before = await shown(page);
    await page.reload();
    assert.deepEqual(await shown(page), before, "a reload shows the same");
  },
];
/** Each begins a game, of which the other tab then opens the same copy. */
const IN_TWO_TABS = [
  async (page, choose) => {
    const other = await sharedWithAnotherTab(page);
    const count = choose([2, 4, 6]);
    await type(other, SOLUTION.slice(1, count));
    await other.close();
    await page.reload();
    await moves(page, count);
  },
  async (page, choose) => {
    const other = await sharedWithAnotherTab(page);
    const count = choose([1, 3, 6]);
    await type(page, SOLUTION.slice(1, count));
    await moves(other, count);
    await type(other, ["h"]);
    await page.locator(".figures", { hasText: "Help" }).waitFor();
    await other.close();
    await type(page, SOLUTION.slice(count));
    await says(page, "It had help");
  },
];
const IN_PLAY = [
  (page, choose) => type(page, [choose(["AB", "AC", "BA", "BC", "CA", "CB"])]),
  (page, choose) => type(page, [choose(["ABAC", "ACAB", "BCBA", "CBCA"])]),
  (page, choose) => type(page, [choose(["u", "uu", "r", "x", "h"])]),
  async (page) => {
    await button(page, "Learn").click();
    await shown(page);
    if (await button(page, "Show it").count()) await button(page, "Show it").click();
    await page.locator(".lesson").waitFor();
  },
];
const IN_LEARN = [
  (page, choose) => type(page, [choose(["r", "rrr", "rrrrrrr", "u", "t"])]),
  async (page, choose) => {
    await type(page, ["j"]);
    await page.locator("#jump:focus").blur();
    if (await page.locator(".map").count())
      await page.locator(".map svg").click({ position: { x: choose([60, 120, 180]), y: choose([90, 150]) } });
  },
  async (page) => {
    const before = await board(page);
    await type(page, ["j"]);
    await page.locator("#jump:focus").blur();
    await button(page, "Take over").click();
    assert.deepEqual(await board(page), before, "Take over gives the board shown");
  },
  async (page) => {
    const before = await shown(page);
    await button(page, "More").click();
    const link = await page.getByLabel("A link to").inputValue();
    await button(page, "Close").click();
    const stranger = await browser.newContext();
    const seen = await shown(await open(stranger, link.slice(ADDRESS.length)));
    await stranger.close();
    assert.deepEqual(seen, before, "a link opens what was shown");
  },
];

for (let seed = 1; seed <= SEEDS; seed++) {
  test(`two tabs keep their promises under seed ${seed}`, async (t) => {
    const [context, choose] = [await profile(t, browser), chooser(seed)];
    const tabs = [await open(context), await open(context)];
    const bests = {};
    for (let turn = 0; turn < ACTIONS; turn++) {
      const page = choose(tabs);
      await shown(page);
      const own = (await isLearning(page)) ? IN_LEARN : IN_PLAY;
      await choose([...ANYWHERE, ...IN_TWO_TABS, ...own, ...own])(page, choose);
      const stored = await storedBests(page);
      for (const [puzzle, moves] of Object.entries(bests))
        assert.ok(stored[puzzle] <= moves, `the best on ${puzzle} is lost`);
      Object.assign(bests, stored);
    }
  });
}
