// The playground, as a visitor uses it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { builtBy, project, write } from "./installed.mjs";
import { inEachBrowser, sees, serve } from "./pages.mjs";

const site = join(process.env.CARGO_TARGET_DIR, "playground");

/** The centre of a square of a board of 5 x 5. */
async function centre(page, row, col) {
  await page.$eval("#board", (board) => board.scrollIntoView({ block: "center" }));
  const { x, y, width, height } = await (await page.$("#board")).boundingBox();
  const side = Math.min(width, height) / 5;
  return [x + width / 2 + (col - 2) * side, y + height / 2 + (row - 2) * side];
}

async function type(page, selector, text) {
  await page.$eval(selector, (box) => box.select());
  await page.type(selector, text);
  await page.keyboard.press("Tab");
}

inEachBrowser((visit, browser) => {
  const small = async (context, viewport) => {
    const page = await visit(context, `${await serve(context, site)}#piece=grid4&size=5x5`, viewport);
    await sees(page, "#figures", /Diameter8Mean3.333/);
    return page;
  };

  test("a path follows the pointer, painting and undo, and the address keeps the level", async (context) => {
    const page = await small(context);
    await page.mouse.click(...(await centre(page, 0, 0)));
    await page.mouse.click(...(await centre(page, 0, 4)));
    await sees(page, "#board-text", /0,0 to 0,4: distance 4, by R R R R/);
    await page.click("[value=Infinity]");
    await page.mouse.move(...(await centre(page, 0, 2)));
    await page.mouse.down();
    await page.mouse.move(...(await centre(page, 3, 2)));
    await page.mouse.up();
    await sees(page, "#board-text", /distance 12/);
    await sees(page, "#figures", /Diameter12/);

    // The command that it shows builds the table that it offers.
    const [table, board] = await page.evaluate(() =>
      Promise.all(
        ["table-link", "board-link"].map(async (id) => [
          ...new Uint8Array(await (await fetch(document.getElementById(id).href)).arrayBuffer()),
        ]),
      ),
    );
    write("board.txt", Buffer.from(board));
    assert.ok(builtBy(await page.$eval("#command", (node) => node.textContent)).equals(Buffer.from(table)));

    const address = await page.evaluate(() => location.href);
    await page.click("#undo");
    await sees(page, "#board-text", /distance 4,/);
    await sees(await visit(context, address), "#figures", /Diameter12/);
  });

  test("the keys do as much, and a newer edit cancels an older build", async (context) => {
    const page = await small(context);
    await page.focus("#board");
    for (const key of ["Enter", "ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
    await sees(page, "#board-text", /2,2 to 1,1: distance 2/);
    await type(page, "#piece", "leaper:7,12");
    await page.focus("#size");
    await page.keyboard.press("End");
    await sees(page, "#command", /-n 200 --piece leaper:7,12/);
    await type(page, "#piece", "WF");
    await sees(page, "#figures", /Diameter199/);
    await page.select("#hex", "odd-r");
    await page.select("#choices", "hex");
    await sees(page, "#figures", /Diameter299/);
  });

  test("a bad piece or file gets its error as text, and the board is kept", async (context) => {
    const page = await small(context);
    await type(page, "#piece", "<img src=x>");
    await sees(page, "#notice", /<img src=x>/);
    await page.click("#undo");
    await sees(page, "#table-link[href], #notice", /^$/);
    const upload = async (path) => (await page.$("#file")).uploadFile(path);
    await upload(write("marsh.txt", "..~\n#..\n"));
    await sees(page, "#notice", /unknown symbol "~"/);
    await sees(page, "#size-text", /5 × 5/);
    await type(page, "#legend", "~=5");
    await sees(page, "#figures", /Diameter6/);
    builtBy("tablewalk build -n 7 --piece king --wrap both -o playground.twk");
    await upload(join(project, "playground.twk"));
    await sees(page, "#figures", /Diameter3/);
    for (const [example, size] of [
      ["A keep", /10 × 20/],
      ["A maze", /7 × 11/],
      ["An island", /×/],
      ["A warehouse", /×/],
    ]) {
      const before = await page.evaluate(() => location.hash);
      await page.select("#example", example);
      await page.waitForFunction((before) => location.hash !== before, {}, before);
      await sees(page, "#size-text", size);
    }
  });

  test("it fits a phone, and a finger picks and paints", async (context) => {
    const page = await small(context, {
      width: 360,
      height: 700,
      ...(browser === "Chromium" && { hasTouch: true, isMobile: true }),
    });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
    const tap = async (row, col) =>
      browser === "Chromium"
        ? page.touchscreen.tap(...(await centre(page, row, col)))
        : page.mouse.click(...(await centre(page, row, col)));
    await tap(4, 0);
    await tap(4, 1);
    await page.click("[value='9']");
    await tap(4, 1);
    await sees(page, "#board-text", /4,0 to 4,1: distance 9/);
  });
});
