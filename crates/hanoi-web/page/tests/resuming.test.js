// Which game a rung, a link, a file or a new tab goes on with.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  button,
  downloaded,
  file,
  follow,
  holds,
  launch,
  moves,
  open,
  profile,
  SOLUTION,
  says,
  stored,
  type,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());
const FOUR = ["AB", "AC", "BC", "AB"];
const chooseFour = (page) =>
  page
    .locator(".side")
    .getByRole("button", { name: /^Four disks/ })
    .click();
const isClean = (page) => page.locator(".figures", { hasText: "Your best" }).waitFor();

test("a rung gives a clean game in place of helped ones that are back at their start", async (t) => {
  const page = await open(await profile(t, browser), "#disks=4");
  for (let round = 0; round < 3; round++) {
    await type(page, ["AB", "h", "x"]);
    await button(page, "Try without help").waitFor();
    await chooseFour(page);
    await isClean(page);
  }
  assert.equal((await stored(page)).length, 3);
});

test("a helped win offers a clean try, which sets a best", async (t) => {
  const page = await open(await profile(t, browser));
  await type(page, ["h", ...SOLUTION]);
  await says(page, "A new game can set one");
  await page.getByRole("button", { name: /^Next: / }).waitFor();
  await button(page, "Try without help").click();
  await type(page, SOLUTION);
  await says(page, "A new personal best");
});

test("a rung resumes the game of it that was played last", async (t) => {
  const page = await open(await profile(t, browser));
  for (const count of [3, 4, 1, 2]) {
    await follow(page, "disks=4");
    await type(page, FOUR.slice(0, count));
    await follow(page, "disks=2");
    await page.reload();
    await chooseFour(page);
    await moves(page, count);
    await follow(page, "disks=2");
  }
  await button(page, "Puzzles").click();
  await page.getByRole("button", { name: /^4 disks.*after 3 moves/ }).click();
  await follow(page, "disks=2");
  await chooseFour(page);
  await moves(page, 3);
});

test("undo after a rung that resumes returns to the game before, and takes back no move", async (t) => {
  const page = await open(await profile(t, browser), "#disks=4");
  await type(page, FOUR);
  const other = await open(page.context(), "#disks=2");
  await type(other, ["AB"]);
  await chooseFour(other);
  await moves(other, 4);
  await type(other, ["u"]);
  await holds(other, "A", "2");
  await type(other, ["r"]);
  await moves(other, 4);
  await type(other, ["u"]);
  await moves(other, 3);
});

test("undo after a link that resumes returns to the game before", async (t) => {
  const page = await open(await profile(t, browser), "#daily");
  // One of these is legal, whatever the day.
  for (const move of ["AB", "BC", "CA", "BA", "CB", "AC"]) {
    await type(page, [move]);
    await page.keyboard.press("Escape");
  }
  await follow(page, "disks=2");
  await type(page, ["AB"]);
  await follow(page, "daily");
  await page.locator(".caption").waitFor();
  await type(page, ["u"]);
  await page.locator(".caption").waitFor({ state: "detached" });
  await holds(page, "A", "2");
});

test("reloading an old win leaves new tabs with the game last played", async (t) => {
  const context = await profile(t, browser);
  const won = await open(context);
  await type(won, SOLUTION);
  await says(won, "Solved");
  await type(await open(context, "#disks=4"), FOUR);
  await won.reload();
  await says(won, "Solved");
  await moves(await open(context), 4);
});

test("importing an earlier export says that the game has gone on", async (t) => {
  const page = await open(await profile(t, browser));
  await type(page, SOLUTION.slice(0, 2));
  await button(page, "More").click();
  const earlier = await downloaded(page, "Export this game");
  await button(page, "Close").click();
  await type(page, SOLUTION.slice(2, 5));
  await button(page, "More").click();
  await page.getByLabel("Import a game").setInputFiles(file("game.json", earlier));
  await says(page, /The file has this game after 2 moves.*after 5 moves/);
  await moves(page, 5);
});

test("a removed game stays removed while another tab shows it, until a move is made there", async (t) => {
  const context = await profile(t, browser);
  const showing = await open(context);
  await type(showing, ["AC"]);
  const removing = await open(context, "#disks=4");
  await button(removing, "Puzzles").click();
  await removing.getByRole("button", { name: /^Remove 3 disks/ }).click();
  await showing.waitForFunction(() => !Object.keys(localStorage).some((key) => key.includes(":game:")));
  await showing.reload();
  await moves(showing, 1);
  assert.deepEqual(await stored(showing), []);
  await moves(await open(context), 0);
  await type(showing, ["AB"]);
  assert.equal((await stored(showing)).length, 1);
});
