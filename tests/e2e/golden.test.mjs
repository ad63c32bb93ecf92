/** Each run in tests/runs/ still plays out to the result and hash that it was recorded with. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { readRun, skepd, startServer } from "./harness/index.mjs";

const folder = fileURLToPath(new URL("../runs/", import.meta.url));
const runs = readdirSync(folder).filter((name) => name.endsWith(".skeprun"));

for (const name of runs) {
  test(`${name} verifies`, async () => {
    const { json } = await skepd("verify", folder + name, "--json");
    const ending = JSON.parse(readFileSync(folder + name.replace(/skeprun$/, "ending"), "utf8"));
    assert.equal(json.valid, true, json.reason);
    assert.deepEqual({ result: json.result, hash: json.hash }, ending);
  });
}

test("every scenario has a golden run", async (t) => {
  const server = await startServer(t);
  const { scenarios } = await (await fetch(new URL("/api/scenarios", server.url))).json();
  const recorded = new Set(runs.map((name) => readRun(readFileSync(folder + name)).body.scenario));
  assert.deepEqual(recorded, new Set(scenarios.map(({ id }) => id)));
});
