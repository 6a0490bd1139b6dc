import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  ADDRESS,
  button,
  downloaded,
  hanoi,
  holds,
  launch,
  open,
  profile,
  SOLUTION,
  says,
  scratch,
  type,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());

test("a link is used once, and a reload resumes", async (t) => {
  const page = await open(await profile(t, browser), "#disks=5&pegs=4&rules=cyclic&start=ABCAB&goal=D");
  await holds(page, "B", "4, 1");
  await type(page, ["BC"]);
  await page.reload();
  await holds(page, "C", "3, 1");
  await type(page, ["u"]);
  await holds(page, "B", "4, 1");
});

test("a bad link says what is wrong, as text, and leaves the game alone", async (t) => {
  const page = await open(await profile(t, browser));
  await type(page, ["AB"]);
  const links = {
    "disks=500": "100",
    "disk=4": '"disk"',
    "start=ABZ": "Z",
    "<b>x</b>=1": "<b>x</b>",
    "step=-1": "whole number",
    "daily&disks=4": "both daily and disks",
  };
  for (const [link, cause] of Object.entries(links)) {
    await page.goto(`${ADDRESS}#${link}`);
    await says(page, new RegExp(`This link cannot be used.*${cause}`));
    await holds(page, "B", "1");
  }
});

test("two tabs keep both lines of play", async (t) => {
  const context = await profile(t, browser);
  const first = await open(context);
  await type(first, ["AC"]);
  const second = await open(context);
  await type(second, ["CB"]);
  await first.waitForFunction(() => Object.values(localStorage).some((text) => text.includes("CB")));
  await type(first, ["AB"]);
  await Promise.all([first.reload(), second.reload()]);
  await holds(first, "B", "2");
  await holds(second, "B", "1");
});

test("with storage blocked, the page warns and plays on", async (t) => {
  const context = await profile(t, browser);
  await context.addInitScript(() => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  const page = await open(context);
  await type(page, SOLUTION);
  await says(page, "Solved");
  assert.match(await page.getByRole("alert").textContent(), /not being saved/);
});

test("storage of version 1 opens, and every key has our prefix", async (t) => {
  const context = await profile(t, browser);
  const stored = JSON.parse(readFileSync(new URL("storage-1.json", import.meta.url), "utf8"));
  await context.addInitScript(
    (stored) => location.protocol === "file:" && Object.assign(localStorage, stored),
    stored,
  );
  const page = await open(context);
  await holds(page, "B", "1");
  await button(page, "Puzzles").click();
  await page.getByRole("dialog").getByText("solved in the fewest moves").waitFor();
  const keys = await page.evaluate(() => Object.keys(localStorage));
  assert.deepEqual(keys.sort(), Object.keys(stored).sort());
});

test("a game goes to the binary and back", async (t) => {
  const page = await open(await profile(t, browser));
  await type(page, SOLUTION.slice(0, 3));
  await button(page, "More").click();
  writeFileSync(join(scratch, "out.json"), await downloaded(page, "Export this game"));
  assert.equal(JSON.parse(hanoi(["verify", "--json", "out.json"])).remaining, 4);
  hanoi([], "load out.json\nAC\nsave back.json\nquit\n");
  await page.getByLabel("Import a game").setInputFiles(join(scratch, "back.json"));
  await holds(page, "C", "3");
  await type(page, SOLUTION.slice(4));
  await says(page, "Solved in 7 moves");
});

test("a damaged game is refused, and the one in play stays", async (t) => {
  const page = await open(await profile(t, browser));
  await type(page, ["AB"]);
  await button(page, "More").click();
  await page
    .getByLabel("Import a game")
    .setInputFiles({ name: "a.json", mimeType: "text/plain", buffer: Buffer.from("{") });
  await says(page, "cannot be opened");
  await holds(page, "B", "1");
});

test("it plays in a sandboxed frame", async (t) => {
  const host = join(scratch, "host.html");
  writeFileSync(
    host,
    `<iframe sandbox="allow-scripts" width="700" height="500" src="${ADDRESS}#disks=2"></iframe>`,
  );
  const page = await (await profile(t, browser)).newPage();
  await page.goto(`file://${host}`);
  const frame = page.frameLocator("iframe");
  for (const name of "ABACBC") await frame.getByRole("button", { name: `Peg ${name}` }).click();
  await says(frame, "Solved in 3 moves");
});

test("it searches in a sandboxed frame", async (t) => {
  const host = join(scratch, "searching.html");
  const link = `${ADDRESS}#pegs=4&start=ABCDDCBA`;
  writeFileSync(host, `<iframe sandbox="allow-scripts" width="700" height="500" src="${link}"></iframe>`);
  const page = await (await profile(t, browser)).newPage();
  await page.goto(`file://${host}`);
  await page
    .frameLocator("iframe")
    .locator(".figures", { hasText: /Fewest\d/ })
    .waitFor();
});
