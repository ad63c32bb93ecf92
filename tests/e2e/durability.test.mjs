/** Nothing acknowledged is lost: to a kill, a stop or a new pack. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode } from "@msgpack/msgpack";
import { editedPack, hex, playRun, simulate, simulateWin, startServer } from "./harness/index.mjs";

async function comeBack(server, player) {
  const client = await server.login("Back", player.identity);
  await client.join(player.match);
  assert.equal(client.seat, player.seat);
  return client;
}

async function assertEndsAs(player, run) {
  assert.equal(hex(decode((await player.ended()).body).hash), hex(run.body.hash));
}

test("after kill -9, each seat has its commands and its view, and plays on to the board", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin({ seats: 2 });
  let players = await server.fillFor(run);
  const stride = Math.ceil(run.body.commands.length / 5);
  for (let at = 0; at < run.body.commands.length; at += stride) {
    await playRun(players, run, at, at + stride);
    await Promise.all(players.map((player) => player.settle()));
    await server.kill();
    await server.start();
    const before = players;
    players = await Promise.all(before.map((player) => comeBack(server, player)));
    for (const [seat, player] of players.entries()) {
      assert.equal(player.seq, before[seat].seq);
      assert.deepEqual(player.view.state, before[seat].view.state);
    }
  }
  await assertEndsAs(players[0], run);
  const { run: id } = await players[0].submit();
  await server.kill();
  await server.start();
  assert.equal(
    (await server.board("first-wave", { seed: run.body.seed, seats: 2 })).entries[0].run,
    id,
  );
});

test("a stop tells the players, even with work under way", async (t) => {
  const server = await startServer(t);
  const run = await simulate();
  const [ada] = await server.fillFor(run);
  const sent = run.body.commands.map(([, cmd]) => ada.command(cmd));
  const others = Array.from({ length: 6 }, () => server.upload(run.bytes));
  const settled = Promise.allSettled([...sent, ...others]);
  await sent[0];
  await server.stop();
  assert.equal((await ada.closed).code, 1001);
  const answers = (await settled).slice(0, sent.length);
  await server.start();
  const back = await comeBack(server, ada);
  assert.ok(back.seq >= answers.filter(({ status }) => status === "fulfilled").length);
  await playRun([back], run, back.seq);
  await assertEndsAs(back, run);
});

test("a match and its board keep their pack when another is installed", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const [ada] = await server.fillFor(run);
  await playRun([ada], run, 0, 10);
  await server.stop();
  await server.start({ args: ["--pack", editedPack()] });
  const pack = hex(run.body.pack);
  assert.notEqual((await server.fetch("/api/scenarios")).json.pack, pack);

  const back = await comeBack(server, ada);
  assert.equal(hex((await back.ok("catalogue")).catalogue.pack), pack);
  await playRun([back], run, 10);
  await assertEndsAs(back, run);
  assert.equal((await back.submit()).rank, 1);
  const { seed } = run.body;
  assert.equal((await server.board("first-wave", { seed })).entries.length, 0);
  assert.equal((await server.board("first-wave", { seed, pack })).entries.length, 1);
});
