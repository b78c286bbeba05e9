// Whether a reader can see, reach and understand what the report shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { attributes, PHONE, pointIn, texts, withReport } from "./chromium.mjs";
import { write } from "./reports.mjs";

const WIDER_PHONE = { ...PHONE, viewport: { width: 390, height: 844 } };

test("a comparison's slider has room on a phone, and a touch takes the size under it", () =>
  withReport(
    "--piece knight --piece zebra -n 8..28",
    async (page) => {
      assert.ok((await page.locator("#size").boundingBox()).width > 120);
      await page.touchscreen.tap(...(await pointIn(page, "#size", 0.5, 0.5)));
      assert.equal(await page.innerText("#size-text"), "18 × 18");
    },
    WIDER_PHONE,
  ));

test("a swipe on the map scrolls the page", () =>
  withReport(
    "--piece knight -n 8..12",
    async (page) => {
      const [x, y] = await pointIn(page, "#map image", 0.5, 0.8);
      const before = await page.evaluate(() => window.scrollY);
      const touch = await page.context().newCDPSession(page);
      for (const by of [0, 30, 60, 90, 120])
        await touch.send("Input.dispatchTouchEvent", {
          type: by ? "touchMove" : "touchStart",
          touchPoints: [{ x, y: y - by }],
        });
      await page.waitForFunction((before) => window.scrollY > before + 50, before);
    },
    WIDER_PHONE,
  ));

test("long figures fit a desktop, and a graph gives its nodes once", async () => {
  write("the-old-quarter-of-town.txt", `${".".repeat(170)}\n`.repeat(150).replace(".", "#"));
  write("roads-of-the-old-quarter.txt", Array.from({ length: 3000 }, (_, at) => `${at} ${at + 1} 12.5\n`).join(""));
  for (const rules of [
    "--map the-old-quarter-of-town.txt --piece octile",
    "--graph roads-of-the-old-quarter.txt --both-ways",
  ]) {
    const fits = async (page) => {
      assert.ok(await page.locator("#table-frame").evaluate((frame) => frame.scrollWidth <= frame.clientWidth));
      return page.innerText("#rows");
    };
    const row = await withReport(rules, fits, { viewport: { width: 1280, height: 800 } });
    assert.equal(row.match(/\b(3,001|25,499)\b/g).length, 1);
  }
});

