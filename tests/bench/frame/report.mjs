/** Rows as Markdown tables, and their place in docs/. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { chart } from "./chart.mjs";
import { figure, share } from "./figures.mjs";

const TABLES = ["peers", "growth"];

export const machine = () => `${availableParallelism()} cores of ${cpus()[0].model}`;

function table(rows, name) {
  const lines = rows
    .filter((row) => row.table === name)
    .map((row) => [
      row.work,
      `${figure(row.skep)} ${row.unit}`,
      `${row.peer}: ${figure(row.theirs)} ${row.unit}`,
      share(row.ratio),
      `${share(row.atMost)}${row.holds ? "" : ", **missed**"}`,
    ]);
  if (lines.length === 0) return "";
  const head = ["Work", "Skep", "Beside", "Ratio", "Target, at most"];
  return [head, head.map(() => "---"), ...lines]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

export const tables = (rows) =>
  TABLES.map((name) => table(rows, name))
    .filter(Boolean)
    .join("\n\n");

/** Replaces the rows of the benchmarks that ran, and keeps the others. */
export function writeDocs(report, benchmarks) {
  const file = (ending) => new URL(`../../../docs/performance.${ending}`, import.meta.url);
  const before = existsSync(file("json")) ? JSON.parse(readFileSync(file("json"))).rows : [];
  const rows = benchmarks.flatMap((name) => {
    const [fresh, kept] = [report.rows, before].map((list) =>
      list.filter((row) => row.benchmark === name),
    );
    return fresh.length > 0 ? fresh : kept;
  });
  const parts = {
    machine: `Measured on ${report.machine}.`,
    ...Object.fromEntries(TABLES.map((name) => [name, table(rows, name)])),
  };
  const page = readFileSync(file("md"), "utf8").replace(
    /<!-- (\w+) -->\n.*?<!-- end -->/gs,
    (_, name) => `<!-- ${name} -->\n${parts[name]}\n<!-- end -->`,
  );
  writeFileSync(file("md"), page);
  writeFileSync(file("svg"), chart(rows.filter((row) => row.table === "peers")));
  writeFileSync(file("json"), `${JSON.stringify({ ...report, rows }, null, 2)}\n`);
}
