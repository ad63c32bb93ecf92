/** Ten times the pieces in a game, and ten times the commands in a run. */
import { bench } from "../frame/programs.mjs";

function timeAndMemory(work, many, peer, few) {
  return [
    { work: `${work}: time`, unit: "ms", skep: many.ms, theirs: few.ms },
    { work: `${work}: memory`, unit: "KiB", skep: many.kib, theirs: few.kib },
  ].map((row) => ({ ...row, peer, table: "growth", atMost: 12 }));
}

export default {
  rounds: 5,
  trials: {
    band: () => bench("crowd", 120),
    crowd: () => bench("crowd", 1200),
    short: () => bench("commands", 5000),
    long: () => bench("commands", 50000),
  },
  rows: ({ band, crowd, short, long }) => [
    ...timeAndMemory("A round of 1,200 pieces", crowd, "120 pieces", band),
    ...timeAndMemory("Verifying 50,000 commands", long, "5,000 commands", short),
  ],
};
