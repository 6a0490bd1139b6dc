import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import {
  button,
  downloaded,
  hanoi,
  holds,
  launch,
  open,
  PHONE,
  profile,
  says,
  scratch,
  settled,
  type,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());
const DATA = fileURLToPath(new URL("../../../hanoi-cli/tests/data", import.meta.url));
const counts = (page, text) => page.locator(".counter", { hasText: text }).waitFor();

test("Learn steps through calls and moves, and the player takes over", async (t) => {
  const page = await open(await profile(t, browser), "#disks=3&view=learn");
  const frames = page.getByRole("region", { name: "Call stack" }).getByRole("listitem");
  await counts(page, "Move 0 of 7");
  await settled(page);
  for (let call = 0; call < 3; call++) await button(page, "Step forward").click();
  assert.equal(await frames.count(), 3);
  await button(page, "Step back").click();
  assert.equal(await frames.count(), 2);
  await page.getByRole("slider").fill("4");
  await holds(page, "C", "3");
  await button(page, "Take over").click();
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
  await button(page, "Take over").click();
  await button(page, "Undo").waitFor();
  assert.equal((await page.locator(".message .unseen").textContent()).trim(), "");
});

test("Check covers a verdict while a newer one is worked out", async (t) => {
  const context = await profile(t, browser);
  const page = await open(context, "#disks=2&view=check");
  await page.locator("textarea").fill("AB");
  await page.locator(".result h2", { hasText: "unfinished" }).waitFor();
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await page.locator("textarea").fill("AB AC BC");
  await page.locator(".result").getByText("Checking…").waitFor();
});

test("the line at fault is in view in a long answer", async (t) => {
  const page = await open(await profile(t, browser), "#disks=9&view=check");
  const lines = hanoi(["solve", "9"]).trim().split("\n");
  const buffer = Buffer.from(lines.toSpliced(300, 0, lines[299]).join("\n"));
  await page.getByLabel("Choose files").setInputFiles({ name: "long.txt", mimeType: "text/plain", buffer });
  await page.getByText("301 of 512 lines are shown.").waitFor();
  const [mark, listing] = await Promise.all(
    ["mark", ".listing"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(mark.y > listing.y && mark.y + mark.height < listing.y + listing.height);
  assert.equal(await page.locator(".listing ol").getAttribute("start"), "151");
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

test("Learn's board has its final size before the solution comes", async (t) => {
  for (const options of [PHONE, {}]) {
    const page = await open(await profile(t, browser, options));
    await page.evaluate(() => {
      const send = Worker.prototype.postMessage;
      const released = new Promise((resolve) => addEventListener("release", resolve));
      Worker.prototype.postMessage = function (order) {
        released.then(() => send.call(this, order));
      };
    });
    await button(page, "Learn").click();
    const waiting = await page.locator(".learn .board").boundingBox();
    await page.evaluate(() => dispatchEvent(new Event("release")));
    await page.locator(".stack").waitFor();
    const { width, height } = await page.locator(".learn .board").boundingBox();
    assert.ok(Math.hypot(width - waiting.width, height - waiting.height) < 1);
  }
});

test("Escape closes a dialog that has not been drawn yet", async (t) => {
  const page = await open(await profile(t, browser));
  await page.evaluate(() => {
    for (const key of ["n", "Escape", "a", "c"]) dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  await holds(page, "C", "1");
  assert.equal(await page.getByRole("dialog").count(), 0);
});

test("a click on the map goes there", async (t) => {
  const page = await open(await profile(t, browser), "#disks=3&view=learn");
  const lines = async (name) =>
    (await page.locator(`.map path.${name}`).getAttribute("d")).split("L").length - 1;
  assert.deepEqual([await lines("all"), await lines("shortest")], [39, 7]);
  await page.locator(".map text", { hasText: "B" }).click();
  await holds(page, "B", "3, 2, 1");
});

test("Check gives the binary's gradebook for the shared lists", async (t) => {
  const page = await open(await profile(t, browser), "#view=check");
  const cases = ["answers", "answers-in-the-wild"].flatMap((folder) => {
    const lines = readFileSync(join(DATA, folder, "expected.jsonl"), "utf8")
      .trim()
      .split("\n");
    return lines
      .map((line) => JSON.parse(line))
      .map(({ file, args }) => ({ path: join(DATA, folder, file), args }));
  });
  const verdicts = (csv) =>
    csv
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((row) =>
        row
          .replace(/^[^,]*[\\/]/, "")
          .split(",", 4)
          .join(),
      )
      .sort();
  for (const disks of ["2", "3", "4"]) {
    const paths = [...new Set(cases.filter(({ args }) => args === `-n ${disks}`).map(({ path }) => path))];
    assert.ok(paths.length > 1);
    await page.getByLabel("Disks").fill(disks);
    await page.getByLabel("Choose files").setInputFiles(paths);
    assert.deepEqual(
      verdicts(await downloaded(page, "Gradebook as CSV")),
      verdicts(hanoi(["verify", "-n", disks, "--csv", ...paths])),
    );
    await button(page, "Remove the files").click();
  }
});

test("Check marks the line at fault in a UTF-16 file, and its name and lines stay text", async (t) => {
  const page = await open(await profile(t, browser), "#view=check");
  const path = join(scratch, "=1+1&lt;.txt");
  writeFileSync(path, "\ufeff<img src=x>\r\nA -> C\r\nA -> C\r\n", "utf16le");
  await page.getByLabel("Choose files").setInputFiles(path);
  await page.locator("li:nth-child(3) mark").waitFor();
  await counts(page, "After move 1");
  await page.getByText("<img src=x>").waitFor();
  await page.getByRole("button", { name: "=1+1&lt;.txt" }).waitFor();
  assert.match(await downloaded(page, "Gradebook as CSV"), /\n"?'=1\+1&lt;.txt"?,illegal/);
});

test("a worksheet has the command's puzzles, and a key that solves them", async (t) => {
  const page = await open(await profile(t, browser), "#view=print");
  await page.locator(".form").getByRole("button", { name: "Print" }).waitFor();
  const key = await page.locator(".key li").allTextContents();
  const starts = hanoi("scramble 4 --moves 7 --count 6 --seed 1 --unique".split(" ")).trim().split("\n");
  assert.deepEqual(
    key.map((row) => row.slice(0, 4)),
    starts,
  );
  for (const row of key)
    assert.match(hanoi(["verify", "--start", row.slice(0, 4)], row.slice(5)), /^optimal: 7/);
  assert.match(await downloaded(page, "Save puzzle 1 as SVG"), /^<svg /);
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
      await settled(page);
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

test("Learn asks before it costs a best or a win, and adds nothing to undo", async (t) => {
  const page = await open(await profile(t, browser), "#disks=2&pegs=4");
  const follow = (link) => page.evaluate((link) => location.assign(link), link);
  await type(page, ["AB"]);
  await follow("#step=2");
  await says(page, "counts as help");
  await button(page, "Play").click();
  await type(page, ["AD", "BD"]);
  await says(page, "personal best");
  await follow("#disks=3&scramble=99&view=learn");
  await says(page, "largest possible is 7");
  await button(page, "Learn").click();
  await says(page, "shown in a new game");
  await follow("#disks=5&scramble=20&step=5");
  await counts(page, "Move 5 of 20");
  for (const name of ["Play", "Learn", "Play", "Undo"]) await button(page, name).click();
  await holds(page, "D", "2, 1");
});
