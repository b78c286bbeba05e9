// The report, used as a reader would use it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { attributes, PHONE, pointIn, texts, withReport } from "./chromium.mjs";
import { tablewalk, write } from "./reports.mjs";

const TWO_PIECES = ["--piece knight -n 8..12", "--piece zebra -n 8..12"];

test("Back, reload and a link keep the choice", () =>
  withReport(TWO_PIECES, async (page) => {
    await page.selectOption("#series", "zebra");
    await page.press("#size", "ArrowLeft");
    const [link, figures] = [page.url(), await page.innerText("#figures")];
    assert.match(figures, /Mean\s+3.775/);
    const elsewhere = () => page.goto(write("other.html", "<p>Elsewhere"));
    for (const leaveAndReturn of [
      () => elsewhere().then(() => page.goBack()),
      () => page.reload(),
      () => elsewhere().then(() => page.goto(link)),
    ]) {
      await leaveAndReturn();
      assert.deepEqual(
        [await page.inputValue("#series"), await page.innerText("#size-text"), await page.innerText("#figures")],
        ["zebra", "11 × 11", figures],
      );
    }
  }));

test("the histogram answers to keys and the pointer, down to its smallest share", () =>
  withReport("--piece knight -n 8,60", async (page) => {
    await page.press("#histogram", "End");
    assert.match(await page.innerText("#bar-text"), /^Distance 40: \d+ pairs \(0\.00+[1-9]\d*%\)$/);
    await page.press("#size", "Home");
    await page.press("#histogram", "ArrowRight");
    assert.match(await page.innerText("#bar-text"), /^Distance 1: 336 pairs/);
    await page.hover('#histogram [data-bar="2"]');
    assert.equal(await page.innerText("#bar-text"), "Distance 3: 1,536 pairs (38.1%)");
  }));

test("the map has axes, and gives a square's value to a pointer, a tap and the keys", () => {
  write("m.txt", "....\n.#..\n");
  return withReport(
    "--map m.txt --piece grid4",
    async (page) => {
      await page.mouse.move(...(await pointIn(page, "#map image", 0.9, 0.8)));
      assert.equal(await page.innerText("#map-text"), "Square 1,3: 5 to the farthest");
      await page.touchscreen.tap(...(await pointIn(page, "#map image", 0.4, 0.8)));
      assert.equal(await page.innerText("#map-text"), "Square 1,1: a wall");
      assert.deepEqual(await texts(page, "#map text"), ["0", "1", "0", "1", "2", "3", "column", "row"]);
      await page.reload();
      await page.waitForSelector("#map image");
      await page.press("#measure", "Tab");
      assert.equal(await page.innerText("#map-text"), "Square 0,0: 4 to the farthest");
      await page.keyboard.press("ArrowRight");
      assert.equal(await page.innerText("#map-text"), "Square 0,1: 3 to the farthest");
    },
    { hasTouch: true },
  );
});

test("the download is the CSV of stats in the table's order, with rules told apart", () =>
  withReport(["--piece knight -n 8..10", "--piece knight -n 8..10 --wrap both"], async (page) => {
    await page.press("th:has-text('Mean') button", "Enter");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    const [header, ...rows] = readFileSync(await download.path(), "utf8")
      .trim()
      .split("\n");
    const [statsHeader, statsRow] = tablewalk("stats --piece knight -n 8 --format csv").split("\n");
    assert.ok(header === statsHeader && rows.includes(statsRow));
    const means = await texts(page, "td:nth-child(8)");
    assert.deepEqual(
      rows.map((row) => Number(row.split(",")[10]).toFixed(3)),
      means,
    );
    assert.deepEqual(means, [...means].sort());
    assert.deepEqual(new Set(rows.map((row) => row.split(",").at(-1))), new Set(["knight", "knight (wrap: both)"]));
  }));

test("one board has its histogram, its map, its moves, and nothing that needs more", () =>
  withReport("--moves 'north:-1,0 east:0,1 south:1,0 west:0,-1 dive:3,0@2' -n 9", async (page) => {
    await page.waitForSelector("#map image");
    const visible = await Promise.all(["histogram", "size", "growth", "shape"].map((id) => page.isVisible(`#${id}`)));
    assert.deepEqual(visible, [true, false, false, false]);
    assert.match(await page.innerText("#moves"), /dive \(3 down, cost 2\)/);
  }));

test("scaled costs give the same shape, and two costs a smooth one", async () => {
  const heights = (straight, diagonal) => {
    const moves = [
      [0, 1],
      [1, 0],
      [0, -1],
      [-1, 0],
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
    ].map(([row, col]) => `${row},${col}@${row && col ? diagonal : straight}`);
    return withReport(`--moves '${moves.join(" ")}' -n 40`, async (page) =>
      (await attributes(page, "[data-bar]", "height")).map(Number),
    );
  };
  assert.deepEqual(await heights(1.5, 1.5), await heights(1, 1));
  const bars = await heights(10, 14);
  assert.deepEqual(bars, await heights(1, 1.4));
  const peaks = bars.filter((height, bar) => height > 1.1 * Math.max(bars[bar - 1], bars[bar + 1]));
  assert.ok(bars.length > 40 && peaks.length === 0, `${bars}`);
});

test("a wide board has a wide map", () =>
  withReport("--piece king -n 200x300", async (page) => {
    const { width, height } = await page.locator("#map image").boundingBox();
    assert.ok(Math.abs(width / height - 1.5) < 0.01);
  }));

