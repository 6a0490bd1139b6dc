// Where the pages of a worksheet break, in both browsers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { ADDRESS, installed } from "./browser.js";

const SHEETS = [
  "disks=4&moves=5-35&count=7",
  "disks=5&rules=adjacent&moves=150-200&count=4",
  "disks=5&rules=cyclic&moves=40-60&count=6",
  "disks=5&rules=adjacent&goal=ABCAB&moves=55-62&count=3",
  "disks=9&moves=400-500&count=2",
  "disks=40&moves=3-9&count=2",
  "disks=20&goal=ABCABCABCABCABCABCAB&moves=5-9&count=3&each",
  "disks=6&pegs=4&moves=10-17&count=3&each",
  "disks=5&rules=adjacent&moves=150-200&count=3&each",
];
const BROWSERS = {
  chrome: {
    executablePath: installed(["chromium", "chromium-browser", "google-chrome"]),
    args: ["--disable-quic", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
  },
  firefox: { executablePath: installed(["firefox-esr", "firefox"]) },
};
const MARGIN = Object.fromEntries(["top", "right", "bottom", "left"].map((side) => [side, "0.5in"]));

for (const [name, options] of Object.entries(BROWSERS)) {
  test(`in ${name}, each heading has a puzzle under it and the key has its own page`, async (t) => {
    const browser = await launch({ browser: name, ...options });
    t.after(() => browser.close());
    for (const sheet of SHEETS) {
      const page = await browser.newPage();
      await page.goto(`${ADDRESS}#${sheet}&seed=1`);
      await page.waitForSelector(".key");
      for (const format of ["a4", "letter"]) {
        const input = await page.pdf({ format, margin: MARGIN });
        const pages = execFileSync("pdftotext", ["-", "-"], { input, encoding: "utf8" }).split("\f");
        const headed = pages.filter((text) => text.includes("Name:"));
        const where = `${sheet} on ${format}`;
        assert.equal(headed.length, sheet.includes("each") ? 3 : 1, where);
        for (const text of headed) assert.match(text, /Puzzle \d+\. It can/, where);
        assert.match(
          pages.find((text) => text.includes("Answer key")),
          /^\s*Answer key/,
          where,
        );
      }
      await page.close();
    }
  });
}
