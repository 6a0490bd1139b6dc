import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { button, holds, launch, open, PHONE, profile, says, type } from "./browser.js";

const browser = await launch();
after(() => browser.close());
const counts = (page, text) => page.locator(".counter", { hasText: text }).waitFor();

test("Learn steps through calls and moves, and the player takes over", async (t) => {
  const page = await open(await profile(t, browser), "#disks=3&view=learn");
  const frames = page.getByRole("region", { name: "Call stack" }).getByRole("listitem");
  await counts(page, "Move 0 of 7");
  for (let call = 0; call < 3; call++) await button(page, "Step forward").click();
  assert.equal(await frames.count(), 3);
  await button(page, "Step back").click();
  assert.equal(await frames.count(), 2);
  await page.getByRole("slider").fill("4");
  await holds(page, "C", "3");
  for (const name of ["More controls", "Take over"]) await button(page, name).click();
  await type(page, ["BA", "BC", "AC"]);
  await says(page, "Solved in 7 moves");
});

test("Learn opens at the first move, however slow the machine", async (t) => {
  const context = await profile(t, browser);
  await context.addInitScript(() => {
    let now = 0;
    performance.now = () => {
      now += 1000;
      return now;
    };
  });
  for (const link of ["#disks=3&view=learn", "#pegs=4&start=ABCD&view=learn"]) {
    const page = await open(context, link);
    await button(page, "Play the moves").waitFor();
    assert.match(await page.locator(".counter").innerText(), /^Move 0 of/);
  }
});

test("after Learn, a screen reader is told of no earlier move", async (t) => {
  const page = await open(await profile(t, browser));
  await type(page, ["AC", "S"]);
  await button(page, "Show it").click();
  await page.getByRole("slider").fill("4");
  for (const name of ["More controls", "Take over"]) await button(page, name).click();
  await button(page, "Undo").waitFor();
  assert.equal((await page.locator(".message .unseen").textContent()).trim(), "");
});

test("a step past 2^53 is exact", async (t) => {
  const page = await open(await profile(t, browser), `#disks=64&step=${2n ** 63n + 1n}`);
  await counts(page, `Move ${2n ** 63n + 1n} of ${2n ** 64n - 1n}`);
  await holds(page, "C", "64, 1");
  await holds(page, "A", "empty");
});

test("on a phone, the board stays put through a hint and while scrubbing", async (t) => {
  const page = await open(await profile(t, browser, PHONE), "#disks=64");
  const box = () => page.locator(".board").boundingBox();
  const playing = await box();
  await button(page, "Hint").click();
  await says(page, "Disk 64");
  assert.deepEqual(await box(), playing);
  await button(page, "Learn").click();
  await button(page, "Play the moves").waitFor();
  const watching = await box();
  await page.getByRole("slider").fill("700");
  await counts(page, /Move \d{20}/);
  assert.deepEqual(await box(), watching);
});

test("a click on the map goes there", async (t) => {
  const page = await open(await profile(t, browser), "#disks=3&view=learn");
  await button(page, "More controls").click();
  const lines = async (name) =>
    (await page.locator(`.map path.${name}`).getAttribute("d")).split("L").length - 1;
  assert.deepEqual([await lines("all"), await lines("shortest")], [39, 7]);
  await page.locator(".map text", { hasText: "B" }).click();
  await holds(page, "B", "3, 2, 1");
});

for (const [name, options] of Object.entries({
  "a light laptop": {},
  "a dark phone": { ...PHONE, colorScheme: "dark" },
})) {
  test(`axe finds nothing on ${name}`, async (t) => {
    const page = await open(await profile(t, browser, { ...options, reducedMotion: "reduce" }));
    await page.evaluate(axe.source);
    const audit = async (ready) => {
      await page.locator(ready).first().waitFor();
      const { violations } = await page.evaluate(() => axe.run());
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${ready}: ${id} ${target}`)),
        [],
      );
    };
    await audit(".play");
    await type(page, ["AB", "BC", "v"]);
    await audit(".review li");
    for (const dialog of ["New", "Puzzles", "More"]) {
      await button(page, dialog).click();
      await audit("dialog h2");
      await button(page, "Close").click();
    }
    await button(page, "Learn").click();
    await audit(".lesson");
    await button(page, "Check").click();
    await page.getByLabel("Paste an answer").fill("A -> C\nA -> C");
    await audit(".replay");
    await button(page, "Print").click();
    await audit(".key");
  });
}

test("Learn asks before it costs a best, and adds nothing to undo", async (t) => {
  const page = await open(await profile(t, browser), "#disks=2&pegs=4");
  const follow = (link) => page.evaluate((link) => location.assign(link), link);
  await type(page, ["AB"]);
  await follow("#view=learn");
  await says(page, "counts as help");
  await button(page, "Play").click();
  await type(page, ["AD", "BD"]);
  await says(page, "personal best");
  await follow("#disks=3&scramble=99&view=learn");
  await says(page, "largest possible is 7");
  await button(page, "Learn").click();
  await counts(page, "Move 0 of 3");
  await follow("#disks=5&scramble=20&step=5");
  await counts(page, "Move 5 of 20");
  for (const name of ["Play", "Learn", "Play", "Undo"]) await button(page, name).click();
  await holds(page, "D", "2, 1");
});
