/** Bundles what runs in a browser into dist/web/. With names as arguments, it builds only those. */
import { build } from "vite";
import { buildPrint } from "./build-print.js";
import { courtPictures } from "./court-pictures.js";
import { inRepository } from "./repository.js";

/** One script and one style sheet, to be written into a page. */
const singleFile = (name) => ({
  entry: `${name}-entry.ts`,
  name,
  formats: ["iife"],
  fileName: () => `${name}.js`,
  cssFileName: name,
});

/** Each folder of dist/web/, with its source folder (which holds an index.html) and any build options of its own. */
const BUNDLES = {
  studio: { root: "src/studio", license: { fileName: "licences.md" } },
  online: { root: "src/studio/online", license: { fileName: "licences.md" } },
  "studio/player": { root: "src/studio/export", lib: singleFile("player") },
};

const wanted = process.argv.slice(2);
for (const [name, { root, ...options }] of Object.entries(BUNDLES)) {
  if (wanted.length > 0 && !wanted.includes(name.split("/")[0])) continue;
  await build({
    configFile: false,
    logLevel: "warn",
    root: inRepository(root),
    base: "./",
    plugins: [courtPictures()],
    // The usual build of Colyseus's decoder tries eval, which the online page forbids.
    resolve: { alias: [{ find: /^@colyseus\/msgpackr$/, replacement: "@colyseus/msgpackr/index-no-eval" }] },
    // A page opened from a file may start only a classic worker.
    worker: { format: options.lib ? "iife" : "es" },
    build: {
      outDir: inRepository(`dist/web/${name}`),
      emptyOutDir: true,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 1500,
      rolldownOptions: { checks: { pluginTimings: false } },
      ...options,
    },
  });
}
buildPrint();