test("every bar with pairs shows, and an outlying farthest pair is pointed out", () => {
  const star = Array.from({ length: 400 }, (_, at) => `0 ${at + 1} 1\n`).join("");
  write("star.txt", `${star}36607 37335 9\n`);
  return withReport("--graph star.txt --one-way", async (page) => {
    assert.ok(Number((await attributes(page, "[data-bar]", "height")).at(-1)) >= 2);
    assert.match(await page.innerText("#remarks"), /outside the largest component, in one of 2 nodes/);
    assert.match(await page.innerText("#figures"), /from node 36607 to node 37335/);
    await page.press("#histogram", "End");
    assert.match(await page.innerText("#bar-text"), /: 1 pair \(/);
  });
});

test("a graph lists its most and least central nodes", () => {
  write("line.txt", "a b\nb c\nc d\nd e\nx y\n");
  return withReport("--graph line.txt --both-ways", async (page) => {
    assert.deepEqual(await texts(page, "#nodes tr > :first-child"), "Most central,c,b,d,Least central,e,a".split(","));
    assert.deepEqual(await texts(page, "#nodes tr:nth-child(2) td"), ["c", "3", "0.66667", "2", "4"]);
  });
});

test("figures are defined, and those that seem to disagree are explained", async () => {
  await withReport("--piece robot -n 5", async (page) => {
    assert.match(await page.innerText("#remarks"), /best heading/);
    assert.match(await page.innerText("#meanings"), /Diameter The largest.*Wiener index The sum/s);
  });
  await withReport("--moves '0,1 1,0@2' -n 3", async (page) => {
    assert.match(await page.innerText("#remarks"), /one component, but some moves go one way/);
    assert.match(await page.innerText("#figures"), /Wiener index\s+none as some move cannot be reversed/);
    assert.equal(await page.innerText("#moves"), "Moves: R1 (1 right), D1 (1 down, cost 2).");
  });
});

test("an address that names no board says so, and scrubbing rewrites it seldom", () =>
  withReport("--piece king --piece rook -n 2..40", async (page) => {
    for (const [address, notice] of [
      ["rules=rook", /gives no size, so this is rook, 40 × 40/],
      ["rules=rook&size=99x99", /no size “99x99”.*rook, 40 × 40/],
      ["rules=pawn&size=7x7", /no rules “pawn”.*king, 7 × 7/],
    ]) {
      await page.goto(`${page.url().split("#")[0]}#${address}`);
      await page.getByText(notice).waitFor();
    }
    const rewrites = await page.evaluate(() => {
      let count = 0;
      const [replace, slider, started] = [
        history.replaceState.bind(history),
        document.getElementById("size"),
        Date.now(),
      ];
      history.replaceState = (...all) => replace(...all) ?? count++;
      for (let step = 0; step < 39; step++) Object.assign(slider, { value: step }).dispatchEvent(new Event("input"));
      return count - (Date.now() - started) / 400;
    });
    assert.ok(rewrites <= 7);
    await page.waitForURL(/size=40x40$/);
    assert.equal(await page.innerText("#notice"), "");
  }));

test("the reader chooses the measure, and sees the formulas", () =>
  withReport("--piece grid4 -n 1..9", async (page) => {
    await page.selectOption("#measure", "closeness");
    await page.reload();
    await page.waitForSelector("#map-key:has-text('closeness')");
    await page.press("#map", "Home");
    assert.equal(await page.innerText("#map-text"), "Square 0,0: 0.12346 closeness");
    assert.match(await page.innerText("#formulas"), /diameter of grid4, for n ≥ 1, checked up to 9:\s+2n - 2/);
  }));

test("hexagons and floors are pointed at where they are drawn", async () => {
  const read = (rules, points) =>
    withReport(rules, async (page) => {
      const found = [];
      for (const point of points) {
        await page.mouse.move(...(await pointIn(page, "#map image", ...point)));
        found.push((await page.innerText("#map-text")).split(/[ :]/)[1]);
      }
      return found;
    });
  const column = [
    [0.5, 0.25],
    [0.5, 0.75],
  ];
  assert.deepEqual(await read("-n 2x2 --hex odd-r", column), ["0,1", "1,0"]);
  assert.deepEqual(await read("-n 2x2 --hex even-r", column), ["0,0", "1,1"]);
  assert.deepEqual(await read("-n 2x3x3 --piece grid6", [[0.9, 0.1]]), ["1,0,2"]);
});

test("a pocket does not flatten the map, and what is read out is right", () => {
  write("pocket.txt", `..#${".".repeat(37)}\n###${".".repeat(37)}\n${`${".".repeat(40)}\n`.repeat(28)}`);
  return withReport("--map pocket.txt --piece octile --betweenness", async (page) => {
    await page.selectOption("#measure", "closeness");
    await page.waitForSelector("#map-key:has-text('or more closeness')");
    assert.match(await page.innerText("#map-key"), /^0\.03\d+\s*0\.07\d+ or more/);
    await page.selectOption("#measure", "total");
    await page.waitForSelector("#map-key:has-text('or less')");
    await page.press("#map", "Home");
    assert.equal(await page.innerText("#map-text"), "Square 0,0: 1 to all others together");
    await page.selectOption("#measure", "betweenness");
    await page.click("#rows td:nth-child(3)");
    assert.match(page.url(), /measure=betweenness/);
  });
});

test("nodes are ranked by the measure that is chosen, and a long name leaves a phone its figures", () => {
  write("fork.txt", `hub,a,1\nhub,b,1\nhub,${"c".repeat(200)},50\na,d,0.01\n`);
  return withReport(
    "--graph fork.txt --both-ways",
    async (page) => {
      assert.notEqual(await page.innerText("#nodes td"), "hub");
      await page.selectOption("#ranking", "closeness");
      assert.equal(await page.innerText("#nodes td"), "hub");
      assert.ok((await page.locator("#nodes td").first().boundingBox()).width < 200);
    },
    PHONE,
  );
});

test("floors have numbers, and a very long board of hexagons is drawn", async () => {
  await withReport("-n 3x4x4 --piece grid6", async (page) => {
    await page.waitForSelector("#map image");
    assert.deepEqual(await texts(page, "#map .floor"), ["0", "1", "2"]);
  });
  await withReport("-n 2x3000 --hex odd-r", async (page) => {
    const share = await page.locator("#map image").evaluate(async (node) => {
      const image = Object.assign(new Image(), { src: node.getAttribute("href") });
      await image.decode();
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const { data } = pen.getImageData(0, 0, image.width, image.height);
      return data.filter((byte, at) => at % 4 === 3 && byte > 0).length / (data.length / 4);
    });
    assert.ok(share > 0.7);
  });
});
