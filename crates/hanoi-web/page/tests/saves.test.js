import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  ADDRESS,
  button,
  downloaded,
  hanoi,
  holds,
  launch,
  moves,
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

const SAVED = JSON.parse(readFileSync(new URL("storage-1.json", import.meta.url), "utf8"));
const names = (page) =>
  page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.includes(":game:"))
      .sort(),
  );

test("storage of version 1 opens whole, even when it is full", async (t) => {
  const context = await profile(t, browser);
  const filler = await open(context);
  const count = await filler.evaluate((stored) => {
    Object.assign(localStorage, stored);
    const file = JSON.parse(stored[stored["hanoi:1:latest"]]);
    const rounds = [];
    for (let count = 1; ; count++) {
      const id = count.toString(16).padStart(16, "0");
      rounds.push({ ...file.games[0], id, best: null, actions: ["AC AB"] });
      const games = rounds.slice(-21);
      try {
        localStorage.setItem(
          `hanoi:1:game:${id}`,
          JSON.stringify({ ...file, games, current: games.length - 1 }, null, 2),
        );
      } catch {
        return count;
      }
    }
  }, SAVED);
  const page = await open(context);
  await holds(page, "B", "1");
  await button(page, "Puzzles").click();
  await page.getByRole("dialog").getByText("solved in the fewest moves").waitFor();
  assert.equal((await names(page)).filter((key) => key.startsWith("hanoi:2:")).length, count);
  assert.equal((await names(page)).length, count);
});

test("5,000 games are restored, backed up and removed, and the best among them stays", async (t) => {
  const page = await open(await profile(t, browser));
  const file = JSON.parse(SAVED[SAVED["hanoi:1:latest"]]);
  const games = Array.from({ length: 5000 }, (_, index) => {
    const id = index.toString(16).padStart(16, "0");
    const best = { moves: 7, milliseconds: 9000 + index };
    return { ...file, games: [{ ...file.games[0], id, best, actions: [SOLUTION.join(" ")] }] };
  });
  const buffer = Buffer.from(JSON.stringify({ format: "hanoi-backup", version: 1, games }));
  await type(page, ["AB"]);
  await button(page, "More").click();
  await page.getByLabel("Import a game").setInputFiles({ name: "all.json", mimeType: "text/plain", buffer });
  await page.getByText("further on than here: 5000").waitFor();
  assert.equal(JSON.parse(await downloaded(page, "Back up all games")).games.length, 5001);
  await button(page, "Close").click();
  await holds(page, "B", "1");
  await button(page, "Puzzles").click();
  await page.getByRole("button", { name: /^Remove the finished.*4999/ }).click();
  assert.equal((await names(page)).length, 2);
  await page.reload();
  await page.locator(".figures", { hasText: "7 in 0:09" }).waitFor();
});

test("opening a game again splits nothing, and a second tab knows the first one's best", async (t) => {
  const context = await profile(t, browser);
  const first = await open(context);
  await type(first, ["AC"]);
  const second = await open(context);
  await type(first, SOLUTION.slice(1));
  await says(first, "personal best");
  await second.locator(".figures", { hasText: "7 in" }).waitFor();
  await second.goto(`${ADDRESS}#disks=4`);
  await holds(second, "A", "4, 3, 2, 1");
  await second.reload();
  await holds(second, "A", "4, 3, 2, 1");
  await type(second, ["u"]);
  await holds(second, "C", "3, 2, 1");
  await second.reload();
  assert.equal((await names(second)).length, 1);
});

test("today's puzzle is named, resumes, and changes at midnight", async (t) => {
  const context = await profile(t, browser);
  await context.clock.install({ time: new Date(2027, 0, 5, 23, 50) });
  const page = await open(context, "#daily");
  await page.locator(".caption", { hasText: "Today's puzzle" }).waitFor();
  await button(page, "Hint").click();
  await button(page, "Which disk?").click();
  await button(page, "Where to?").click();
  await says(page, "→");
  await type(page, /(\w)→(\w)/.exec(await page.locator(".message").innerText()).slice(1));
  await moves(page, 1);
  await type(page, ["l"]);
  await page.locator(".side .daily").click();
  await moves(page, 1);
  await page.clock.fastForward("11:00");
  await page.locator(".caption").waitFor({ state: "detached" });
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
  await page.getByText("cannot be opened").waitFor();
  await button(page, "Close").click();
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

test("in a sandboxed frame Begin and the jump field work, and the menu says what may not", async (t) => {
  const host = join(scratch, "forms.html");
  writeFileSync(host, `<iframe sandbox="allow-scripts" width="900" height="600" src="${ADDRESS}"></iframe>`);
  const page = await (await profile(t, browser)).newPage();
  await page.goto(`file://${host}`);
  const frame = page.frameLocator("iframe");
  await button(frame, "New").click();
  await frame.getByLabel("Disks", { exact: true }).fill("4");
  await button(frame, "Begin").click();
  for (const name of ["Learn", "More controls"]) await button(frame, name).click();
  await frame.getByLabel("Jump to move").fill("8");
  await page.keyboard.press("Enter");
  await holds(frame, "C", "4");
  await button(frame, "More").click();
  await frame.getByText("may forbid saving files").waitFor();
});

/** Serves the page, and a course that shows it twice. */
async function site(t, headers = {}) {
  const course = ["disks=3&step=2", "disks=5&step=9"].map(
    (link) => `<iframe width="700" height="500" src="/hanoi#${link}"></iframe>`,
  );
  const pages = { "/hanoi": readFileSync(process.env.HANOI_PAGE), "/course": course.join("") };
  const server = createServer(({ url }, reply) =>
    reply.writeHead(200, { "content-type": "text/html", ...headers }).end(pages[url] ?? "Elsewhere"),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  t.after(() => page.close().then(() => server.close()));
  return [page, `http://127.0.0.1:${server.address().port}`];
}

test("two lessons in one course page each come back to their own step", async (t) => {
  const [page, host] = await site(t);
  const counts = (index, text) =>
    page.frameLocator("iframe").nth(index).locator(".counter", { hasText: text }).waitFor();
  await page.goto(`${host}/course`);
  await counts(0, "Move 2 of 7");
  await page.frameLocator("iframe").nth(1).getByRole("slider").fill("12");
  await page.goto(`${host}/other`);
  await page.goBack();
  await counts(0, "Move 2 of 7");
  await counts(1, "Move 12 of 31");
});

test("under a strict content policy, the page names the policy", async (t) => {
  for (const policy of ["script-src 'self'", "script-src 'unsafe-inline'"]) {
    const [page, host] = await site(t, { "content-security-policy": policy });
    await page.goto(`${host}/hanoi`);
    await page
      .locator("#fallback", { hasText: policy.includes("self") ? "Security Policy" : "wasm-unsafe-eval" })
      .waitFor();
  }
});
