import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  ADDRESS,
  button,
  centre,
  holds,
  launch,
  open,
  PHONE,
  peg,
  profile,
  says,
  scratch,
  type,
} from "./browser.js";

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

test("only a disk that is lifted on purpose ends a lesson", async (t) => {
  const host = join(scratch, "course.html");
  const frame = `<iframe style="width: 100%; height: 600px" src="${ADDRESS}#disks=3&step=1"></iframe>`;
  writeFileSync(host, `<meta name="viewport" content="width=device-width">${frame}<p style="height: 200vh">`);
  const course = await (await profile(t, browser, PHONE)).newPage();
  await course.goto(`file://${host}`);
  const page = course.frameLocator("iframe");
  await peg(page, "B").tap();
  const [x, y] = await centre(peg(page, "A"));
  const finger = await course.context().newCDPSession(course);
  await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y: y + 20 }] });
  for (const up of [0, 20, 40, 60])
    await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y: y - up }] });
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await course.waitForFunction(() => scrollY > 0);
  await counts(page, "Move 1 of 7");
  await button(page, "New puzzle").click();
  await button(page, "Begin").click();
  await counts(page, "Move 0 of 7");
  await course.keyboard.press("Space");
  await button(page, "Pause").click();
  await peg(page, "A").tap();
  await peg(page, "A.*is lifted").waitFor();
});

test("a link's step outlasts a reload during its search", async (t) => {
  for (const link of ["#pegs=4&start=ABCDDCBA&step=3", "#disks=5&scramble=20&step=3"]) {
    const context = await profile(t, browser);
    await context.addInitScript(() => {
      if (performance.getEntriesByType("navigation")[0].type !== "reload")
        Worker.prototype.postMessage = () => {};
    });
    const page = await open(context, link);
    await says(page, "Searching");
    await page.reload();
    await counts(page, "Move 3 of");
  }
});

test("a bad link leaves a lesson alone, a late step says so, and a bare one means three disks", async (t) => {
  const page = await open(await profile(t, browser), "#disks=4&step=5");
  for (const [link, cause] of Object.entries({
    "disks=3&step=1&from=ABCA": "cannot be used",
    "disks=3&scramble=9&step=1": "largest possible is 7",
    "moves=5&view=check": "needs moves, count and seed",
  })) {
    await page.goto(`${ADDRESS}#${link}`);
    await says(page, cause);
    await counts(page, "Move 5 of 15");
  }
  await page.goto(`${ADDRESS}#step=12`);
  await says(page, "There is no move 12");
  await counts(page, "Move 7 of 7");
  await button(page, "Check").click();
  await page.goto(`${ADDRESS}#disk=4`);
  await page.getByRole("alert").getByText("cannot be used").waitFor();
  await page.locator("textarea").waitFor();
});

test("Learn states the rules and the goal, jumps by a button, and shows gather's arguments", async (t) => {
  const page = await open(await profile(t, browser, PHONE), "#rules=cyclic&goal=ABC&step=0");
  await page.getByText("A disk moves only").waitFor();
  await page.locator(".wanted").waitFor();
  await page.goto(`${ADDRESS}#start=CCAB&step=0&calls=off`);
  await page.locator(".stack li", { hasText: "gather(4, C)" }).waitFor();
  await page.goto(`${ADDRESS}#disks=64&step=0`);
  const field = page.getByLabel("Jump to move");
  await field.fill("9223372036854775808");
  assert.ok(await field.evaluate((input) => input.scrollWidth <= input.clientWidth));
  await button(page, "Jump").click();
  await counts(page, "Move 9223372036854775808");
});

test("the lit line comes into view when the map is put away", async (t) => {
  const page = await open(await profile(t, browser, PHONE), "#rules=cyclic&disks=3&step=0&calls=off");
  await button(page, "Map").click();
  await type(page, ["rrrr"]);
  await button(page, "Code").click();
  await page.waitForFunction(() => {
    const [line, box] = [".code [aria-current]", ".code"].map((part) =>
      document.querySelector(part).getBoundingClientRect(),
    );
    return line.top >= box.top && line.bottom <= box.bottom;
  });
});
