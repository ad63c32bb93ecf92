/**
 * How long play stands still when a node goes: node tests/bench/failover.mjs [ROUNDS] [MATCHES]
 *
 * Three nodes behind HAProxy have 100 matches, or that many. Each of those on the busiest node sends a command as
 * soon as the signal has been sent, and is timed from the signal to that command's `ok`.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, startCluster } from "../e2e/harness/cluster.mjs";
import { seatRoamers } from "../e2e/harness/roamer.mjs";

const MATCHES = Number(process.argv[3] ?? 100);
const ROUNDS = Number(process.argv[2] ?? 5);
const END_TURN = { do: "end_turn" };

const faults = {
  "SIGTERM, a handover": { begin: (node) => node.stop(), end: (node) => node.start() },
  "kill -9": { begin: (node) => node.kill(), end: (node) => node.start() },
  "SIGSTOP, like a machine that is lost": {
    begin: (node) => process.kill(node.pid, "SIGSTOP"),
    end: (node) => process.kill(node.pid, "SIGCONT"),
  },
};

async function timeOnce(cluster, games, fault) {
  const held = cluster.nodes.map((node) => ({ node, matches: cluster.matchesOf(node) }));
  const { node, matches } = held.sort((a, b) => b.matches.length - a.matches.length)[0];
  // Any moment between two renewals of the lease is as likely as another.
  await sleep(Math.random() * 1000);
  const began = performance.now();
  const begun = fault.begin(node);
  // A command that slipped in ahead of the signal would say nothing.
  await sleep(20);
  const resume = async ({ players }) => {
    await players[0].command(END_TURN);
    return performance.now() - began;
  };
  const times = await Promise.all(games.filter(({ match }) => matches.includes(match)).map(resume));
  await begun;
  await fault.end(node);
  await eventually(() => cluster.nodes.every(cluster.isListed));
  await sleep(3000);
  return times;
}

const cleanups = [];
const cluster = await startCluster({ after: (cleanup) => cleanups.push(cleanup) });
const games = await Promise.all(
  Array.from({ length: MATCHES }, () =>
    seatRoamers(cluster, { scenario: "sandbox", kind: "casual" }),
  ),
);
await Promise.all(games.map(({ players }) => players[0].command(END_TURN)));
await sleep(3000);

console.log("| The node gets | Matches timed | Median | Slowest |\n|---|---|---|---|");
for (const [name, fault] of Object.entries(faults)) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++)
    times.push(...(await timeOnce(cluster, games, fault)));
  times.sort((a, b) => a - b);
  const [median, slowest] = [times[times.length >> 1], times.at(-1)].map((ms) => ms / 1000);
  console.log(`| ${name} | ${times.length} | ${median.toFixed(2)} s | ${slowest.toFixed(2)} s |`);
}
for (const { players } of games) players[0].close();
for (const cleanup of cleanups) await cleanup();
