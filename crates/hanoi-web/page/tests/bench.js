// Times the page with the processor slowed four times, beside a page that does nothing.
// An argument picks the works whose names have it.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { ADDRESS, hanoi, launch, PHONE, scratch } from "./browser.js";

const ROUNDS = 5;
const INPUTS = 40;
const GAP = 25;
/** How many times as long as a blank page it may take to be ready, and the milliseconds that input may wait. */
const SLOWEST_START = 6;
const LONGEST_WAIT = 200;
const LONG_ANSWER = hanoi(["solve", "12"]);
const browser = await launch();
const blank = join(scratch, "blank.html");
writeFileSync(
  blank,
  '<p class="disk">1</p><script>onkeydown = onpointerdown = () => document.body.append(1)</script>',
);

/** Runs in the page. Looking for the disks from outside would slow their coming. */
function instrument() {
  window.inputs = { wait: [], drawn: [] };
  const note = ({ timeStamp }) => {
    inputs.wait.push(performance.now() - timeStamp);
    requestAnimationFrame(() => inputs.drawn.push(performance.now() - timeStamp));
  };
  const observer = new MutationObserver(() => {
    if (!document.querySelector(".disk, .desk")) return;
    observer.disconnect();
    // These come after the page's own listeners.
    for (const kind of ["keydown", "keyup", "pointerdown", "pointermove", "pointerup", "click"])
      addEventListener(kind, note);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => console.log(performance.now());
    requestAnimationFrame(() => port2.postMessage("painted"));
  });
  observer.observe(document, { childList: true, subtree: true });
}

const pressing = (keys) => (page, turn) => page.keyboard.press(keys[turn % keys.length], { delay: GAP });

async function dragging(page, turn) {
  const [peg, part] = [Math.floor(turn / 4), turn % 4];
  await page.mouse.move(70 + 110 * ((peg + Math.min(part, 2) / 2) % 3), 300);
  if (part === 0) await page.mouse.down();
  if (part === 3) await page.mouse.up();
  await pause(GAP);
}

/** Buttons, each with the last thing to come of what it opens. */
const OPENINGS = [
  ["New", "dialog .field:nth-child(6)"],
  ["Close", ".play"],
  ["Puzzles", "dialog li:nth-child(20)"],
  ["Close", ".play"],
  ["Learn", ".stack"],
  ["Check", ".form .tick"],
  ["Print", ".form .primary"],
  ["Play", ".disk"],
];

/** Clicks a button, and waits for all that it opens. */
async function opening(page, turn) {
  const [name, last] = OPENINGS[turn];
  const box = await page.evaluate(
    (name) =>
      [...document.querySelectorAll("button")]
        .find((one) => one.textContent === name)
        ?.getBoundingClientRect(),
    name,
  );
  await page.mouse.click((box?.x ?? 0) + 10, (box?.y ?? 0) + 10);
  await idleUntil(page, last);
}

async function orderingSheet(page) {
  const fields = { Disks: "9", Moves: "90-110", Puzzles: "200" };
  if (isOurs(page))
    for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).first().fill(value);
  await idleUntil(page, ".key li:nth-child(200)");
}

async function choosingFile(page) {
  const file = { name: "long.txt", mimeType: "text/plain", buffer: Buffer.from(LONG_ANSWER) };
  if (isOurs(page)) await page.locator("input[type=file]").first().setInputFiles(file);
  await idleUntil(page, ".listing li");
}

const isOurs = (page) => page.url().startsWith(ADDRESS);

/** Presses an idle key until `last` has been painted, with no gap in which a long wait could hide. */
async function idleUntil(page, last) {
  const idle = pressing(["Shift"]);
  let isComing = isOurs(page);
  const come = isComing && page.waitForFunction((last) => document.querySelector(last), last);
  const watching = Promise.resolve(come).finally(() => {
    isComing = false;
  });
  while (isComing) await idle(page, 0);
  await watching;
  for (let more = 0; more < 5; more++) await idle(page, 0);
}

/** Milliseconds until the disks are painted, and the longest that an input took to be handled and drawn. */
async function measure(address, { first = "", input, turns = INPUTS }) {
  const page = await (await browser.newContext(PHONE)).newPage();
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(instrument);
  // A new browser profile is busy for a moment, which a visitor's is not.
  await pause(700);
  const [painted] = await Promise.all([page.waitForEvent("console"), page.goto(address)]);
  if (address.includes("view=learn")) await page.locator(".stack").waitFor();
  // No one's first input comes sooner.
  await pause(300);
  for (const key of first) await page.keyboard.press(key, { delay: 100 });
  for (let turn = 0; turn < turns; turn++) await input(page, turn);
  const { wait, drawn } = await page.evaluate(() => inputs);
  await page.context().close();
  return { ready: Number(painted.text()), wait: Math.max(...wait), drawn: Math.max(...drawn) };
}

const works = {
  "playing 3 disks by keys": { link: "", input: pressing("abbcca") },
  "dragging among 8 disks": { link: "#disks=8", input: dragging },
  "during a search": { link: "#pegs=4&start=ABCDDCBAABCDBADC", input: pressing("cduh") },
  "watching 64 disks": { link: "#disks=64&view=learn", first: "+++p", input: pressing("+-") },
  "watching 64 disks, fast": { link: "#disks=64&view=learn", first: "+++++++++++p", input: pressing("+-") },
  "a sheet of 200 puzzles": { link: "#view=print", input: orderingSheet, turns: 1 },
  "a file of 4,095 moves": { link: "#disks=12&view=check", input: choosingFile, turns: 1 },
  "opening every view": { link: "", input: opening, turns: OPENINGS.length },
  "in and out of Learn and a dialog": { link: "", input: pressing(["s", "Escape", "n", "Escape"]) },
};
const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];
for (const [name, work] of Object.entries(works)) {
  if (!name.includes(process.argv[2] ?? "")) continue;
  const [ours, plain] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    plain.push(await measure(pathToFileURL(blank).href, work));
    ours.push(await measure(ADDRESS + work.link, work));
  }
  for (const figure of Object.keys(ours[0])) {
    const [times, yardstick] = [ours, plain].map((rounds) => rounds.map((round) => round[figure]));
    const [ms, ratio] = [median(times), median(times) / median(yardstick)];
    const target = { ready: SLOWEST_START * median(yardstick), wait: LONGEST_WAIT }[figure];
    console.log(
      `${name}, ${figure}: ${ms.toFixed(0)} ms (worst round ${Math.max(...times).toFixed(0)}), ${ratio.toFixed(1)} times a blank page${target ? `; target ${target.toFixed(0)} ms` : ""}`,
    );
    if (ms > target) process.exitCode = 1;
  }
}
await browser.close();
