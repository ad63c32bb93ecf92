/** Records outlive a new pack, and a new engine. */
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  assertRefusal,
  byAnother,
  flagsFor,
  hex,
  Identity,
  packWith,
  playRun,
  readRun,
  run as runProgram,
  signRun,
  simulate,
  simulateWin,
  skepd,
  startServer,
  verify,
} from "./harness/index.mjs";

/** skepd as a later release would be: tests/e2e/CMakeLists.txt gives it a rule behind engine 2. */
const LATER = "../tests/bin/skepd-later";

const admin = new Identity();
const admins = ["--admins", hex(admin.key)];

async function recheck(server) {
  const { status, stderr, json } = await runProgram("skep", [
    "admin",
    "recheck",
    "--json",
    ...flagsFor(server, admin),
  ]);
  assert.equal(status, 0, stderr);
  return json;
}

/** Its file verifies to its old hash, its replay reaches its end, and its old board has it. */
async function assertIntact(server, { id, body }) {
  const { json } = await verify((await server.fetch(`/api/runs/${id}`)).bytes);
  assert.deepEqual([json.result, json.hash], [body.result, hex(body.hash)]);
  const viewer = await server.login();
  await viewer.ok("seek", { step: (await viewer.ok("replay", { run: id })).steps });
  assert.deepEqual(
    [viewer.view.game.over, viewer.view.rows("team")[0].score],
    [1, body.result.score],
  );
  const query = { seed: body.seed, pack: hex(body.pack), seats: body.seats.length };
  assert.equal((await server.board(body.scenario, query)).entries[0].run, id);
}

test("after a balance change old runs verify and play, and recheck carries over the unchanged", async (t) => {
  const server = await startServer(t, { args: admins });
  const [same, changed] = [await simulateWin(), await simulateWin({ scenario: "year" })];
  const pair = await simulateWin({ seats: 2 });
  const mates = await server.fillFor(pair);
  await playRun(mates, pair);
  const { run: shared } = await mates[0].submit();
  for (const { bytes } of [same, changed, await simulate({ bot: "idle" })])
    await server.upload(bytes);
  const [ada] = await server.fill({ kind: "blind" });
  await server.win(ada);
  const { run: blind } = await ada.submit();
  assert.deepEqual(await recheck(server), { carried: [], left: [] });

  // Bombers come in `year`, and not in `first-wave`.
  const pack = packWith("wasps.json", ({ pieces }) => {
    pieces.bomber.stats = { ...pieces.bomber.stats, max_health: 400 };
  });
  await server.stop();
  await server.start({ args: [...admins, "--pack", pack] });
  const now = await server.get("/api/server");
  assert.deepEqual(
    now.packs.map((one) => one.pack),
    [now.pack, hex(same.body.pack)],
  );
  const board = (query) => server.board("first-wave", { seed: same.body.seed, ...query });
  assert.deepEqual((await board()).entries, []);

  const { carried, left } = await recheck(server);
  assert.deepEqual([carried, left.map(({ run }) => run)], [[shared, same.id, blind], [changed.id]]);
  assert.match(left[0].reason, /Command \d+, in turn \d+|is now|before the game ends/);
  assert.deepEqual(await recheck(server), { carried: [], left });
  for (const run of [same, changed]) await assertIntact(server, run);
  const [entry] = (await board()).entries;
  assert.deepEqual([entry.run, entry.carried], [same.id, true]);
  assert.equal((await board({ kind: "blind" })).entries[0].run, blind);
  assert.deepEqual((await server.board("year", { seed: changed.body.seed })).entries, []);

  // The moves are still their player's under the new pack, and a late signature reaches both boards.
  const copy = byAnother(await simulate({ seed: same.body.seed, pack }));
  assertRefusal(await server.upload(copy.bytes), 409, "repeated_run");
  const mate = await server.login("", mates[1].identity);
  await mate.join(mates[1].match);
  await mate.submit();
  for (const { pack: hash } of now.packs)
    assert.equal((await board({ seed: pair.body.seed, seats: 2, pack: hash })).total, 2);
});

test("after a rule change behind `engine`, earlier runs keep their hashes", async (t) => {
  const server = await startServer(t, { args: admins });
  const run = await simulateWin();
  await server.upload(run.bytes);
  const [ada] = await server.fillFor(run);
  await playRun([ada], run, 0, 10);

  const pack = packWith("pack.json", (json) => {
    json.engine += 1;
  });
  const newer = await simulate({ seed: run.body.seed, pack, program: LATER });
  const underNew = signRun(
    newer,
    { commands: run.body.commands, result: run.body.result, hash: run.body.hash },
    [newer.identity],
  );
  await server.stop();
  await server.start({ program: LATER, args: [...admins, "--pack", pack] });
  assertRefusal(await server.upload(underNew.bytes), 422, "bad_run");
  assert.equal((await server.upload(newer.bytes)).status, 201);
  assert.match((await verify(newer.bytes)).json.reason, /has engines 1 to/);

  await assertIntact(server, run);
  const again = await server.login("", ada.identity);
  await again.join(ada.match);
  await playRun([again], run, 10);
  const { run: id } = await again.submit();
  assert.deepEqual(readRun((await server.fetch(`/api/runs/${id}`)).bytes).body.hash, run.body.hash);

  const folder = fileURLToPath(new URL("../runs/", import.meta.url));
  for (const name of readdirSync(folder).filter((one) => one.endsWith(".skeprun"))) {
    const words = ["verify", folder + name, "--json"];
    const [then, now] = [await skepd(...words), await runProgram(LATER, words)];
    assert.deepEqual([now.json.valid, now.json.hash], [true, then.json.hash]);
  }
});
