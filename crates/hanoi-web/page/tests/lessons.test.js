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
  await button(page, "More controls").click();
  await corner(page, "C");
  await counts(page, "Move 7 of 7");
  await corner(page, "A");
  await button(page, "Take over").click();
  await button(page, "Undo").waitFor();
  await holds(page, "A", "3, 2, 1");
});

test("a lesson outlasts a reload and visits to Print and Play, and names the last move", async (t) => {
  const page = await open(await profile(t, browser), "#disks=4&step=5");
  await counts(page, "Move 5 of 15");
  await page.reload();
  await counts(page, "Move 5 of 15");
  for (const name of ["Print", "Learn", "Play", "Learn"]) await button(page, name).click();
  await counts(page, "Move 5 of 15");
  await says(page, "Disk 1 moves from C to A.");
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

test("in a course page, no tap or swipe changes the lesson, and every swipe scrolls the page", async (t) => {
  const host = join(scratch, "course.html");
  const frame = `<iframe style="width: 100%; height: 600px" src="${ADDRESS}#disks=3&step=1"></iframe>`;
  writeFileSync(host, `<meta name="viewport" content="width=device-width">${frame}<p style="height: 200vh">`);
  const course = await (await profile(t, browser, PHONE)).newPage();
  await course.goto(`file://${host}`);
  const page = course.frameLocator("iframe");
  const finger = await course.context().newCDPSession(course);
  await page.locator(".peg").first().tap();
  for (const part of [".peg", ".slider", ".code", ".stack"]) {
    await course.evaluate(() => scrollTo(0, 0));
    const [x, y] = await centre(page.locator(part).first());
    await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (const up of [5, 20, 40, 60, 60]) {
      await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y: y - up }] });
      await course.waitForTimeout(60);
    }
    await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    assert.ok(await course.evaluate(() => scrollY > 0), part);
    await counts(page, "Move 1 of 7");
  }
  await page.locator(".slider").tap();
  await counts(page, /Move [34] of 7/);
});

test("the second call shows why its pegs swap, whole and at 12 px or more", async (t) => {
  for (const viewport of [
    { width: 344, height: 600 },
    { width: 1280, height: 600 },
  ]) {
    const page = await open(await profile(t, browser, { viewport }), "#disks=3&step=4&calls=1");
    await says(page, "Disks 1-2 are waiting on B.");
    const texts = (selector) => page.locator(selector).allTextContents();
    assert.deepEqual(await texts(".role"), ["A sparewas source", "B sourcewas spare", "C target"]);
    assert.deepEqual(await texts(".disk.ignored"), ["3"]);
    assert.match((await texts(".code [aria-current]"))[0], /hanoi\(n - 1, spare, target, source\)/);
    assert.deepEqual(await texts(".stack li .quiet"), ["put disks 1-2 back on disk 3", "get disks 1-3 to C"]);
    const faults = await page.locator(".learn *").evaluateAll((all) =>
      all
        .filter((part) => {
          const isSmall = part.textContent && Number.parseFloat(getComputedStyle(part).fontSize) < 12;
          return isSmall || (part.matches(".scroller") && part.scrollHeight > part.clientHeight);
        })
        .map((part) => part.className),
    );
    assert.deepEqual(faults, []);
  }
});

test("a link turns on Ask me, and a wrong answer is shown and can be tried again", async (t) => {
  const page = await open(await profile(t, browser, PHONE), "#disks=3&calls=1&ask");
  await button(page, "Step forward").tap();
  await peg(page, "A").tap();
  await peg(page, "C").tap();
  await says(page, "disk 3 could not go there");
  assert.equal(await page.locator(".disk.imagined").count(), 2);
  await type(page, ["B"]);
  await says(page, "Right.");
  await button(page, "Step over").tap();
  await counts(page, "Move 3 of 7");
});

test("a lesson's place is in its address, for Back and for a bookmark", async (t) => {
  const context = await profile(t, browser);
  const page = await open(context, "#disks=4&step=5&calls=off");
  await type(page, ["r"]);
  await counts(page, "Move 6 of 15");
  await counts(await open(context, new URL(page.url()).hash), "Move 6 of 15");
  await page.goto(`${ADDRESS}#disks=3&from=AAC`);
  await counts(page, "Move 1 of 7");
  await page.goBack();
  await counts(page, "Move 6 of 15");
  await button(page, "From the start").click();
  await counts(page, "Move 0 of 15");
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
  await button(page, "More controls").click();
  const field = page.getByLabel("Jump to move");
  await field.fill("9223372036854775808");
  assert.ok(await field.evaluate((input) => input.scrollWidth <= input.clientWidth));
  await button(page, "Jump").click();
  await counts(page, "Move 9223372036854775808");
});

test("the lit line comes into view when the map is put away", async (t) => {
  const page = await open(await profile(t, browser, PHONE), "#rules=cyclic&disks=3&step=0&calls=off");
  await button(page, "More controls").click();
  await type(page, ["rrrr"]);
  await button(page, "More controls").click();
  await page.waitForFunction(() => {
    const [line, box] = [".code [aria-current]", ".code"].map((part) =>
      document.querySelector(part).getBoundingClientRect(),
    );
    return line.top >= box.top && line.bottom <= box.bottom;
  });
});
