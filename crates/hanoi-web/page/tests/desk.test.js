import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { button, downloaded, file, hanoi, launch, open, PHONE, profile, scratch } from "./browser.js";

const browser = await launch();
after(() => browser.close());
const DATA = fileURLToPath(new URL("../../../hanoi-cli/tests/data", import.meta.url));
const counts = (page, text) => page.locator(".counter", { hasText: text }).waitFor();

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
  assert.equal(await page.locator(".listing li").first().getAttribute("value"), "151");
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
          .split(",")
          .slice(2, 6)
          .join()
          .replace(/^[^,]*[\\/]/, ""),
      )
      .sort();
  for (const disks of ["2", "3", "4"]) {
    const paths = [...new Set(cases.filter(({ args }) => args === `-n ${disks}`).map(({ path }) => path))];
    assert.ok(paths.length > 1);
    await page.getByLabel("Disks").fill(disks);
    await page.getByLabel("Choose files").setInputFiles(paths);
    assert.deepEqual(
      verdicts(await downloaded(page, "Gradebook as CSV")),
      verdicts(hanoi(["verify", "-n", disks, "--csv", "--each", ...paths])),
    );
    await button(page, "Forget the class").click();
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
  await page.getByRole("button", { name: /^=1\+1&lt;/ }).waitFor();
  assert.match(
    await downloaded(page, "Gradebook as CSV"),
    /\n"?'=1\+1&lt;"?,false,"?'=1\+1&lt;.txt"?,illegal/,
  );
});

test("a worksheet has the command's puzzles, and a key that solves them", async (t) => {
  const page = await open(await profile(t, browser), "#view=print");
  await page.locator(".form").getByRole("button", { name: "Print" }).waitFor();
  const key = await page.locator(".key li").allTextContents();
  const starts = hanoi("scramble 4 --moves 5-35 --count 6 --seed 1 --unique".split(" ")).trim().split("\n");
  assert.deepEqual(
    key.map((row) => row.slice(0, 4)),
    starts,
  );
  for (const row of key)
    assert.match(hanoi(["verify", "--start", row.slice(0, 4)], row.slice(5)), /^optimal/);
  assert.match(await downloaded(page, "Save puzzle 1 as SVG"), /^<svg /);
});

const verdict = (page, text) => page.locator(".result h2", { hasText: text }).waitFor();

test("the first wasted move and the first illegal one are both marked, far into one line", async (t) => {
  const page = await open(await profile(t, browser), "#disks=10&view=check");
  const moves = hanoi(["solve", "10", "--template", "{from}{to}"]).trim().split("\n");
  const slip = moves[900][0] + [..."ABC"].find((peg) => !moves[900].includes(peg));
  await page.locator("textarea").fill(`Good morning\n${moves.with(900, slip).join(" ")}`);
  assert.equal(await page.locator("mark.wasted").textContent(), slip);
  assert.equal(await page.locator("mark.fault").textContent(), moves[901]);
  assert.deepEqual(await page.locator(".tag").allTextContents(), ["skipped", "fault"]);
});

test("one file's pegs are named by their roles, on a phone", async (t) => {
  const page = await open(await profile(t, browser, PHONE), "#disks=2&view=check");
  const moves = [
    ["oak", "elm"],
    ["oak", "ash"],
    ["elm", "ash"],
  ].map(([from, to]) => `Move disk from ${from} to ${to}`);
  await page.getByLabel("Choose files").setInputFiles(file("trees.txt", moves.slice(0, 2).join("\n")));
  await page.getByText("0 of 1 solved").waitFor();
  assert.ok((await page.locator(".result h2").boundingBox()).y < 600);
  await page
    .locator(".result details")
    .first()
    .evaluate((details) => details.setAttribute("open", ""));
  for (const [role, name] of Object.entries({ Start: "oak", Spare: "elm", Goal: "ash" }))
    await page.locator(".result").getByLabel(`${role} peg`).fill(name);
  await verdict(page, "unfinished");
  assert.deepEqual(await page.locator(".replay .name").allTextContents(), ["oak", "elm", "ash"]);
});

test("the defaults give 30 puzzles under each rule, and a refusal names what works", async (t) => {
  const page = await open(await profile(t, browser), "#view=print");
  await page.getByLabel("Puzzles").fill("30");
  for (const rules of ["standard", "cyclic", "adjacent"]) {
    await page.getByLabel("Rules").selectOption(rules);
    await page
      .locator(".key", { hasText: `--rules ${rules}` })
      .locator("li")
      .nth(29)
      .waitFor();
  }
  await page.getByLabel("Moves").fill("20");
  const advice = await page.getByRole("alert").filter({ hasText: "It works with" }).textContent();
  await page.getByLabel("Moves").fill(/with (\S+)/.exec(advice)[1]);
  await page.locator(".key li").nth(29).waitFor();
});
