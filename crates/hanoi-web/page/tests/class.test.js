// From a worksheet to a gradebook.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { ADDRESS, button, downloaded, file, hanoi, launch, open, profile, scratch } from "./browser.js";
import { choose, drop, name, RIGHT, row, verdict, verdicts, worded, write, zip } from "./marking.js";

const browser = await launch();
after(() => browser.close());

test("the key's link and a course's zip give the command's gradebook, a week later", async (t) => {
  const teacher = await open(await profile(t, browser), "#view=print");
  await teacher.getByLabel("Puzzles").fill("30");
  await teacher.getByLabel("A page for each student").check();
  await teacher.locator(".sheet", { hasText: /Name:.*never a larger.*"Puzzle 30"/ }).waitFor();
  await teacher.locator(".key").waitFor();
  assert.equal(await teacher.locator(".sheet").count(), 31);
  const link = await teacher.locator(".key a").textContent();
  const command = await teacher.locator(".key code").last().textContent();
  const key = await teacher.locator(".key li").allTextContents();
  const answer = (index) => `Puzzle ${index + 1}\n${key[index].slice(5).replaceAll(", ", "\n")}`;
  const files = Object.fromEntries(
    key.map((_, index) => [
      `canvas/pupil${index}_${index === 3 ? "LATE_" : ""}${100 + index}_${900 + index}_a.txt`,
      answer(index),
    ]),
  );
  write({ ...files, "puzzles.jsonl": hanoi(command.split(" ").slice(1)), "inner/work/b.txt": answer(0) });
  write({
    "canvas/zed_7_8_a.txt": answer(1).slice(9),
    "canvas/two_5_1_a.txt": answer(2),
    "canvas/two_5_2_b.txt": answer(4),
  });
  zip("canvas/nested_6_3_work.zip", "inner", ["work"]);
  const entries = [
    ...Object.keys(files).map((path) => path.slice(7)),
    "zed_7_8_a.txt",
    "two_5_1_a.txt",
    "two_5_2_b.txt",
  ];
  zip("submissions.zip", "canvas", [...entries, "nested_6_3_work.zip"]);

  const page = await open(await profile(t, browser), link.slice(ADDRESS.length));
  await page.reload();
  assert.deepEqual(await page.locator(".key li").nth(29).textContent(), key[29]);
  await drop(page, "submissions.zip");
  await page.getByText("31 of 33 solved").waitFor();
  const own = hanoi("verify --each submissions.zip --puzzles puzzles.jsonl --csv --excel".split(" "));
  assert.equal(await downloaded(page, "Gradebook as CSV"), own);
  await row(page, "pupil3 late, puzzle 4").waitFor();
  await row(page, "zed which puzzle").click();
  await page.getByLabel("The puzzle that it answers").selectOption("2");
  await row(page, "two which file").click();
  await page.getByLabel("The file to mark").selectOption("b.txt");
  await page.getByText("33 of 33 solved").waitFor();
  await row(page, "two puzzle 5").waitFor();
});

test("an answer to a sheet is not failed against the game in play", async (t) => {
  const page = await open(await profile(t, browser), "#view=check");
  await page.locator("textarea").fill("Puzzle 7\nB->C\nA->B\nA->C\nB->C");
  await page.getByText("It answers puzzle 7. Open the link").waitFor();
  await button(page, "Print").click();
  await button(page, "Mark answers to this sheet").click();
  await page.getByText(/the puzzles are 1 to 6/).waitFor();
});

test("later work waits until it has an owner, whose names outlast it", async (t) => {
  const page = await open(await profile(t, browser));
  const names = ["Home", "Park", "Shop"];
  write({
    "class/ann9/a.txt": worded(names).replace(/.*\n$/, ""),
    "class/ann10/a.txt": RIGHT,
    "class/bob/a.txt": "AC AC",
  });
  mkdirSync(join(scratch, "class/cy"));
  await drop(page, "class");
  await page.getByText("1 of 4 solved").waitFor();
  await name(page.locator(".result"), names);
  await verdict(page, "unfinished");
  await choose(page, file("a.txt", worded(names)));
  await button(page, "Take the work").click();
  assert.deepEqual(await verdicts(page), [
    "ann9 unfinished",
    "ann10 optimal",
    "bob illegal",
    "cy unreadable",
    "a unreadable",
  ]);
  await page.getByText("This work has no owner yet, and so no mark: a.txt.").waitFor();
  await page.locator(".whose").getByLabel("a.txt").selectOption("ann9");
  await button(page, "Take the work").click();
  await page.getByText("2 of 4 solved").waitFor();
  write({ "class/ann9/a.txt": worded(names), "class/bob/a.txt": RIGHT, "class/dee/a.txt": RIGHT });
  await drop(page, "class");
  await page.getByText("New students: 1. Waiting: 1. Seen before: 3.").waitFor();
  await page.getByText("3 of 5 solved").waitFor();
  await button(page, "Take the work").click();
  await page.getByText("4 of 5 solved").waitFor();
});

