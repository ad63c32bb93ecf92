// Writes src/generated/catalogues.ts, which imports every file under client/text, so that a new
// file or language needs no code and `tsc` still knows each key.

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";

const TEXT = new URL("../text/", import.meta.url);
const GENERATED = new URL("src/generated/", import.meta.url);

const isForBrowser = (file) => file.endsWith(".json") && file !== "sdl.json";

const imports = [];
const languages = [];
for (const language of readdirSync(TEXT).filter((name) => /^[a-z]{2,3}$/.test(name))) {
  const parts = [];
  for (const file of readdirSync(new URL(language, TEXT)).filter(isForBrowser)) {
    const name = `part${imports.length}`;
    imports.push(`import ${name} from "../../../text/${language}/${file}";`);
    parts.push(`...${name}`);
  }
  languages.push(`  ${language}: { ${parts.join(", ")} },`);
}

mkdirSync(GENERATED, { recursive: true });
writeFileSync(
  new URL("catalogues.ts", GENERATED),
  [
    "// Made by client/web/catalogues.mjs.",
    ...imports,
    "export const CATALOGUES = {",
    ...languages,
    "};\n",
  ].join("\n"),
);
