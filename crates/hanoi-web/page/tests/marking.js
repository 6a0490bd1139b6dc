// What the tests of marking share.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { downloaded, hanoi, scratch } from "./browser.js";

export const RIGHT = "AC AB CB AC BA BC AC";
export const verdict = (page, text) => page.locator(".result h2", { hasText: text }).waitFor();
export const row = (page, name) =>
  page.locator(".answers").getByRole("button", { name: new RegExp(`^${name}`) });
/** By key, since the page takes two quick clicks in one place for a double tap, and drops the second. */
export const openRow = (page, name) => row(page, name).press("Enter");
export const choose = (page, files) => page.getByLabel("Choose files").setInputFiles(files);
export const worded = (names) => hanoi(["solve", "3"]).replace(/[ABC]/g, (peg) => names["ABC".indexOf(peg)]);
export const verdicts = async (page) =>
  (await downloaded(page, "Gradebook as CSV"))
    .trim()
    .split("\r\n")
    .slice(1)
    .map((row) => row.replace(/,(true|false),[^,]*,(\w+).*/, " $2"));

export function write(files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), text);
  }
}

export function zip(name, folder, entries) {
  execFileSync("python3", ["-m", "zipfile", "-c", join(scratch, name), ...entries], {
    cwd: join(scratch, folder),
  });
}

export async function drop(page, ...paths) {
  const mouse = await page.context().newCDPSession(page);
  const data = { items: [], files: paths.map((path) => join(scratch, path)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await mouse.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
}

/** `names` are those of pegs A, B and C. */
export async function name(scope, names) {
  const details = scope.locator("details", { hasText: "Peg names" });
  await details.evaluate((details) => details.setAttribute("open", ""));
  for (const [index, peg] of [..."ABC"].entries()) await scope.getByLabel(`(${peg})`).fill(names[index]);
}
