/** Skep and Colyseus deliver the same changes to the same clients. */
import { COMMAND, surveyCamps } from "../host/camps.mjs";
import { loadSkep, MIB } from "../host/skep.mjs";
import { loadColyseus } from "../peers/colyseus.mjs";

const [FULL, FEW] = [
  { matches: 250, seconds: 8 },
  { matches: 2, seconds: 2 },
];
const work = { ...(await surveyCamps()), rate: 5 };
const allVisible = { ...work, sight: 1000, seenByFirst: [work.entities.length] };
const flags = { rate: work.rate, command: JSON.stringify(COMMAND) };

const costs = (report) => ({
  us: report.server_cpu_us / report.updates,
  bytes: report.update_bytes / report.updates,
  MiB: report.server_memory_bytes / MIB,
});

const row = (work, unit, skep, colyseus, atMost) => ({
  work,
  unit,
  skep,
  peer: "Colyseus 0.16 with StateView",
  theirs: colyseus,
  atMost,
});

export default {
  rounds: 3,
  trials: {
    skep: () => loadSkep("camps", { ...flags, ...FULL }).then(costs),
    colyseus: () => loadColyseus(work, FULL).then(costs),
    skepLit: () => loadSkep("lit-camps", { ...flags, ...FEW }).then(costs),
    colyseusLit: () => loadColyseus(allVisible, FEW).then(costs),
  },
  rows: ({ skep, colyseus, skepLit, colyseusLit }) => [
    row(
      "An update, with 250 matches of 4 clients at 5 a second",
      "µs",
      skep.us,
      colyseus.us,
      1 / 3,
    ),
    row("That update's size, with all in sight", "bytes", skepLit.bytes, colyseusLit.bytes, 1 / 2),
    row("Memory for those 250 matches", "MiB", skep.MiB, colyseus.MiB, 1 / 5),
  ],
};
