/** Signed runs: submitted, uploaded, verified and ranked. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, encode } from "@msgpack/msgpack";
import {
  assertRefusal,
  byAnother,
  disguised,
  editedPack,
  hash,
  hex,
  isSigned,
  playRun,
  readRun,
  signRun,
  simulate,
  simulateWin,
  skepd,
  startServer,
  verify,
} from "./harness/index.mjs";

async function entriesOf(server, { body }, query = {}) {
  const page = await server.board(body.scenario, {
    seed: body.seed,
    seats: body.seats.length,
    ...query,
  });
  return page.entries;
}

test("a hosted win is ranked, and its file has the server's receipt", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const [ada] = await server.fillFor(run);
  const { match } = ada;
  await ada.refused("submit", { match, sig: Buffer.alloc(64) }, "not_over");
  await playRun([ada], run);
  const { digest } = await ada.ended();
  const eve = await server.login("Eve");
  const sig = eve.identity.sign("skep-run-1", digest);
  await eve.refused("submit", { match, sig }, "not_seated");
  await ada.refused("submit", { match, sig }, "bad_signature");
  assert.deepEqual(await entriesOf(server, run), []);

  for (let time = 0; time < 2; time++) {
    const reply = await ada.submit();
    assert.deepEqual([reply.run, reply.rank, reply.best], [hex(digest), 1, true]);
  }
  const [{ received, time_ms, ...entry }, ...others] = await entriesOf(server, run);
  const { turns, score } = run.body.result;
  assert.deepEqual(entry, {
    rank: 1,
    name: ada.name,
    key: hex(ada.identity.key),
    turns,
    score,
    run: hex(digest),
    reviewed: false,
    carried: false,
    video: null,
  });
  assert.deepEqual(others, []);

  const { bytes } = await server.fetch(`/api/runs/${entry.run}`);
  const { receipt } = readRun(bytes).file;
  const times = decode(receipt.body);
  assert.equal(hex(receipt.key), hex(ada.hello.key));
  assert.ok(isSigned(receipt, "skep-receipt-1", receipt.body));
  assert.equal(hex(times.run), entry.run);
  assert.ok(times.started <= times.ended && times.ended <= times.received);
  assert.deepEqual([received, time_ms], [times.received, times.ended - times.started]);
  const { json } = await verify(bytes);
  assert.deepEqual(
    [json.valid, json.result, json.hash],
    [true, run.body.result, hex(run.body.hash)],
  );
  assert.deepEqual([json.standard_pack, json.receipt.key], [true, hex(receipt.key)]);
  assert.equal((await server.upload(bytes)).status, 200);
});

test("a casual win and a lost run are kept, and have no rank", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const [ada] = await server.fill({ seed: run.body.seed });
  await playRun([ada], run);
  const { rank, run: id } = await ada.submit();
  assert.equal(rank, null);
  const { bytes } = await server.fetch(`/api/runs/${id}`);
  assert.equal((await verify(bytes)).json.kind, "casual");
  assertRefusal(await server.upload(bytes), 400, "bad_kind", /set-seed/);

  const lost = await server.upload((await simulate({ seed: run.body.seed, bot: "idle" })).bytes);
  assert.deepEqual([lost.status, lost.json.rank], [201, null]);
  assert.deepEqual(await entriesOf(server, run), []);
});

test("only keys that signed are credited, and a later signature joins the run", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin({ seats: 3 });
  const players = await server.fillFor(run);
  await playRun(players, run);
  const places = async () => (await entriesOf(server, run)).map((e) => `${e.rank} ${e.name}`);
  const { run: id } = await players[2].submit();
  assert.deepEqual(await places(), ["1 Player 2"]);
  assert.equal((await players[0].submit()).run, id);
  assert.deepEqual(await places(), ["1 Player 0", "1 Player 2"]);
  assert.equal(
    (await verify((await server.fetch(`/api/runs/${id}`)).bytes)).json.signers.length,
    2,
  );
  assert.deepEqual(await entriesOf(server, run, { seats: 1 }), []);
});

test("a run uploaded many times at once leaves one entry", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const replies = await Promise.all(Array.from({ length: 6 }, () => server.upload(run.bytes)));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 200, 200, 200, 200, 201]);
  for (const { json } of replies) assert.deepEqual([json.run, json.rank], [run.id, 1]);
  const names = async () => (await entriesOf(server, run)).map(({ name }) => name);
  assert.deepEqual(await names(), [hex(run.identity.key).slice(0, 12)]);
  await server.login('<b>"Ada"</b>', run.identity);
  assert.deepEqual(await names(), ['<b>"Ada"</b>']);
});

test("the same commands are a repeat, however they are spelt and whoever signs", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  await server.upload(run.bytes);
  const backwards = (cmd) => Object.fromEntries(Object.entries(cmd).reverse());
  const commands = run.body.commands.map(([seat, cmd]) => [seat, backwards(cmd)]);
  const respelt = signRun(run, { commands, options: {}, note: "mine" }, [run.identity]);
  const again = await server.upload(respelt.bytes);
  assert.deepEqual([again.status, again.json.run], [200, run.id]);
  assertRefusal(
    await server.upload(byAnother(run, { commands }).bytes),
    409,
    "repeated_run",
    RegExp(run.id),
  );
  assert.equal((await entriesOf(server, run)).length, 1);
});

test("the same commands played here are taken, and lose the tie", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  await server.upload(run.bytes);
  const [ada] = await server.fillFor(run);
  await playRun([ada], run);
  assert.equal((await ada.submit()).rank, 2);
});

test("a win is its player's from the moment that it ends, though a spectator is quicker to enter it", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const [ada] = await server.fillFor(run);
  await playRun([ada], run);
  assertRefusal(await server.upload(byAnother(run).bytes), 409, "repeated_run", /in a match here/);
  const copy = disguised(run, 1);
  assert.equal((await server.upload(copy.bytes)).json.rank, 1);
  const { rank, run: id } = await ada.submit();
  assert.equal(rank, 1);
  const { records } = await server.get("/api/history/first-wave/set-seed", { seed: run.body.seed });
  assert.deepEqual(
    records.map((record) => record.run),
    [id],
  );

  // To have played them since, in a casual match, does not make them another's to upload.
  const [eve] = await server.fill({ seed: run.body.seed });
  await playRun([eve], run);
  await eve.submit();
  assertRefusal(await server.upload(byAnother(run, {}, eve.identity).bytes), 409, "repeated_run");
});

test("a win can be signed after a restart, and is listed until it is", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const [ada] = await server.fillFor(run);
  await playRun([ada], run);
  const { digest } = await ada.ended();
  await server.kill();
  await server.start();
  const again = await server.login("", ada.identity);
  const listed = async () => (await again.ok("list")).matches.map((one) => one.unsigned);
  assert.deepEqual(await listed(), [true]);
  await again.join(ada.match);
  assert.deepEqual((await again.ended()).digest, digest);
  assert.equal((await again.submit()).rank, 1);
  assert.deepEqual(await listed(), [false]);
});

test("a full queue of runs is a 503 with Retry-After, and what was taken in is verified", async (t) => {
  const server = await startServer(t);
  // A long game, so that uploads come in faster than they can be played.
  const run = await simulate({ scenario: "year" });
  const replies = [];
  for (let round = 0; round < 10 && !replies.some(({ status }) => status === 503); round++)
    replies.push(
      ...(await Promise.all(Array.from({ length: 100 }, () => server.upload(run.bytes)))),
    );
  const refused = replies.filter(({ status }) => status === 503);
  assert.ok(refused.length > 0);
  for (const reply of refused) {
    assertRefusal(reply, 503, "busy", /32 runs are waiting/);
    assert.equal(reply.headers.get("retry-after"), "1");
  }
  const taken = replies.filter((reply) => !refused.includes(reply));
  assert.deepEqual(new Set(taken.map(({ json }) => json.run)), new Set([run.id]));
});

test("a board is read in pages, and the earlier run wins a tie", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin({ seed: "a&b=c +/../;?%é//" });
  const ids = [];
  // Halting a piece that has no order is a different run with the same result.
  for (let extra = 0; extra < 5; extra++) {
    const [player] = await server.fillFor(run);
    const piece = player.view.rows("piece").find(({ seat, speed }) => seat === 0 && speed).id;
    for (let i = 0; i < extra; i++) await player.command({ do: "halt", piece });
    await playRun([player], run);
    const reply = await player.submit();
    assert.equal(reply.rank, extra + 1);
    ids.push(reply.run);
  }
  const pages = [];
  for (let after = ""; after !== null; ) {
    const page = await server.board("first-wave", { seed: run.body.seed, limit: 2, after });
    pages.push(page.entries.map((entry) => `${entry.rank} ${ids.indexOf(entry.run)}`));
    after = page.next;
  }
  assert.deepEqual(pages, [["1 0", "2 1"], ["3 2", "4 3"], ["5 4"]]);
});

test("a run under an edited pack verifies, says so, and ranks only where that is installed", async (t) => {
  const pack = editedPack();
  const run = await simulateWin({ pack });
  const { status, json } = await verify(run.bytes);
  assert.deepEqual([status, json.valid, json.standard_pack], [0, true, false]);
  assert.match((await skepd("verify", run.path)).stdout, /not the standard one/);

  const server = await startServer(t);
  assertRefusal(await server.upload(run.bytes), 422, "unknown_pack", /installed/);
  assert.deepEqual(await entriesOf(server, run), []);
  const modded = await startServer(t, { args: ["--pack", pack] });
  assert.equal((await modded.upload(run.bytes)).json.rank, 1);
});

test("verify refuses a signed run whose pack is not a pack", async () => {
  const run = await simulate();
  for (const pack of [encode({ pieces: 7 }), run.file.pack.subarray(0, 900)]) {
    const { status, json } = await verify(
      signRun(run, { pack: hash(pack) }, [run.identity], pack).bytes,
    );
    assert.deepEqual([status, json.code], [1, "bad_pack"]);
  }
});
