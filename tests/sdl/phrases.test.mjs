/** The native clients ask only for sentences that there are, and fill each one's blanks. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";

function readAll(folder, suffix) {
  const url = new URL(`../../client/${folder}/`, import.meta.url);
  return readdirSync(url)
    .filter((name) => name.endsWith(suffix))
    .map((name) => readFileSync(new URL(name, url), "utf8"));
}

const ENGLISH = Object.assign({}, ...readAll("text/en", ".json").map((text) => JSON.parse(text)));
const SOURCE = [...readAll("core", ".c"), ...readAll("sdl", ".c")]
  .join("\n")
  .replace(/^#(include|define) .*$/gm, "");

const keysIn = (source) => source.match(/(?<=")[a-z]+(\.[\w-]+)+(?=")/g) ?? [];
const blanksOf = (key) => JSON.stringify(ENGLISH[key]).match(/(?<=\{)\w+(?=\})/g) ?? [];

/** The source from an opening bracket to the one that closes it. */
function bracketAt(start) {
  let [end, depth] = [start, 0];
  do {
    depth += { "(": 1, ")": -1 }[SOURCE[end++]] ?? 0;
  } while (depth > 0);
  return SOURCE.slice(start, end);
}

test("each key in the source is in the catalogue", () => {
  const keys = keysIn(SOURCE);
  assert.ok(keys.length > 150);
  assert.deepEqual(
    keys.filter((key) => !(key in ENGLISH)),
    [],
  );
});

test("each call fills the blanks of its sentence", () => {
  const calls = [...SOURCE.matchAll(/(?<=\bsay)\(/gi)].map(({ index }) => bracketAt(index));
  assert.ok(calls.length > 100);
  for (const call of calls) {
    const given = call.match(/(?<=with_\w+\(\s*")\w+/g) ?? [];
    for (const key of keysIn(call.split("with_")[0]))
      for (const blank of blanksOf(key))
        assert.ok(given.includes(blank), `${key} needs {${blank}}`);
  }
});
