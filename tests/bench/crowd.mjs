/**
 * The processor time, on a node and in PostgreSQL, of what a crowd does besides giving commands,
 * and the room that a command takes:
 * node tests/bench/crowd.mjs
 */
import { MONITORED, sql, startPostgres, startServer } from "../e2e/harness/index.mjs";

const PLAYERS = 100;

const cleanups = [];
const postgres = await startPostgres();
const server = await startServer(
  { after: (cleanup) => cleanups.push(cleanup) },
  { store: postgres.newDatabase(), args: MONITORED },
);
const players = await Promise.all(Array.from({ length: PLAYERS }, () => server.login()));
const create = async (player, fields) =>
  (await player.ok("create", { scenario: "skirmish", kind: "casual", ...fields })).match;
for (const player of players) await player.gather(await create(player, { lobby: true }));

async function measure(name, rounds, act) {
  const spent = async () => [(await server.metrics()).cpu_seconds_total * 1e6, postgres.cpuUs()];
  const before = await spent();
  for (let round = 0; round < rounds; round++) await Promise.all(players.map(act));
  const each = (await spent()).map((us, i) => (us - before[i]) / rounds / PLAYERS);
  console.log(`| ${name} | ${each.map((us) => `${us.toFixed(0)} µs`).join(" | ")} |`);
}

console.log("| One | On the node | In the database |\n|---|---|---|");
await measure("`echo`", 100, (player) => player.ok("echo"));
await measure(`\`list\` of ${PLAYERS} open matches`, 5, (player) => player.ok("list"));
await measure("Login", 5, async ({ identity }) => (await server.login("", identity)).close());
await measure("New `skirmish`, made and joined", 2, async (player) =>
  player.join(await create(player, { private: true })),
);
await measure("`menu`", 20, (player) => player.ok("menu"));

for (const player of players) await player.start({ scenario: "sandbox" });
for (let turn = 0; turn < 50; turn++)
  await Promise.all(players.map((player) => player.command({ do: "end_turn" })));
const bytes = sql(server.store, "SELECT pg_total_relation_size('journal') / count(*) FROM journal");
console.log(`\nA command takes ${bytes} bytes of the journal.`);
for (const cleanup of cleanups) await cleanup();
