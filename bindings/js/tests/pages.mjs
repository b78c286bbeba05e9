// Serving a folder, and opening it in each browser.

import assert from "node:assert/strict";
import { after, before, describe } from "node:test";
import puppeteer from "puppeteer-core";
import { preview } from "vite";
import { browserPath } from "../../../tests/browser/reports.mjs";

/** A static server, until the test ends. Returns its address. */
export async function serve(context, folder) {
  const options = { root: folder, build: { outDir: "." }, preview: { host: "127.0.0.1", port: 0 }, appType: "mpa" };
  const server = await preview({ ...options, configFile: false, logLevel: "silent" });
  context.after(() => server.close());
  return server.resolvedUrls.local[0];
}

/** `declare` gets a function that opens a page. That must throw no error, and fetch nothing from elsewhere. */
export function inEachBrowser(declare) {
  for (const [name, options] of Object.entries({
    Chromium: { browser: "chrome", executablePath: browserPath("chromium"), args: ["--no-sandbox"] },
    Firefox: { browser: "firefox", executablePath: browserPath("firefox", "firefox-esr") },
  })) {
    describe(name, { timeout: 600_000 }, () => {
      let browser;
      before(async () => {
        browser = await puppeteer.launch(options);
      });
      after(() => browser.close());
      declare(async (context, address, viewport = { width: 1200, height: 900 }) => {
        const [page, faults] = [await browser.newPage(), []];
        page.setDefaultTimeout(60_000);
        page.on("pageerror", (error) => faults.push(error.message));
        page.on(
          "request",
          (request) => /^(http:..127.0.0.1:|data:|blob:)/.test(request.url()) || faults.push(request.url()),
        );
        context.after(() => page.close().then(() => assert.deepEqual(faults, [])));
        await page.setViewport(viewport);
        await page.goto(address);
        return page;
      }, name);
    });
  }
}

/** Waits until an element's text matches. */
export async function sees(page, selector, pattern) {
  const matches = (selector, source) => new RegExp(source).test(document.querySelector(selector).textContent);
  await page.waitForFunction(matches, { polling: 50 }, selector, pattern.source).catch(async () => {
    assert.match(await page.$eval(selector, (node) => node.textContent), pattern);
  });
}