test("terrains, shapes and many pieces are distinct series, whose lines go one way", async () => {
  write("v.txt", ".~.\n...\n");
  const seriesOf = (what) => withReport(what, (page) => texts(page, "#series option"));
  const terrains = await seriesOf([3, 9].map((cost) => `--map v.txt --piece king --terrain ~=${cost}`));
  assert.match(terrains.join(), /terrain 1 to 3.*terrain 1 to 9/);
  assert.deepEqual(await seriesOf("--piece knight -n 8,16,32,5x40"), ["knight", "knight, 5 x n"]);
  const pieces = "king knight zebra camel giraffe rook bishop queen grid4 octile".split(" ");
  await withReport(
    pieces.map((piece) => `--piece ${piece} -n 6,9`),
    async (page) => {
      const colours = await page
        .locator("#growth polyline")
        .evaluateAll((lines) => lines.map((line) => getComputedStyle(line).stroke));
      assert.equal(new Set(colours).size, pieces.length);
    },
  );
});

test("the growth chart gives every piece's values, and a row shows its board", () =>
  withReport(TWO_PIECES, async (page) => {
    await page.mouse.move(...(await pointIn(page, "#growth", 0.02, 0.5)));
    assert.match(await page.innerText("#growth-text"), /n = 8\s+knight: 6 \/ 4 \/ 2.879\s+zebra: \d/);
    await page.click("tr:has-text('zebra'):has-text('10 × 10') td:nth-child(6)");
    await page.waitForSelector("#subject:has-text('zebra, 10 × 10')");
    assert.match(await page.innerText("#figures"), /Mean\s+3.707/);
  }));

test("print has the whole table, and keys with their colours", () =>
  withReport("--piece king -n 1..73", async (page) => {
    await page.emulateMedia({ media: "print", colorScheme: "dark" });
    await page.setViewportSize({ width: 720, height: 1000 });
    const printed = await page.evaluate(() => {
      const frame = document.getElementById("table-frame");
      const swatches = [...document.querySelectorAll(".swatch")].map((node) => getComputedStyle(node).printColorAdjust);
      return [
        frame.scrollHeight <= frame.clientHeight,
        frame.scrollWidth <= frame.clientWidth,
        [...new Set(swatches)],
        getComputedStyle(document.body).color,
      ];
    });
    assert.deepEqual(printed, [true, true, ["exact"], "rgb(28, 30, 33)"]);
  }));

test("a phone has step buttons, a readout that follows a finger, and rows that keep their names", () =>
  withReport(
    "--piece knight -n 5..40",
    async (page) => {
      await page.tap("#smaller");
      assert.equal(await page.innerText("#size-text"), "39 × 39");
      const touch = await page.context().newCDPSession(page);
      const [x, y] = await pointIn(page, "#histogram", 0.3, 0.5);
      const readings = [];
      for (const [type, by] of [
        ["touchStart", 0],
        ["touchMove", 60],
        ["touchMove", 120],
      ]) {
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + by, y }] });
        await page.waitForFunction((seen) => !seen.includes(document.getElementById("bar-text").textContent), readings);
        readings.push(await page.innerText("#bar-text"));
      }
      const [readout, controls] = await Promise.all(
        ["#bar-text", "#controls"].map((id) => page.locator(id).boundingBox()),
      );
      assert.ok(readout.y >= controls.y + controls.height && readout.y < y, "above the finger, and below the controls");
      await page.locator("#table-frame").evaluate((frame) => frame.scrollTo(2000, 0));
      const name = page.locator("td").first();
      assert.ok((await name.boundingBox()).x >= 0);
      assert.equal(await name.innerText(), "knight\n5 × 5");
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
    },
    PHONE,
  ));

test("large costs keep their labels in view, and columns their decimals", () =>
  withReport(
    "--moves '0,1@123456789.5 1,0@123456789.5' -n 2..9",
    async (page) => {
      const isInside = (label) => {
        const [inner, outer] = [label, label.closest("svg")].map((node) => node.getBoundingClientRect());
        return inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
      };
      for (const label of await page.locator("svg text").all())
        assert.ok(await label.evaluate(isInside), await label.textContent());
      for (const column of [6, 8])
        assert.equal(
          new Set((await texts(page, `td:nth-child(${column})`)).map((text) => text.split(".")[1]?.length)).size,
          1,
        );
    },
    PHONE,
  ));

test("robots and graphs are spoken of in their own terms", () => {
  write("metro.csv", "Harbour,Market,3\nMarket,Museum,4.5\n");
  return withReport(["--piece robot -n 4,5", "--graph metro.csv --both-ways"], async (page) => {
    assert.match(await page.innerText("header"), /3 nodes: how far apart two nodes are.*4 one-way edges/s);
    assert.match(await page.innerText("#figures"), /7.5 from Harbour to Museum/);
    assert.equal(await page.isVisible("#map"), false);
    await page.selectOption("#series", "robot");
    await page.waitForSelector("#map-text:has-text('best heading')");
    assert.match(await page.innerText("header"), /a pose and another square.*F \(1 forward\), CW \(turn right\)/s);
  });
});

test("names stay text, in the dark", () => {
  write("p.toml", "name = '</script><img src=x>'\nmoves = [{ leap = [0, 1], cost = 0.5 }]");
  return withReport(
    ["--piece p.toml -n 1..9", "--piece king -n 1..9"],
    async (page) => {
      assert.match(await page.innerText("h1"), /<\/script><img src=x>, king/);
      await page.press("#size", "Home");
      assert.equal(await page.innerText("#bar-text"), "No square reaches another.");
      assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(21, 23, 26)");
    },
    { colorScheme: "dark" },
  );
});
