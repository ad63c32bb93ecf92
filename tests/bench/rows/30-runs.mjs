/** Runs are entered on one board by the store's own calls, and pages of it are read. */
import { bench } from "../frame/programs.mjs";

const ROWS = [
  ["Storing 100,000 runs on one board", "ms", (costs) => costs.store_ms],
  ["Their database", "MiB", (costs) => costs.file_bytes / 2 ** 20],
  ["The store's memory after that", "MiB", (costs) => costs.memory_bytes / 2 ** 20],
  ["The page of that board around a key", "µs", (costs) => costs.around_us],
];

/** The mean of ten, which last as long as one large trial, and so meet as much of the machine's drift. */
async function few() {
  const mean = {};
  for (let i = 0; i < 10; i++) {
    for (const [name, cost] of Object.entries(await bench("boards", 10000)))
      mean[name] = (mean[name] ?? 0) + cost / 10;
  }
  return mean;
}

export default {
  rounds: 3,
  /* Both databases outgrow SQLite's cache of 2 MB many times over, as a server's does. */
  trials: { few, many: () => bench("boards", 100000) },
  rows: ({ few, many }) =>
    ROWS.map(([work, unit, figure]) => ({
      table: "growth",
      work,
      unit,
      skep: figure(many),
      peer: "10,000 runs",
      theirs: figure(few),
      atMost: 12,
    })),
};
