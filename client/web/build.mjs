// Bundles the client into the folder given as the argument, with a gzipped twin of each file.
// A hash of them all names the build, in the page and in build.txt, which the server puts in `hello`.

import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import "./catalogues.mjs";

const MAX_COMPRESSED_BYTES = 500_000;

const outdir = process.argv[2];
const { outputFiles } = await build({
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    { in: "src/style/app.css", out: "app" },
    "src/index.html",
    "src/icon.svg",
  ],
  loader: { ".html": "copy", ".svg": "copy", ".glsl": "text" },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir,
  write: false,
});

const hash = createHash("sha256");
for (const { contents } of outputFiles) hash.update(contents);
const name = hash.digest("hex").slice(0, 16);

const files = outputFiles.map((file) => {
  const contents = file.path.endsWith(".html") ? file.text.replace("{build}", name) : file.contents;
  return { path: file.path, contents, packed: gzipSync(contents, { level: 9 }) };
});
const total = files.reduce((sum, file) => sum + file.packed.length, 0);
if (total > MAX_COMPRESSED_BYTES) {
  throw new Error(`The client is ${total} bytes compressed. The limit is ${MAX_COMPRESSED_BYTES}.`);
}
mkdirSync(outdir, { recursive: true });
writeFileSync(`${outdir}/build.txt`, name);
for (const { path, contents, packed } of files) {
  writeFileSync(path, contents);
  writeFileSync(`${path}.gz`, packed);
}