test("three files of one name are three rows, and what is too large or broken says so", async (t) => {
  const page = await open(await profile(t, browser), "#view=check");
  await choose(page, file("class.zip", "PK"));
  await page.getByText("Cannot open class.zip").waitFor();
  await page.evaluate((right) => {
    const dataTransfer = new DataTransfer();
    for (const text of [right, right, "AC AC"]) dataTransfer.items.add(new File([text], "a.txt"));
    dataTransfer.items.add(new File([new Uint8Array(65 << 20)], "video.mp4"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, RIGHT);
  assert.deepEqual(await verdicts(page), ["a optimal", "a (2) optimal", "a (3) illegal", "video unreadable"]);
  await row(page, "video").click();
  await page.getByText("larger than the limit, 64 MiB").waitFor();
});

test("the class's names apply only where they are used, and a paste keeps its own until it is cleared", async (t) => {
  const page = await open(await profile(t, browser), "#view=check");
  const names = ["Home", "Park", "Shop"];
  await choose(page, [
    file("a.txt", worded(names)),
    file("b.txt", RIGHT),
    file("c.txt", `Home to Shop\n\n${worded("ABC")}`),
  ]);
  await name(page.locator(".form"), names);
  await page.getByText("3 of 3 solved").waitFor();
  const paste = page.getByLabel("Paste an answer");
  await paste.fill(worded("CBA"));
  await verdict(page, "illegal");
  await name(page.locator(".result"), "CBA");
  await verdict(page, "optimal");
  await paste.fill(worded("CBA").replace(/.*\n$/, ""));
  await verdict(page, "unfinished");
  await paste.fill("");
  await paste.fill(worded("CBA"));
  await verdict(page, "illegal");
});

test("a saved game passes only on the puzzle in the form, and its row tells of help", async (t) => {
  const page = await open(await profile(t, browser), "#view=check");
  hanoi(["--disks", "2"], "hint\nAB AC BC\nsave two.json\nquit\n");
  await choose(page, join(scratch, "two.json"));
  await verdict(page, "unreadable");
  await page.getByLabel("Disks", { exact: true }).fill("2");
  await row(page, "two with help, no mark yet optimal").waitFor();
  await button(page, "More").click();
  assert.match(await page.getByLabel("A link to").inputValue(), /#disks=2.*view=check/);
});

test("a file that may be the teacher's is marked only if the teacher says so", async (t) => {
  const page = await open(await profile(t, browser));
  for (const student of ["ann", "bob", "cy"])
    write({ [`repos/${student}/tests/expected.txt`]: RIGHT, [`repos/${student}/README.md`]: "Good luck" });
  write({ "repos/ann/moves.txt": RIGHT, "repos/bob/moves.txt": "AC AC" });
  await drop(page, "repos");
  await page.getByText("0 of 3 solved").waitFor();
  await page.getByLabel("For all who have it").selectOption("moves.txt");
  await page.getByText("1 of 3 solved").waitFor();
  assert.deepEqual(await verdicts(page), ["ann optimal", "bob illegal", "cy unreadable"]);
  assert.match(hanoi(["verify", "--each", "repos"]), /cy +\? +unreadable.*may be the teacher's/);
});

test("a course's later download finds each student by their number", async (t) => {
  const page = await open(await profile(t, browser));
  write({ "first/smith_11_101_a.txt": RIGHT, "first/lee_12_102_a.txt": "AC AC" });
  await drop(page, "first");
  await page.getByText("1 of 2 solved").waitFor();
  write({
    "second/smith_11_101_a.txt": RIGHT,
    "second/smith_LATE_13_103_a.txt": "AB",
    "second/lee_12_104_a-1.txt": "AB",
  });
  await drop(page, "second");
  await page.getByText("New students: 1. Waiting: 1. Seen before: 1.").waitFor();
  write({ "second/lee_12_104_a-1.txt": RIGHT });
  await drop(page, "second");
  await page.getByText("New students: 0. Waiting: 1. Seen before: 2.").waitFor();
  await button(page, "Take the work").click();
  await drop(page, "first");
  await page.getByText("Waiting: 0. Seen before: 2.").waitFor();
  assert.deepEqual(await verdicts(page), ["lee optimal", "smith optimal", "smith (13) unfinished"]);
});

test("late work in another folder or in a student's own zip adds no row unasked", async (t) => {
  const page = await open(await profile(t, browser));
  write({
    "early/ann/a.txt": RIGHT,
    "early/bob/a.txt": "AC AC",
    "own/moves.txt": RIGHT,
    "own/notes.txt": "Sorry",
  });
  write({ "late/ann.txt": RIGHT, "late/Bob-fixed.txt": RIGHT, "late/who.txt": RIGHT });
  zip("homework.zip", "own", ["moves.txt", "notes.txt"]);
  await drop(page, "early");
  await page.getByText("1 of 2 solved").waitFor();
  await drop(page, "late");
  await page.getByText("New students: 0. Waiting: 3.").waitFor();
  await drop(page, "homework.zip");
  await page.getByText("New students: 0. Waiting: 4.").waitFor();
  await button(page, "Take the work").click();
  await page.getByText("2 of 2 solved").waitFor();
  assert.equal(await page.locator(".whose select").count(), 2);
});
