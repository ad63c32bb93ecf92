/** One server for 20 minutes. Each match lasts 10 seconds, and each minute brings new players. */
import assert from "node:assert/strict";
import { load, MIB, withServer } from "../host/skep.mjs";

const [MINUTES, MATCHES] = [20, 60];

async function soak(server) {
  const memory = [];
  while (memory.length < MINUTES) {
    const report = await load(server, "short-yard", { matches: MATCHES, rate: 4, seconds: 60 });
    assert.ok(report.matches_ended >= MATCHES, "Matches end.");
    memory.push(report.server_memory_bytes / MIB);
    console.error(
      `Minute ${memory.length}: ${report.matches_ended} matches ended, ${memory.at(-1).toFixed(1)} MiB`,
    );
  }
  return { early: memory[MINUTES / 10 - 1], late: Math.max(...memory.slice(-MINUTES / 2)) };
}

export default {
  onlyByName: true,
  rounds: 1,
  trials: { memory: () => withServer(soak) },
  rows: ({ memory }) => [
    {
      table: "growth",
      work: "The most memory in the second half of a 20-minute soak",
      unit: "MiB",
      skep: memory.late,
      peer: "After 2 minutes",
      theirs: memory.early,
      atMost: 1.1,
    },
  ],
};
