/** Each connection ends its turn once a second, in matches of four. */
import { loadSkep, MIB, SEATS } from "../host/skep.mjs";

/** The commands between two snapshots, so that neither those nor the rounds' ends come at once. */
const STAGGER = 10 * SEATS;

async function hold(matches) {
  const report = await loadSkep("yard", { matches, rate: 4, stagger: STAGGER, seconds: 10 });
  return {
    p99: (report.p99_us - report.commit_us / report.commits) / 1000,
    /** For all that was asked, even if it fell behind. */
    cpu: ((report.server_cpu_us / report.commands) * matches * 4) / 1000,
    memory: (report.server_memory_bytes - report.idle_memory_bytes) / MIB,
  };
}

const growth = (work, unit, skep, theirs) => ({
  table: "growth",
  work,
  unit,
  skep,
  peer: "250 matches",
  theirs,
  atMost: 12,
});

export default {
  rounds: 3,
  trials: { few: () => hold(25), some: () => hold(250), many: () => hold(2500) },
  rows: ({ few, some, many }) => [
    {
      work: "p99 from command to delta, less a commit, at 10,000 connections (wall time)",
      unit: "ms",
      skep: many.p99,
      peer: "Skep at 100 connections",
      theirs: few.p99,
      atMost: 10,
    },
    growth("A second of 2,500 live matches", "ms", many.cpu, some.cpu),
    growth("Their memory, above an idle server's", "MiB", many.memory, some.memory),
  ],
};
