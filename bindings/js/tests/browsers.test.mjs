// The package in a page and in a worker: as it is, and under Vite.

import { join } from "node:path";
import { test } from "node:test";
import { build, createServer } from "vite";
import { project, write } from "./installed.mjs";
import { inEachBrowser, sees, serve } from "./pages.mjs";

/** A worker builds a table, and the page asks it. */
function writePage(name, specifier) {
  write(
    `${name}-worker.js`,
    `import { build } from "${specifier}"; build({ n: 8, piece: "knight" }).then((table) => postMessage(table.toBytes()));`,
  );
  return write(
    `${name}.html`,
    `<!doctype html><p></p><script type="module">import { open } from "${specifier}";
    const worker = new Worker(new URL("./${name}-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = async ({ data }) => document.querySelector("p").append((await open(data)).distance("a1", "h8") + " moves");</script>`,
  );
}

writePage("plain", "./node_modules/tablewalk/dist/index.js");
const input = writePage("bundled", "tablewalk");
const vite = { root: project, configFile: false, logLevel: "warn" };
await build({ ...vite, build: { outDir: "site", rollupOptions: { input } } });

inEachBrowser((visit) => {
  test("with no bundler", async (context) =>
    sees(await visit(context, `${await serve(context, project)}plain.html`), "p", /6 moves/));

  test("as Vite builds it", async (context) =>
    sees(await visit(context, `${await serve(context, join(project, "site"))}bundled.html`), "p", /6 moves/));

  test("under Vite's own server", async (context) => {
    const server = await createServer({ ...vite, server: { host: "127.0.0.1", port: 0, watch: null } });
    context.after(() => server.close());
    await server.listen();
    await sees(await visit(context, `${server.resolvedUrls.local[0]}bundled.html`), "p", /6 moves/);
  });
});
