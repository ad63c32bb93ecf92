/** One node takes commands as fast as it can on each store, and each store takes ranked runs. */
import { startPostgres } from "../../e2e/harness/index.mjs";
import { figure } from "../frame/figures.mjs";
import { bench } from "../frame/programs.mjs";
import { load, withServer } from "../host/skep.mjs";

const FLAT_OUT = { matches: 200, rate: 1000, seconds: 5 };

async function withEnvironment(settings, work) {
  const before = { ...process.env };
  Object.assign(process.env, settings);
  try {
    return await work();
  } finally {
    for (const name of Object.keys(settings)) delete process.env[name];
    Object.assign(process.env, before);
  }
}

/** /tmp may be on no disk. */
const ON_DISK = { TMPDIR: "/var/tmp", SKEP_TEST_FSYNC: "on" };
const postgres = await withEnvironment(ON_DISK, startPostgres);

async function play(server) {
  const before = postgres.cpuUs();
  const { commands, time_us, server_cpu_us } = await load(server, "yard", FLAT_OUT);
  const databaseUs = server.store ? postgres.cpuUs() - before : 0;
  return {
    wall: time_us / commands,
    node: server_cpu_us / commands,
    database: databaseUs / commands,
  };
}

const trial = (settings) => () =>
  withEnvironment({ ...ON_DISK, ...settings }, async () => ({
    ...(await withServer(play)),
    run: (await bench("entries")).ms,
  }));

const row = (work, unit, skep, theirs, atMost) => ({
  work,
  unit,
  skep,
  peer: "Skep on SQLite",
  theirs,
  atMost,
});
const rates = (onPostgres, onSqlite) =>
  `${figure(onPostgres)} a second, beside ${figure(onSqlite)}`;

export default {
  rounds: 3,
  trials: { sqlite: trial({}), shared: trial({ SKEP_TEST_STORE: postgres.url }) },
  rows: ({ sqlite, shared }) => [
    row(
      `A command on PostgreSQL (wall time): ${rates(1e6 / shared.wall, 1e6 / sqlite.wall)}`,
      "µs",
      shared.wall,
      sqlite.wall,
      3,
    ),
    row(
      `Its processor time, of which ${figure(shared.database)} µs are PostgreSQL's`,
      "µs",
      shared.node + shared.database,
      sqlite.node,
      3,
    ),
    row(
      `A ranked run entered there (wall time): ${rates(1e3 / shared.run, 1e3 / sqlite.run)}`,
      "ms",
      shared.run,
      sqlite.run,
      10,
    ),
  ],
};
