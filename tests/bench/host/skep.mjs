/** A real skepd with the benchmarks' pack, and `skep load` against it. */
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { MONITORED, programPath, run, startServer } from "../../e2e/harness/index.mjs";

const PACK = fileURLToPath(new URL("pack", import.meta.url));

export const [SEED, SEATS, MIB] = ["bench", 4, 2 ** 20];

/** Its data is in the build's folder, since the one for temporary files may be on no disk. */
export async function withServer(use) {
  const data = mkdtempSync(programPath("../bench-data-"));
  const endings = [];
  try {
    const args = ["--pack", PACK, ...MONITORED];
    return await use(await startServer({ after: (end) => endings.push(end) }, { data, args }));
  } finally {
    for (const end of endings) await end();
    rmSync(data, { recursive: true });
  }
}

/** Gives the report, and throws if anything was lost. A flag with a list is given for each item. */
export async function load(server, scenario, flags) {
  const [, metrics] = await server.logged(/Metrics are at (\S+)metrics/);
  const all = { server: server.host, metrics, seed: SEED, seats: SEATS, ...flags };
  const words = Object.entries(all).flatMap(([flag, values]) =>
    [values].flat().flatMap((value) => [`--${flag}`, String(value)]),
  );
  const { status, stderr, json } = await run("skep", ["load", scenario, "--json", ...words]);
  assert.equal(status, 0, stderr);
  return json;
}

/** The same on a server of its own, whose memory before the load is `idle_memory_bytes`. */
export const loadSkep = (scenario, flags) =>
  withServer(async (server) => ({
    idle_memory_bytes: (await server.metrics()).resident_memory_bytes,
    ...(await load(server, scenario, flags)),
  }));
