/** Named saves, and save files that go from one server to another. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, encode } from "@msgpack/msgpack";
import { editedPack, hex, playRun, simulate, startServer } from "./harness/index.mjs";

const END_TURN = { do: "end_turn" };

async function upload(client, file, size = 60000) {
  for (let at = 0; at === 0 || at < file.length; at += size)
    await client.ok("upload", { at, part: file.subarray(at, at + size) });
}

test("a named save is loaded as a new match, and is its owner's alone", async (t) => {
  const server = await startServer(t);
  const [ada] = await server.fill();
  await ada.ok("save", { name: "Spring" });
  await ada.command(END_TURN);
  const { save } = await ada.ok("save", { name: "Spring" });
  await ada.refused("save", { name: "\x1b[2J" }, "bad_name");
  const view = structuredClone(ada.view.state);
  await ada.command({ do: "resign" });
  await ada.refused("save", { name: "Late" }, "game_over");
  const { saves } = await ada.ok("saves");
  assert.deepEqual(
    saves.map((entry) => [entry.save, entry.name, entry.turn]),
    [[save, "Spring", 2]],
  );

  const eve = await server.login("Eve");
  for (const type of ["load", "download", "forget"])
    await eve.refused(type, { save }, "no_such_save");
  const { match } = await ada.ok("load", { save });
  await eve.refused("join", { match }, "not_invited");
  assert.equal((await ada.join(match)).seq, 0);
  assert.deepEqual(ada.view.state, view);
  await ada.command(END_TURN);
  assert.equal(decode((await ada.ok("download", { save })).file).commands.length, 1);
  await ada.ok("forget", { save });
  assert.deepEqual((await ada.ok("saves")).saves, []);
});

test("a co-op game goes on from a file on another server, to the same end", async (t) => {
  const [here, there, run] = await Promise.all([
    startServer(t),
    startServer(t),
    simulate({ seats: 2 }),
  ]);
  const players = await here.fill({ seed: run.body.seed, seats: 2 });
  const half = run.body.commands.length >> 1;
  await playRun(players, run, 0, half);
  const { file } = await players[1].ok("download");

  const [ada, bob] = [await there.login("Ada"), await there.login("Bob")];
  await upload(ada, file, 500);
  const { match, invite } = await ada.ok("load");
  await ada.gather(match);
  await ada.refused("start", {}, "bad_seats", /its 2 seats/);
  await ada.refused("arrange", { teams: [0] }, "bad_seats");
  await bob.gather(match, { invite });
  await ada.ok("start", { force: true });
  await playRun([ada, bob], run, half);
  assert.equal((await ada.submit()).rank, null);
  assert.equal(hex(decode(ada.over.body).hash), hex(run.body.hash));
});

test("no save is given of a contest or a ranked run, nor to a spectator", async (t) => {
  const server = await startServer(t);
  const eve = await server.login("Eve");
  for (const fields of [{ scenario: "skirmish" }, { kind: "set-seed", seed: "x" }]) {
    const [ada] = await server.fill(fields);
    for (const type of ["save", "download"])
      await ada.refused(type, { name: "Peek" }, "not_allowed");
  }
  await eve.refused("download", {}, "not_joined");
  await eve.watch((await server.fill())[0].match);
  for (const type of ["save", "download"]) await eve.refused(type, { name: "Peek" }, "not_seated");
});

test("a bad save is refused with its cause, and makes no match", async (t) => {
  const server = await startServer(t);
  const [ada] = await server.fill();
  const { file } = await ada.ok("download");
  const edited = (changes) => encode({ ...decode(file), ...changes });
  const cases = [
    [Buffer.alloc(0), "bad_save", /not a save/],
    [Buffer.from("my save\r\n"), "bad_save", /not a save/],
    [file.subarray(0, 40), "bad_save", /cannot be read/],
    [edited({ save: 2 }), "unsupported"],
    [edited({ commands: [[0, { do: "fly" }]] }), "bad_save", /Command 1/],
    [edited({ commands: [[5, END_TURN]] }), "bad_save", /Command 1/],
    [edited({ commands: [7] }), "bad_save", /Command 1/],
    [edited({ commands: [[0, { do: "resign" }]] }), "bad_save", /over/],
    [edited({ scenario: "skirmish", options: {}, seats: 2, teams: [0, 1] }), "bad_save", /contest/],
  ];
  for (const [bytes, ...refusal] of cases) {
    await upload(ada, bytes);
    await ada.refused("load", {}, ...refusal);
  }
  assert.equal((await ada.ok("list")).matches.length, 1);

  const bob = await (await startServer(t, { args: ["--pack", editedPack()] })).login();
  await upload(bob, file);
  await bob.refused("load", {}, "unknown_pack");
});

test("uploads and saves are limited", async (t) => {
  const [ada] = await (await startServer(t)).fill();
  const part = Buffer.alloc(1);
  await ada.refused("upload", { at: 5, part }, "malformed", /at 0/);
  await upload(ada, Buffer.alloc(8 << 20));
  await ada.refused("upload", { at: 8 << 20, part }, "too_large", /8 MiB/);
  await Promise.all(Array.from({ length: 100 }, (_, i) => ada.ok("save", { name: `${i}` })));
  await ada.refused("save", { name: "One more" }, "too_large", /100 saves/);
  await ada.ok("save", { name: "7" });
});
