/** Runs the benchmarks that are named, and reports their rows. tests/bench/run.sh starts it. */
import { readdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { measure } from "./measure.mjs";
import { machine, tables, writeDocs } from "./report.mjs";

const folder = new URL("../rows/", import.meta.url);
const files = new Map(
  readdirSync(folder)
    .sort()
    .map((file) => [file.replace(/^\d+-|\.mjs$/g, ""), file]),
);

function refuse(reason) {
  console.error(`${reason}\nUsage: tests/bench/run.sh [--json] [--write] [NAME...]`);
  console.error(`The names are: ${[...files.keys()].join(", ")}`);
  process.exit(2);
}

function readArguments() {
  const options = { json: { type: "boolean" }, write: { type: "boolean" } };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    return refuse(error.message);
  }
}

const { values: flags, positionals: names } = readArguments();
for (const name of names) if (!files.has(name)) refuse(`There is no benchmark "${name}".`);

const report = { machine: machine(), rows: [] };
for (const [name, file] of files) {
  if (names.length > 0 && !names.includes(name)) continue;
  const started = Date.now();
  const benchmark = await import(new URL(file, folder));
  if (names.length === 0 && benchmark.default.onlyByName) continue;
  report.rows.push(...(await measure(name, benchmark.default)));
  console.error(`${name} took ${Math.round((Date.now() - started) / 1000)} s`);
}
console.log(flags.json ? JSON.stringify(report, null, 2) : tables(report.rows));
if (flags.write) writeDocs(report, [...files.keys()]);
