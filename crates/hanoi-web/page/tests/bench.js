// Times the page with the processor slowed four times, beside a page that does nothing.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ADDRESS, launch, PHONE, scratch } from "./browser.js";

const ROUNDS = 5;
const PRESSES = 40;
const browser = await launch();
const blank = join(scratch, "blank.html");
writeFileSync(blank, '<button class="peg" onkeydown="this.textContent += 1" autofocus>A</button>');

/** Milliseconds until the board is there, and the longest that a key waited for its handlers to end. */
async function measure(address, first, keys) {
  const page = await (await browser.newContext(PHONE)).newPage();
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(() => {
    window.waits = [];
    const watch = () => {
      window.ready ??= document.querySelector(".peg") ? performance.now() : undefined;
    };
    new MutationObserver(watch).observe(document, { childList: true, subtree: true });
  });
  // A new browser profile is busy for a moment, which a visitor's is not.
  await page.waitForTimeout(700);
  await page.goto(address);
  await page.locator(".peg").first().waitFor();
  await page.evaluate(() =>
    addEventListener("keydown", (event) => waits.push(performance.now() - event.timeStamp)),
  );
  for (const key of first) await page.keyboard.press(key, { delay: 200 });
  await page.evaluate(() => waits.splice(0));
  for (let press = 0; press < PRESSES; press++)
    await page.keyboard.press(keys[press % keys.length], { delay: 25 });
  const measured = await page.evaluate(() => ({ ready, wait: Math.max(...waits) }));
  await page.context().close();
  return measured;
}

const median = (rounds, name) =>
  rounds.map((round) => round[name]).sort((one, other) => one - other)[ROUNDS >> 1];
const works = [
  ["playing 3 disks", "", "", "abbcca"],
  ["during a search", "#pegs=4&start=ABCDDCBAABCDBADC", "", "cduh"],
  ["watching 64 disks", "#disks=64&view=learn", "+++p", "+-"],
];
for (const [name, link, first, keys] of works) {
  const [ours, plain] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    plain.push(await measure(`file://${blank}`, "", keys));
    ours.push(await measure(ADDRESS + link, first, keys));
  }
  for (const [figure, target] of Object.entries({ ready: 1000, wait: 50 })) {
    const [ms, yardstick] = [median(ours, figure), median(plain, figure)];
    console.log(
      `${name}, ${figure}: ${ms.toFixed(0)} ms, ${(ms / yardstick).toFixed(1)} times a blank page; target ${target} ms`,
    );
    if (ms > target) process.exitCode = 1;
  }
}
await browser.close();
