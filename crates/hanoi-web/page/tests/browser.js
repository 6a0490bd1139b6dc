// What the tests share: a browser, the built page, and the binary.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ADDRESS = pathToFileURL(process.env.HANOI_PAGE).href;
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SOLUTION = ["AC", "AB", "CB", "AC", "BA", "BC", "AC"];
export const scratch = mkdtempSync(join(tmpdir(), "hanoi-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function installed(names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function launch() {
  const executablePath = installed(["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({
    args: ["--disable-quic"],
    ...(executablePath ? { executablePath } : { channel: "chrome" }),
  });
}

/** A browser profile for one test, which fails if a page throws or makes a request. */
export async function profile(test, browser, options = {}) {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(Number(process.env.HANOI_PATIENCE ?? 20_000));
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("request", (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

export async function open(context, link = "") {
  const page = await context.newPage();
  await page.goto(ADDRESS + link);
  await page.locator("nav").waitFor();
  return page;
}

export const peg = (page, name) => page.locator(".scene > .board").getByLabel(new RegExp(`^Peg ${name}`));
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const says = (page, text) => page.locator(".message", { hasText: text }).waitFor();
export const holds = (page, name, disks) => peg(page, `${name}: (disks? )?${disks}(;|$)`).waitFor();

export const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
export const moves = (page, count) =>
  page.locator(".figures div", { hasText: new RegExp(`^Moves${count}$`) }).waitFor();

export const stored = (page) =>
  page.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.includes(":game:"))
      .map((key) => JSON.parse(localStorage.getItem(key)).games[0]),
  );

export const follow = async (page, link) => {
  await page.evaluate((link) => location.assign(`#${link}`), link);
  await page.waitForFunction((link) => location.hash !== `#${link}`, link);
};

export async function type(page, moves) {
  for (const key of moves.join("")) await page.keyboard.press(key.toLowerCase());
}

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

export function hanoi(args, input = "") {
  const env = { ...process.env, HANOI_HOME: scratch, XDG_STATE_HOME: scratch };
  return spawnSync(process.env.HANOI_BINARY, args, { input, env, cwd: scratch, encoding: "utf8" }).stdout;
}
