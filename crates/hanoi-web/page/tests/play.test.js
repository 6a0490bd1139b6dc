import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  button,
  centre,
  hanoi,
  holds,
  launch,
  open,
  PHONE,
  peg,
  profile,
  SOLUTION,
  says,
  type,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());
const figure = (page, name) => page.locator(".figures div", { hasText: name }).locator("dd").textContent();

test("a whole game by dragging sets a best, and leads up the ladder", async (t) => {
  const page = await open(await profile(t, browser));
  for (const [from, to] of SOLUTION) {
    await page.mouse.move(...(await centre(peg(page, from))));
    await page.mouse.down();
    await page.mouse.move(...(await centre(peg(page, to))), { steps: 3 });
    await page.mouse.up();
  }
  await says(page, "Solved in 7 moves");
  assert.match(await figure(page, "Your best"), /^7/);
  await page.getByRole("button", { name: /^Next: / }).click();
  await page.locator(".side [aria-current]", { hasText: "A first scramble" }).waitFor();
});

test("a whole game by touch, on a screen that does not scroll", async (t) => {
  const page = await open(await profile(t, browser, PHONE));
  for (const name of SOLUTION.join("")) await peg(page, name).tap();
  await says(page, "Solved in 7 moves");
  const size = await page.evaluate(() => [
    document.documentElement.scrollWidth,
    document.documentElement.scrollHeight,
  ]);
  assert.deepEqual(size, [360, 640]);
});

