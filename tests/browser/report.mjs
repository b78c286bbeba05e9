// Drives a report in headless Chromium. Run by `.ci/run`, with tablewalk on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "tablewalk-"));
const tablewalk = (line) => execFileSync("tablewalk", line.split(" "), { cwd: folder, encoding: "utf8", stdio: "pipe" });
let browser;

before(async () => {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs `steps` on a report of `what`, which must log no error and fetch nothing. */
async function withReport(what, options, steps) {
  tablewalk(`report ${what} -o report.html`);
  const page = await browser.newPage(options);
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  await steps(page);
  assert.deepEqual(faults, []);
  assert.doesNotMatch(await page.innerText("body"), /NaN|undefined/);
  await page.close();
}

test("the slider and the histogram work by keyboard and by pointer", () =>
  withReport("--piece knight -n 8..12", {}, async (page) => {
    assert.match(await page.innerText("#figures"), /Diameter\s+8 /);
    const lastMap = await page.getAttribute("#map", "src");
    await page.press("#size", "Home");
    assert.equal(await page.innerText("#size-text"), "8 × 8");
    assert.match(await page.innerText("#figures"), /Diameter\s+6 /);
    assert.notEqual(await page.getAttribute("#map", "src"), lastMap);
    await page.press("#histogram", "ArrowRight");
    assert.match(await page.innerText("#bar-text"), /^Distance 1: 336 pairs/);
    await page.hover('#histogram [data-bar="2"] + rect');
    assert.match(await page.innerText("#bar-text"), /^Distance 3: 1,536 pairs/);
  }));

test("the table sorts, and the download is the CSV of stats", () =>
  withReport("--piece knight -n 8..12", {}, async (page) => {
    await page.press("th:has-text('Board') button", "Enter");
    assert.match(await page.innerText("tbody tr:first-child"), /12 × 12/);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    assert.equal(readFileSync(await download.path(), "utf8"), tablewalk("stats --piece knight -n 8..12 --format csv"));
  }));

test("pieces are compared, and their names stay text, on a dark phone", () => {
  writeFileSync(join(folder, "p.toml"), "name = '</script><img src=x>'\nmoves = [{ leap = [0, 1], cost = 0.5 }]");
  for (const piece of ["p.toml", "king"]) tablewalk(`build --piece ${piece} -n 1..9`);
  return withReport("tables", { viewport: { width: 360, height: 700 }, colorScheme: "dark" }, async (page) => {
    assert.match(await page.innerText("h1"), /<\/script><img src=x>, king/);
    await page.selectOption("#series", "king");
    assert.match(await page.innerText("#figures"), /Diameter\s+8 /);
    await page.press("#size", "Home");
    assert.equal(await page.innerText("#bar-text"), "No square reaches another.");
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(21, 23, 26)");
  });
});
