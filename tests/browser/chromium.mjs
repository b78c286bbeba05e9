// Opening reports in Chromium.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { browserPath, report } from "./reports.mjs";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: browserPath("chromium") });
});

after(() => browser.close());

/** Runs `steps` on a report of `what`, which must log no error and fetch nothing. */
export async function withReport(what, steps, options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  await page.goto(report(what));
  const result = await steps(page);
  assert.deepEqual(faults, []);
  assert.doesNotMatch(await page.innerText("body"), /NaN|undefined/);
  await page.close();
  return result;
}

/** The point at these shares of an element's width and height, once it is in view. */
export async function pointIn(page, selector, across, down) {
  await page.locator(selector).evaluate((node) => node.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + across * width, y + down * height];
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const attributes = (page, selector, name) =>
  page.locator(selector).evaluateAll((nodes, name) => nodes.map((node) => node.getAttribute(name)), name);
