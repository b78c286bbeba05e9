// The package under Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { builtBy, project, root, run, sample, write } from "./installed.mjs";

const { build, open, search, pieces } = await run("all.mjs", 'export * from "tablewalk";');

test("the manual's examples give what they show", async () => {
  for (const [at, page] of ["docs/javascript.md", "bindings/js/README.md"].entries()) {
    const blocks = [...readFileSync(join(root, page), "utf8").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
    const checked = blocks.join("").replace(/^(.*); \/\/ (.*)$/gm, "assert.deepEqual($1, $2);");
    assert.match(checked, /deepEqual/);
    await run(`manual-${at}.mjs`, `import assert from "node:assert/strict";\n${checked}`);
  }
});

test("a table has the bytes that the command writes", async () => {
  const data = join(root, "data");
  for (const [options, flags] of [
    [{ n: 90, piece: "knight" }, "-n 90 --piece knight"],
    [{ n: [3, 4, 5], hex: "odd-q", piece: "leaper:0,1,2" }, "-n 3x4x5 --hex odd-q --piece leaper:0,1,2"],
    [
      { map: sample("maps/warehouse.map"), name: "warehouse", piece: "octile", layout: "compact" },
      `--map '${data}/maps/warehouse.map' --piece octile --layout compact`,
    ],
    [
      { graph: `${sample("graphs/metro.csv")}`, name: "metro", bothWays: true },
      `--graph '${data}/graphs/metro.csv' --both-ways`,
    ],
  ]) {
    const theirs = builtBy(`tablewalk build ${flags} -o playground.twk`);
    assert.ok(theirs.equals((await build(options)).toBytes()), flags);
  }
});

test("the tables of earlier releases open, and answer as they did", async () => {
  let asked = 0;
  for (const name of readdirSync(join(root, "tests/released"), { recursive: true }).filter((file) =>
    file.endsWith(".twk"),
  )) {
    const path = join(root, "tests/released", name);
    const table = await open(readFileSync(path));
    table.verify();
    for (const [, from, to, distance] of readFileSync(path.replace(/twk$/, "txt"), "utf8").matchAll(
      /^([\w,]+) ([\w,]+): (\S+)/gm,
    )) {
      const found = table.distance(from, to);
      assert.ok(
        distance === "Impossible" ? found === Infinity : Math.abs(found - distance) < 1e-5,
        `${name} ${from} ${to}`,
      );
      asked++;
    }
  }
  assert.ok(asked > 50);
});

test("tables of both layouts, searches and changed tables answer alike", async () => {
  const costs = Float32Array.from({ length: 20 * 30 }, (_, at) =>
    (at * 7919) % 11 < 2 && at > 1 ? Infinity : 1 + (at % 3) / 10,
  );
  const rules = { costs, n: [20, 30], piece: "octile" };
  const full = await build(rules);
  const others = [
    await build({ ...rules, layout: "compact" }),
    await search(rules),
    full.changed({ close: [[0, 1]] }).changed({ open: [[0, 1]] }),
  ];
  const squares = full.nodes.filter((_, at) => at % 37 === 0);
  const answers = (table) => [
    table.matrix(squares, squares),
    table.stats(),
    table.field(squares, { values: squares.map(([row]) => -row) }).distances(),
    squares.map((goal) => [
      table.path([0, 0], goal),
      table.waypoints([0, 0], goal),
      table.within(goal, 3, { blocked: [[0, 1]] }),
    ]),
  ];
  for (const table of others) assert.deepEqual(answers(table), answers(full));
  assert.deepEqual([full.distance([0, 0], [0, 1]), full.costs()[1], full.distancesTo([0, 1])[0]], [1.1, 1.1, 1.1]);
});

test("poses, floors and nodes go in and come out", async () => {
  const robot = await build({ n: 3, piece: "robot" });
  assert.deepEqual(robot.path([0, 0, "N"], [0, 1]), [
    [0, 0, "N"],
    [0, 0, "E"],
    [0, 1, "E"],
  ]);
  assert.deepEqual(robot.movesFrom([0, 0, "E"])[0], { move: "F", to: [0, 1, "E"], cost: 1 });
  assert.deepEqual(
    [robot.distancesTo([0, 1])[0], robot.stats({ start: [0, 0] }).farthestPair],
    [
      1,
      [
        [0, 0],
        [2, 2],
      ],
    ],
  );
  const tower = await search({ map: ["..", ".."], piece: "grid4", edges: [[[0, 0, 1], [1, 0, 1], 5]] });
  assert.deepEqual(tower.path([0, 0, 0], [1, 0, 0]), [
    [0, 0, 0],
    [0, 0, 1],
    [1, 0, 1],
    [1, 0, 0],
  ]);
  const roads = await build({
    graph: [
      [30, 20, 1],
      [20, 10, 2],
    ],
  });
  assert.deepEqual([roads.nodes, roads.moves(30, 10), roads.nearest(30, [10, 20])], [[10, 20, 30], [20, 10], [[1, 1]]]);
  assert.deepEqual([...roads.measures({ betweenness: true }).betweenness], [0, 1, 0]);
  const corner = await build({ n: 2, piece: "grid4" });
  assert.deepEqual([corner.countPaths("a2", "b1"), [...corner.paths("a2", "b1")].length], [2n, 2]);
  const coarse = await build({ map: "....\n....\n", cell: 2, piece: "grid4" });
  assert.equal(coarse.changed({ close: [[1, 3]] }).distance([0, 0], [0, 1]), Infinity);
  assert.ok((await pieces()).includes("zebra"));
});

test("lists and arrays mean what files do", async () => {
  const accents = [
    ["e\u0301", "b"],
    ["\u00e9", "c"],
  ];
  assert.equal((await build({ graph: accents, bothWays: true })).distance("b", "c"), 2);
  const line = await build({
    graph: [
      ["10", "2"],
      ["2", "1"],
    ],
  });
  assert.deepEqual([line.nodes, line.changed({ close: Uint32Array.of(2) }).distance(10, 1)], [[1, 2, 10], Infinity]);
  const dear = await build({ costs: Float32Array.of(1, 12345678, 0.12345679), n: [1, 3], piece: "grid4" });
  assert.deepEqual([...dear.costs()], [1, 12345678, 0.12345679]);
  const grass = await build({ map: "A,.\n..B", terrain: { ",": 3 }, piece: "grid4" });
  const field = grass.field([[0, 1]]);
  grass.free();
  assert.equal(field.distance("A"), 3);
});

test("the playground's narrow boards keep their shape", async () => {
  const { optionsOf } = await import("../playground/level.js");
  for (const [rows, cols, costs] of [
    [2, 1, [12, 13]],
    [1, 1, [12]],
    [3, 2, [2, 2, 1, Infinity, 1, 1]],
  ]) {
    const table = await build(optionsOf({ piece: "grid4", hex: "", rows, cols, costs: Float64Array.from(costs) }));
    assert.deepEqual([table.shape, [...table.costs()]], [[rows, cols], costs]);
  }
});

test("a mistake names its cause, and leaves the module usable", async () => {
  const table = await build({ walls: [[0, 1, 0]], piece: "grid4" });
  const [freed, damaged] = [table.changed({}), table.toBytes().fill(7, 300, 400)];
  freed[Symbol.dispose]();
  for (const [mistake, cause] of [
    [() => table.distance([0, 1], [0, 0]), /wall/],
    [() => table.distance([0, 2 ** 32], [0, 0]), /no square of this board of 1 x 3/],
    [() => table.path([0, 0], [0, 2], { stright: true }), /`stright`/],
    [() => table.within([0, 0], "far"), /limit must be a number/],
    [() => table.field([[0, 0]], { values: [1, 2] }), /values/],
    [() => table.changed({ close: [[0, 0]], open: ["a1"] }), /closed, and also opened/],
    [() => table.changed({ bothWays: "false" }), /true or false/],
    [() => table.measures({ sample: 2 }), /needs `betweenness/],
    [() => search({ n: 2, piece: "robot" }).then((robot) => robot.path([0, 0], [0, 1, "N"])), /only a start/],
    [() => build({ walls: [[0]] }), /`walls` needs `piece`/],
    [() => build({ map: ".?", name: "keep", piece: "king" }), /keep: line 1/],
    [() => build({ graph: Uint8Array.of(0xf6, 32, 98), oneWay: true }), /TextDecoder/],
    [() => freed.distance([0, 0], [0, 0]), /freed/],
    [() => open(damaged).then((opened) => opened.verify()), /damaged/],
    [() => open("t.twk"), /bytes/],
    [() => build({ n: 8, peice: "knight" }), /peice/],
    [() => build({ n: "5..8" }), /one size/],
    [() => build({ map: ".?", piece: "king" }), /`terrain: "\?=1"`/],
    [
      () => build({ map: "image: a.pgm\nresolution: 1\nnegate: 0\noccupied_thresh: 0.6", piece: "king" }),
      /ROS map is not read here/,
    ],
    [() => build({ graph: "a,b,1\nb,c,2" }), /`bothWays: true`/],
    [() => build({ walls: [[0, 0], [0]], piece: "king" }), /differ in length/],
    [() => build({ walls: new Uint8Array(6), piece: "king" }), /`n: \[rows, cols\]`/],
    [() => build({ n: 8000, piece: "knight" }), /memory/],
    [() => build({ n: 3000, piece: "robot" }), /memory/],
    [() => search({ n: 8000, piece: "queen" }).then((vast) => vast.distance("a1", "b2")), /memory/],
    [() => search({ n: 200, piece: "king" }).then((all) => all.matrix(all.nodes, all.nodes)), /memory/],
  ]) {
    await assert.rejects(async () => mistake(), cause);
    assert.equal(table.distance([0, 0], [0, 2]), Infinity);
  }
});

test("the types accept what is right, and only that", () => {
  const source = write("typed.mts", readFileSync(new URL("typed.ts", import.meta.url)));
  const flags = "--strict --noEmit --module nodenext --target es2022 --lib es2022,esnext.disposable".split(" ");
  assert.equal(
    execFileSync(join(root, "node_modules/.bin/tsc"), [...flags, source], { cwd: project, encoding: "utf8" }),
    "",
  );
});

test("the module is small enough for a page", () => {
  assert.ok(gzipSync(readFileSync(join(project, "node_modules/tablewalk/dist/core_bg.wasm"))).length < 900e3);
});