test("a whole game by keys, with Caps Lock on and with the arrows", async (t) => {
  const page = await open(await profile(t, browser));
  for (const key of ["A", "C", "1", "2", "Control+u"]) await page.keyboard.press(key);
  await holds(page, "B", "2");
  for (const key of ["ArrowLeft", "Space", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await holds(page, "B", "2, 1");
  await type(page, SOLUTION.slice(3));
  await says(page, "Solved in 7 moves");
});

test("a screen reader's clicks play, and moves, refusals and undo are announced", async (t) => {
  const page = await open(await profile(t, browser));
  for (const name of "AC") await peg(page, name).evaluate((element) => element.click());
  await says(page, "Disk 1 from A to C");
  await type(page, ["A"]);
  await peg(page, "B: empty; disk 2 may go here").waitFor();
  await type(page, ["C"]);
  await says(page, /disk 2.*disk 1/i);
  await button(page, "Undo").click();
  await says(page, "Back: Disk 1 from C to A");
});

test("a cancelled touch puts the disk back, and a second finger does nothing", async (t) => {
  const page = await open(await profile(t, browser, PHONE));
  const finger = async (kind, name, pointerId) => {
    const [clientX, clientY] = await centre(peg(page, name));
    await peg(page, name).dispatchEvent(kind, { clientX, clientY, pointerId, isPrimary: pointerId === 1 });
  };
  await finger("pointerdown", "A", 1);
  await finger("pointerdown", "B", 2);
  await finger("pointerup", "B", 2);
  await peg(page, "A.*disk 1 is lifted").waitFor();
  await finger("pointercancel", "A", 1);
  await peg(page, "A: disks 3, 2, 1; bottom to top$").waitFor();
});

test("hints come by degrees, and the review leads back to the first wasted move", async (t) => {
  const page = await open(await profile(t, browser));
  for (const name of ["Hint", "Which disk?", "Where to?"]) await button(page, name).click();
  await says(page, "A→C");
  await type(page, ["AC", "CB", "AC", "v"]);
  await button(page, "Back to the first wasted move").click();
  await holds(page, "C", "1");
  assert.equal(await figure(page, "Moves"), "1");
  assert.equal(await figure(page, "Help"), "used");
});

test("a restart and a new game can be undone", async (t) => {
  const page = await open(await profile(t, browser));
  await type(page, ["AB", "x"]);
  await holds(page, "B", "empty");
  await type(page, ["u"]);
  await holds(page, "B", "1");
  await button(page, "New").click();
  await page.getByRole("dialog").getByLabel("Disks").fill("5");
  await button(page, "Begin").click();
  await holds(page, "A", "5, 4, 3, 2, 1");
  await button(page, "Undo").click();
  await holds(page, "B", "1");
});

test("a search in a worker gives the binary's count", async (t) => {
  const start = "ABCDDCBAABCD";
  const page = await open(await profile(t, browser), `#pegs=4&start=${start}`);
  const fewest = hanoi(["count", "--pegs", "4", "--start", start]).trim();
  assert.match(fewest, /^\d+$/);
  await page.locator(".figures div", { hasText: new RegExp(`^Fewest${fewest}$`) }).waitFor();
});

test("a hint after cancelled ones is for the board as it is", async (t) => {
  const page = await open(await profile(t, browser), "#pegs=4&start=ABCDDCBAABCDBC");
  await type(page, ["H", "CD", "H", "U", "H", "CD", "HHH"]);
  const fewest = Number(hanoi(["count", "--pegs", "4", "--start", "ABCDDCBAABCDBD"]));
  await says(page, `then ${fewest - 1} more`);
});

test("a new game does not wait for the last one's search", async (t) => {
  const context = await profile(t, browser);
  await context.addInitScript(() => {
    // No time passes, so no grace runs out, and a search of four pegs never answers.
    const [post, wait] = [Worker.prototype.postMessage, setTimeout];
    window.setTimeout = (then, delay) => (delay > 250 ? 0 : wait(then, delay));
    Worker.prototype.postMessage = function (order) {
      if (order.values[0].includes('"pegs":4')) window.isStuck = true;
      else post.call(this, order);
    };
  });
  const page = await open(context, "#pegs=4&start=ABCDDCBAABCD");
  await page.waitForFunction(() => window.isStuck);
  await page.evaluate(() => location.assign("#pegs=5&start=ABCDE"));
  await page.locator(".figures div", { hasText: /^Fewest\d+$/ }).waitFor();
});

test("the clock stops in a hidden tab", async (t) => {
  const context = await profile(t, browser);
  await context.clock.install();
  const page = await open(context);
  const hide = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };
  await type(page, ["AB"]);
  await page.clock.fastForward(120_000);
  await page.evaluate(hide, true);
  await page.clock.fastForward(600_000);
  await page.evaluate(hide, false);
  await type(page, ["AC"]);
  assert.match(await figure(page, "Time"), /^2:/);
});

test("with reduced motion, nothing moves by itself", async (t) => {
  const page = await open(await profile(t, browser, { reducedMotion: "reduce" }));
  await type(page, SOLUTION);
  await says(page, "Solved");
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
});

test("without scripts, the page says what it needs", async (t) => {
  const page = await (await profile(t, browser, { javaScriptEnabled: false })).newPage();
  await page.goto(`file://${process.env.HANOI_PAGE}`);
  assert.match(await page.locator("#fallback").innerText(), /JavaScript or WebAssembly/);
});

test("New puzzle begins what its form shows, or says why not", async (t) => {
  const page = await open(await profile(t, browser), "#start=BCA&goal=ABB");
  const fill = async (fields) => {
    for (const [name, value] of Object.entries(fields))
      await page.getByRole("dialog").getByLabel(name, { exact: true }).fill(value);
    await button(page, "Begin").click();
  };
  const refuses = (text) => page.locator("dialog .refusal", { hasText: text }).waitFor();
  await type(page, ["AC"]);
  await button(page, "New").click();
  assert.equal(await page.locator("dialog .refusal").count(), 0);
  assert.equal(await page.getByLabel("Goal", { exact: true }).inputValue(), "ABB");
  await fill({ Disks: "5", Start: "ABC", Goal: "" });
  await refuses("5");
  await fill({ Start: "", Goal: "A" });
  await refuses("The start is the goal");
  await fill({ Start: "ABCAB" });
  await holds(page, "B", "4, 1");
  await page.keyboard.press("Space");
  await peg(page, "A.*disk 2 is lifted").waitFor();
});

test("a lifted disk can be dragged, digits count by their place, and a hint leaves a win alone", async (t) => {
  const page = await open(await profile(t, browser), "#disks=2");
  await peg(page, "A").click();
  await page.mouse.down();
  await page.mouse.move(...(await centre(peg(page, "B"))), { steps: 3 });
  await page.mouse.up();
  await holds(page, "B", "1");
  await page.evaluate(() => {
    for (const digit of [1, 3, 2, 3])
      dispatchEvent(new KeyboardEvent("keydown", { key: ' &é"'[digit], code: `Digit${digit}` }));
  });
  await button(page, "Hint").click();
  await says(page, "A new personal best");
});
