// What a teacher decides in Check is kept, and reaches the course.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { button, downloaded, file, hanoi, launch, open, PHONE, profile, scratch } from "./browser.js";
import { choose, drop, name, openRow, RIGHT, row, verdict, write, zip } from "./marking.js";

const browser = await launch();
after(() => browser.close());
const shows = (page, text) => page.getByText(text).first().waitFor();
const wholeStorage = (page) => page.evaluate(() => JSON.stringify({ ...localStorage }));

/** Opens Print, and returns it with the moves of each puzzle. */
async function printed(t, link) {
  const page = await open(await profile(t, browser), link);
  await page.locator(".key li").first().waitFor();
  const key = await page.locator(".key li").allTextContents();
  return { page, key: key.map((moves) => moves.slice(5).replaceAll(", ", "\n").replaceAll("→", "->")) };
}

function writeWordFile(path, text) {
  const paragraphs = text.split("\n").map((line) => `<w:p><w:r><w:t>${line}</w:t></w:r></w:p>`);
  write({ "word/word/document.xml": `<w:document><w:body>${paragraphs.join("")}</w:body></w:document>` });
  zip(path, "word", ["word"]);
}

test("a class of 30 goes from a sheet to a filled gradebook, with a reload in the middle", async (t) => {
  const { page, key } = await printed(t, "#disks=4&moves=5-35&count=30&seed=1&each");
  const answer = (index) => `Puzzle ${index + 1}\n${key[index]}`;
  const path = (index, ending = "txt") => `thirty/pupil${index}_${100 + index}_${900 + index}_a.${ending}`;
  write(Object.fromEntries(key.slice(3).map((_, index) => [path(index + 3), answer(index + 3)])));
  write({
    [path(0, "html")]: `<p>Amy Adams - Puzzle&nbsp;1</p><p>${key[0].replaceAll("\n", "<br>")}</p>`,
    [path(2, "pdf")]: "%PDF-1.4\0",
    [path(3)]: `Puzzle 4\n${key[3].replace(/[ABC]/g, (peg) => ({ A: "oak", B: "elm", C: "ash" })[peg])}`,
    [path(4)]: "I ran out of time, sorry.",
    [path(5)]: `Puzzle 6\n${key[5].split("\n")[0]}`,
    [path(6)]: `Puzzle 17\n${key[6]}`,
    "pupil5 again.txt": answer(5),
    "grades.csv": [
      "Student,ID,Section,Hanoi (7)",
      "Points Possible,,,10",
      ...[...key, "paper"].map((_, index) => `Pupil ${index},${100 + index},A,`),
    ].join("\n"),
  });
  writeWordFile(path(1, "docx"), answer(1));
  await drop(page, "thirty");
  await shows(page, "25 of 30 solved");
  await shows(page, /puzzle 17.*pupil6.*pupil16|pupil6.*pupil16.*puzzle 17/i);
  const result = page.locator(".result");
  await openRow(page, "pupil6 ");
  await shows(page, 'It is headed "Puzzle 17"');
  await result.getByLabel("The puzzle that it answers").selectOption("7");
  await openRow(page, "pupil2 ");
  await result.getByText("Text to mark in place").click();
  await result.getByLabel("Their moves").fill(answer(2));
  await verdict(page, "optimal");
  await openRow(page, "pupil3 ");
  await verdict(page, "unreadable");
  await name(result, ["oak", "elm", "ash"]);
  await openRow(page, "pupil4 ");
  await result.getByLabel("Mark by hand").fill("0,5");
  await result.getByLabel("Comment").fill("Come and see me.");
  await drop(page, "pupil5 again.txt");
  await row(page, "pupil5 .*newer work waits").waitFor();
  assert.match(await downloaded(page, "Gradebook as CSV"), /\npupil5,.*,,105,,,,"Say whose/);
  await button(page, "Take the work").click();
  await shows(page, "29 of 30 solved");
  assert.doesNotMatch(await wholeStorage(page), /->|out of time/);

  await page.reload();
  await button(page, "Print").first().click();
  await page.getByLabel("Seed").fill("2");
  await drop(page, "thirty");
  await shows(page, "your decisions are back");
  await row(page, "pupil5 drop their work again").waitFor();
  await shows(page, "These students have no mark yet, and so no feedback: pupil5.");
  await drop(page, "pupil5 again.txt", "grades.csv");
  await shows(page, "29 of 30 solved");
  await page.getByLabel("Add a row for work on paper").selectOption("Pupil 30");
  await result.getByRole("heading", { name: "Pupil 30" }).waitFor();
  await result.getByLabel("Mark by hand").fill("1");
  await shows(page, "31 marks for Canvas");
  const marks = (await downloaded(page, "Filled gradebook")).match(/^Pupil \d+,.*/gm);
  assert.deepEqual(
    marks.map((line) => line.split(",").at(-1)),
    Array(31).fill("10").with(4, "5"),
  );
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Feedback as zip").click()]);
  execFileSync("python3", ["-m", "zipfile", "-e", await saved.path(), join(scratch, "back")]);
  assert.match(
    readFileSync(join(scratch, "back/pupil4_104_904_a.txt"), "utf8"),
    /0.5 of 1.*\nCome and see me/,
  );
});

test("a decision about changed work is asked again, and removing can be undone", async (t) => {
  const page = await open(await profile(t, browser), "#disks=3&view=check");
  write({ "few/ann/a.txt": "AC", "few/bob/a.txt": RIGHT, "few/cy/a.txt": RIGHT });
  await drop(page, "few");
  await page.getByLabel("Mark by hand").fill("0.5");
  await button(page, "Remove cy").click();
  await shows(page, "These students were removed: cy.");
  await page.reload();
  write({ "few/ann/a.txt": RIGHT });
  await drop(page, "few");
  await button(page, "Take the work").click();
  await openRow(page, "ann decide again");
  await shows(page, "you decided this: the mark 0.5");
  await button(page, "Drop it").click();
  await shows(page, "2 of 2 solved");
  await button(page, "Put back cy").click();
  await shows(page, "3 of 3 solved");

  write({ "few/ann/a.txt": "AC" });
  await drop(page, "few");
  await button(page, "Take the work").click();
  await row(page, "ann 1 move unfinished").waitFor();
  await button(page, "Forget the class").click();
  assert.doesNotMatch(await wholeStorage(page), /hanoi:class/);
  await button(page, "Undo").click();
  await shows(page, "2 of 3 solved");
  assert.match(await wholeStorage(page), /hanoi:class:1:/);
});

test("a later download does not bring back work that a loose file replaced, and names a loose row", async (t) => {
  const page = await open(await profile(t, browser), "#disks=3&view=check");
  const folder = (download, student) => `${download}/${student}_assignsubmission_file/a.txt`;
  for (const download of ["monday", "friday"])
    write({ [folder(download, "Flo_1")]: "AB", [folder(download, "Hal_2")]: RIGHT });
  write({ "Flo again.txt": RIGHT, "Lou.txt": "AB", [folder("friday", "Lou Late_3")]: RIGHT });
  await drop(page, "monday");
  await shows(page, "1 of 2 solved");
  await drop(page, "Flo again.txt", "Lou.txt");
  await page.locator(".whose").getByLabel("Lou.txt").selectOption("new");
  await button(page, "Take the work").click();
  await shows(page, "2 of 3 solved");
  await drop(page, "friday");
  await shows(page, "New students: 0. Waiting: 1. Seen before: 2.");
  await button(page, "Take the work").click();
  await shows(page, "3 of 3 solved");
  assert.match(await downloaded(page, "Gradebook as CSV"), /\nLou,.*,1,3,judge,/);
});

test("the mark of pasted text is asked again when the rules change, and a mistyped one hides nothing", async (t) => {
  const page = await open(await profile(t, browser), "#disks=1&view=check");
  write({ "pair/ann.pdf": "%PDF-1.4\0", "pair/bob.txt": "A->C" });
  await drop(page, "pair");
  await openRow(page, "ann ");
  await page.getByText("Text to mark in place").click();
  await page.getByLabel("Their moves").fill("A->B\nB->C");
  await shows(page, "2 of 2 solved");
  await page.reload();
  await drop(page, "pair");
  await row(page, "ann 1 of 1 by hand").waitFor();
  await page.getByLabel("Only the fewest moves").check();
  await row(page, "ann paste their text again").waitFor();
  await page.getByLabel("Only the fewest moves").uncheck();
  await row(page, "ann 1 of 1 by hand").waitFor();

  await openRow(page, "bob ");
  await verdict(page, "optimal");
  await page.getByLabel("Mark by hand").fill("10");
  await shows(page, "A mark is a number from 0 to 1.");
  await row(page, "bob no mark yet optimal").waitFor();
});

test("the same students' next assignment is a new class", async (t) => {
  const page = await open(await profile(t, browser), "#disks=3&view=check");
  write({ "one/ann.txt": RIGHT, "one/bob.txt": "AC", "two/ann.txt": "AB AC BC", "two/bob.txt": "AB" });
  await drop(page, "one");
  await page.getByLabel("Mark by hand").fill("0");
  await button(page, "Close the class").click();
  await page.getByLabel("Disks").fill("2");
  await drop(page, "two");
  await row(page, "ann 3 moves optimal").waitFor();
});

test("a class that was stored in version 1 comes back", async (t) => {
  const page = await open(await profile(t, browser), "#view=check");
  const text = readFileSync(new URL("class-1.json", import.meta.url), "utf8");
  await page.evaluate((text) => localStorage.setItem(`hanoi:class:1:${JSON.parse(text).id}`, text), text);
  write({ "old/lee_12_102_a.txt": "AB AC BC", "old/smith_11_101_a.txt": "AB" });
  await drop(page, "old");
  await row(page, "lee 3 moves optimal").waitFor();
  await row(page, "smith 0.5 of 1 by hand").waitFor();
});

test("a class stays with its sheet, and another sheet is doubted before anyone fails", async (t) => {
  const { page, key } = await printed(t, "#disks=4&moves=5-35&count=8&seed=1&each");
  write(Object.fromEntries(key.map((moves, at) => [`eight/s${at}.txt`, `Puzzle ${at + 1}\n${moves}`])));
  await drop(page, "eight");
  await shows(page, "8 of 8 solved");
  await button(page, "Print").first().click();
  await page.getByLabel("Seed").fill("2");
  await page.locator(".sheet-name", { hasText: "8 puzzles, seed 2" }).first().waitFor();
  write({ "late.txt": "Puzzle 1\nAB" });
  await drop(page, "late.txt");
  await button(page, "Leave it out").click();
  await shows(page, "8 of 8 solved");
  await button(page, "Print").first().click();
  await button(page, "Mark answers to this sheet").click();
  await button(page, "Mark the class against that").click();
  await shows(page, "Is this the sheet that the class was given?");
  assert.doesNotMatch(await downloaded(page, "Gradebook as CSV"), /,judge,0,/);
  await button(page, "It is the right sheet").click();
  assert.match(await downloaded(page, "Gradebook as CSV"), /,judge,0,/);
});

test("each part of Print's first sheet is marked, as by the command", async (t) => {
  const { page, key } = await printed(t, "#view=print");
  const command = await page.locator(".key code").last().textContent();
  const whole = (key) => key.map((moves, at) => `Puzzle ${at + 1}\n${moves}\n`).join("\n");
  write({ "six/ann.txt": whole(key), "six/bob.txt": whole(key.with(3, key[3].slice(0, 9))) });
  write({ "six.jsonl": hanoi(command.split(" ").slice(1)) });
  await drop(page, "six");
  await row(page, "ann 6 of 6").waitFor();
  await openRow(page, "bob 5 of 6");
  await verdict(page, "unfinished");
  await button(page, "2: optimal").click();
  await verdict(page, "optimal");
  const own = hanoi("verify --each six --puzzles six.jsonl --whole-sheet --csv --excel".split(" "));
  assert.equal(await downloaded(page, "Gradebook as CSV"), own);
});

test("one student's late folder is one question, in view, and long names stay whole", async (t) => {
  const page = await open(await profile(t, browser, PHONE), "#disks=3&view=check");
  const names = ["Maximiliana Featherstonehaugh-Cholmondeley", ...[..."abcdefghijklmnopqrst"]];
  await choose(
    page,
    names.map((name) => file(`${name}.txt`, RIGHT)),
  );
  await shows(page, "21 of 21 solved");
  assert.ok((await page.locator(".answers bdi", { hasText: "Maximiliana" }).boundingBox()).width > 150);
  await button(page, "Forget the class").scrollIntoViewIfNeeded();
  write({ "zed/answer.txt": RIGHT, "zed/notes.txt": "Sorry" });
  await drop(page, "zed");
  await shows(page, "New students: 0. Waiting: 1.");
  await page.waitForFunction(() => {
    const { top, bottom } = document.querySelector(".whose select").getBoundingClientRect();
    return top > 0 && bottom < innerHeight;
  });
  await button(page, "It holds several students").click();
  await shows(page, "New students: 0. Waiting: 2.");
});
