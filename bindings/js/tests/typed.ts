// It is only compiled.

import { build, search } from "tablewalk";

using table = await build({
  walls: [
    [0, 1],
    [false, true],
  ],
  piece: "robot",
  cutCorners: "never",
});
export const path: number[][] | null = table.path([0, 0, "N"], "a1", { straight: true });
export const map: Float64Array = table
  .changed({ costs: [[[0, 1], 2]] })
  .field([[0, 0]], { values: [1] })
  .distances();
export const next: string = (await search<string>({ graph: [["a", "b", 2]] })).next("a", "b");

// @ts-expect-error: there is no such option
await build({ n: 8, peice: "knight" });
// @ts-expect-error: there is no such heading
table.distance([0, 0, "up"], [0, 0]);
// @ts-expect-error: there may be no path
table.path([0, 0], [0, 0]).length;
