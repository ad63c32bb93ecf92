/** Nothing acknowledged is lost: to a kill, a stop, a full disk or a new pack. */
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

test("kill -9 with commands in flight in many matches loses none that was acknowledged", async (t) => {
  const server = await startServer(t);
  const run = await simulate();
  const { commands } = run.body;
  let players = await Promise.all(
    Array.from({ length: 8 }, async () => (await server.fillFor(run))[0]),
  );
  let kills = 0;
  while (players.some(({ seq }) => seq < commands.length)) {
    const acknowledged = players.map(({ seq }) => seq);
    let untilKill = 20 + ((kills * 7) % 30);
    let killing;
    const play = async (player, i) => {
      for (const [, cmd] of commands.slice(player.seq)) {
        await player.command(cmd);
        acknowledged[i]++;
        if (--untilKill === 0) killing = server.kill();
      }
    };
    for (const { reason } of await Promise.allSettled(players.map(play)))
      assert.match(reason?.message ?? "connection closed", /connection closed/);
    await (killing ?? server.kill());
    kills++;
    await server.start();
    players = await Promise.all(players.map((player) => comeBack(server, player)));
    for (const [i, { seq }] of players.entries())
      assert.ok(
        seq === acknowledged[i] || seq === acknowledged[i] + 1,
        `${seq} of ${acknowledged[i]}`,
      );
  }
  assert.ok(kills > 3);
  for (const player of players) await assertEndsAs(player, run);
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

test("on a full disk a command is refused and taken back, and reading goes on", async (t) => {
  const server = await startServer(t);
  const run = await simulate();
  const [first] = await server.fillFor(run);
  await server.stop();
  // In blocks of 512 bytes: room for a few commits in the log, which starts empty.
  await server.start({ ulimit: "-f 200" });
  const ada = await comeBack(server, first);
  let reply;
  let view;
  do {
    view = structuredClone(ada.view.state);
    reply = await ada.request("cmd", { seq: ada.seq + 1, cmd: run.body.commands[ada.seq][1] });
  } while (reply.t === "ok" && ++ada.seq);
  assert.equal(reply.code, "store_failed");
  assert.match(reply.message, /nothing has changed/);
  await ada.next("snapshot");
  assert.deepEqual(ada.view.state, view);
  await ada.ok("menu");
  assert.deepEqual((await server.board("first-wave")).entries, []);
  let ready;
  do ready = await server.fetch("/readyz");
  while (ready.status === 200);
  assert.equal(ready.status, 503);
  assert.equal((await server.fetch("/healthz")).status, 200);
  assert.match(server.log, /database failed a write/);

  await server.kill();
  await server.start();
  const back = await comeBack(server, ada);
  assert.equal(back.seq, ada.seq);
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
