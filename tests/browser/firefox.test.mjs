// Firefox restores a form's values by itself, which could leave the menu over another piece's figures.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { browserPath, report, write } from "./reports.mjs";

test("Back and reload keep the choice in Firefox", { timeout: 180_000 }, async (context) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: browserPath("firefox", "firefox-esr") });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const shown = () =>
    page.evaluate(() =>
      ["series", "size-text"]
        .map((id) => document.getElementById(id).value)
        .concat(document.querySelectorAll("dd")[2].firstChild.data),
    );
  await page.goto(report(["--piece knight -n 8..12", "--piece zebra -n 8..12"]));
  await page.select("#series", "zebra");
  await page.click("#smaller");
  const expected = ["zebra", "11 × 11", "3.775 "];
  assert.deepEqual(await shown(), expected);
  await page.goto(write("other.html", "<p>Elsewhere"));
  // Puppeteer is not told when Firefox takes a page from its cache, so the page itself is watched.
  for (const navigation of ["history.back()", "location.reload()"]) {
    await page.evaluate(`window.isLeaving = true; setTimeout(() => ${navigation})`);
    const hasArrived = () =>
      page.evaluate(() => !window.isLeaving && !!document.querySelector("#map image")).catch(() => false);
    while (!(await hasArrived())) await setTimeout(100, null, { signal: context.signal });
    assert.deepEqual(await shown(), expected, navigation);
  }
});
