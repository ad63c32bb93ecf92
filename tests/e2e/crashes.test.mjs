/** kill -9 at random moments, under load: 20 rounds, and with `tests/run.sh --long` 200. */
import assert from "node:assert/strict";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Crowd, launch, scratchFolder, simulateWin, sql, startServer } from "./harness/index.mjs";

const ROUNDS = process.env.SKEP_TEST_LONG ? 200 : 20;

let state = 7537;
function randomBelow(bound) {
  state = (state * 48271) % 2147483647;
  return state % bound;
}

/** It looks at a copy, so that the server has to recover the log itself. */
function assertSound(data) {
  const copy = scratchFolder();
  cpSync(data, copy, { recursive: true });
  assert.equal(
    sql(join(copy, "skep.db"), "PRAGMA integrity_check; PRAGMA foreign_key_check"),
    "ok",
  );
  rmSync(copy, { recursive: true });
}

async function killWhileStarting({ data, store }) {
  const place = store ? ["--store", store] : ["--data", data];
  const { child, ended } = launch("skepd", ["--listen", "127.0.0.1:0", ...place]);
  await sleep(randomBelow(40));
  child.kill("SIGKILL");
  assert.equal((await ended).status, "SIGKILL");
}

test("no acknowledged match, command or score is lost, and the database stays sound", async (t) => {
  const server = await startServer(t);
  const crowd = new Crowd(await simulateWin(), 8);
  for (let round = 0; round < ROUNDS; round++) {
    const goal = crowd.commands + 1 + randomBelow(200);
    let killing;
    await crowd.play(server, () => {
      if (crowd.commands >= goal) killing ??= sleep(randomBelow(10)).then(() => server.kill());
      return false;
    });
    assert.ok(killing, "The server went away by itself.");
    await killing;
    if (round % 4 === 3) await killWhileStarting(server);
    if (!server.store) assertSound(server.data);
    await server.start();
    await crowd.assertRanked(server);
  }
  const enough = crowd.scores.length + crowd.games.length;
  await crowd.play(server, () => crowd.scores.length >= enough);
  assert.ok(crowd.scores.length >= ROUNDS / 2);
  t.diagnostic(`${ROUNDS} kills, ${crowd.commands} commands, ${crowd.scores.length} scores`);
});
