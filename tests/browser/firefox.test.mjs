// Firefox restores a form's values by itself, which could leave the menu over another piece's figures.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { browserPath, report, write } from "./reports.mjs";

test("Back and reload keep the choice in Firefox", async (context) => {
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
  await page.evaluate(() => history.back());
  await page.waitForSelector("#map image");
  assert.deepEqual(await shown(), expected);
  await page.reload();
  assert.deepEqual(await shown(), expected);
});
