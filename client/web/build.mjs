// Bundles the client into the folder given as the argument, with a gzipped twin of each file.

import { mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const MAX_COMPRESSED_BYTES = 500_000;

const outdir = process.argv[2];
const { outputFiles } = await build({
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/style/app.css", out: "app" },
    "src/index.html",
    "src/icon.svg",
  ],
  loader: { ".html": "copy", ".svg": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir,
  write: false,
});

const files = outputFiles.map(({ path, contents }) => ({
  path,
  contents,
  packed: gzipSync(contents, { level: 9 }),
}));
const total = files.reduce((sum, file) => sum + file.packed.length, 0);
if (total > MAX_COMPRESSED_BYTES) {
  throw new Error(`The client is ${total} bytes compressed. The limit is ${MAX_COMPRESSED_BYTES}.`);
}
mkdirSync(outdir, { recursive: true });
for (const { path, contents, packed } of files) {
  writeFileSync(path, contents);
  writeFileSync(`${path}.gz`, packed);
}
