/** What every scenario of the standard pack comes with, and that only the pack knows of them. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { hex, simulate, startServer } from "./harness/index.mjs";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));

async function scenariosOf(server) {
  const { scenarios } = await server.get("/api/scenarios");
  assert.ok(scenarios.length > 0);
  return scenarios;
}

async function assertWonAndRanked(server, run) {
  const { scenario: id, seed } = run.body;
  const { outcome, turns, score } = run.body.result;
  assert.equal(outcome, "won");
  const posted = await server.upload(run.bytes);
  assert.equal(posted.status, 201, String(posted.bytes));
  const { entries } = await server.board(id, { seed });
  assert.deepEqual(
    entries.map((entry) => [entry.rank, entry.run, entry.turns, entry.score]),
    [[1, run.id, turns, score]],
  );
  const key = hex(run.identity.key);
  const { splits } = await server.get(`/api/splits/${id}/set-seed`, { seed, key });
  assert.ok(splits.length > 1, "It has no split but the last.");
  return `won in ${turns} turns for ${score}, with ${splits.length} splits`;
}

/** Plays the run until a hint comes, and follows that. */
async function assertHinted(server, { body: { scenario, seed, seats, commands } }) {
  const players = [];
  for (const seat of seats.keys()) players.push(await server.login(`${scenario} ${seat}`));
  const [first, ...others] = players;
  const match = await first.start({ scenario, seed });
  for (const other of others) await other.join(match);
  for (const [seat, cmd] of commands) {
    const { hint } = await players[seat].ok("menu");
    if (hint) return players[seat].command(hint.cmd);
    await players[seat].command(cmd);
  }
  assert.fail("No hint was ever given.");
}

test("each scenario is won by the bot, lost by idling, and has a board, splits and hints", async (t) => {
  const server = await startServer(t);
  for (const scenario of (await scenariosOf(server)).filter(({ ranked }) => ranked)) {
    await t.test(scenario.id, async (t) => {
      const game = { scenario: scenario.id, seed: scenario.featured_seed };
      const run = await simulate(game);
      t.diagnostic(await assertWonAndRanked(server, run));
      assert.equal((await simulate({ ...game, bot: "idle" })).body.result.outcome, "lost");
      await assertHinted(server, run);
    });
  }
});

function filesUnder(folder) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(join(ROOT, path)).isFile() && !path.includes("/generated/"));
}

test("no file of a client or of the kernel names a scenario", async (t) => {
  const ids = (await scenariosOf(await startServer(t))).map(({ id }) => id);
  // "year" is also a unit of time, and "sandbox" a flag that any scenario may have.
  const named = (id) =>
    ["year", "sandbox"].includes(id) ? `scenario.*["']${id}["']` : `\\b${id}\\b`;
  const pattern = new RegExp(ids.map(named).join("|"), "i");
  const files = ["client", "protocol", "server/sim"].flatMap(filesUnder);
  assert.ok(files.length > 100 && pattern.test(`scenario === "${ids.at(-1)}"`));
  assert.deepEqual(
    files.filter((path) => pattern.test(path + readFileSync(join(ROOT, path), "utf8"))),
    [],
  );
});
