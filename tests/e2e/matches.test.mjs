/** Making, joining and playing matches. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decode } from "@msgpack/msgpack";
import { editedPack, hash, hex, playRun, simulate, startServer } from "./harness/index.mjs";

const END_TURN = { do: "end_turn" };
const FIRST_WAVE = { scenario: "first-wave", kind: "casual" };

test("create refuses what cannot be played, and makes nothing", async (t) => {
  const ada = await (await startServer(t)).login();
  const cases = [
    [{ scenario: "second-wave" }, "no_such_scenario", /first-wave/],
    [{ kind: "friendly" }, "bad_kind"],
    [{ kind: "set-seed" }, "bad_seed"],
    [{ seed: "" }, "bad_seed"],
    [{ seed: "é".repeat(33) }, "bad_seed", /64 bytes/],
    [{ seed: "a\tb" }, "bad_seed"],
    [{ seats: 0 }, "bad_seats"],
    [{ seats: 5 }, "bad_seats", /1 to 4/],
    [{ seats: 2, teams: [0] }, "bad_seats"],
    [{ teams: [0, 1] }, "bad_seats", /one team/],
    [{ options: { weather: "fine" } }, "bad_option", /weather/],
  ];
  for (const [fields, ...refusal] of cases)
    await ada.refused("create", { ...FIRST_WAVE, ...fields }, ...refusal);
  assert.deepEqual((await ada.ok("list")).matches, []);
  await ada.ok("create", { ...FIRST_WAVE, seed: "é".repeat(32) });
  await ada.refused("cmd", { seq: 1, cmd: END_TURN }, "not_joined");
});

test("a drawn seed is committed to, and is secret until the end", async (t) => {
  const ada = await (await startServer(t)).login();
  const { match, commitment } = await ada.ok("create", FIRST_WAVE);
  await ada.join(match);
  await ada.command(END_TURN);
  await ada.ok("list");
  const before = JSON.stringify(ada.received);
  await ada.command({ do: "resign" });
  const { seed } = decode((await ada.ended()).body);
  assert.match(seed, /^[0-9a-f]{64}$/);
  assert.equal(hex(commitment), hex(hash("skep-seed-1", seed)));
  assert.ok(!before.includes(seed));
  assert.equal((await ada.join(match)).seed, seed);
});

test("a match starts when its seats are full", async (t) => {
  const server = await startServer(t);
  const [ada, bob, eve] = await Promise.all(["Ada", "Bob", "Eve"].map((n) => server.login(n)));
  const match = await ada.start({ seats: 2 });
  assert.deepEqual([ada.roster.started, ada.roster.seats[1]], [false, null]);
  await ada.refused("cmd", { seq: 1, cmd: END_TURN }, "not_started");
  const [listed] = (await bob.ok("list")).matches;
  assert.deepEqual([listed.match, listed.state, listed.mine], [match, "waiting", false]);
  assert.deepEqual(listed.players, ["Ada"]);

  assert.equal((await bob.join(match.toUpperCase())).seat, 1);
  assert.equal((await ada.next("roster", ({ started }) => started)).seats[1].name, "Bob");
  await eve.refused("join", { match }, "match_full");
  await eve.refused("join", { match: "0".repeat(16) }, "no_such_match");
  const [running] = (await eve.ok("list")).matches;
  assert.deepEqual([running.state, running.open], ["running", false]);
  await ada.command(END_TURN);

  await bob.ok("leave");
  await ada.next("roster", ({ seats }) => seats[1]?.online === false);
  await bob.refused("menu", {}, "not_joined");
  await eve.refused("join", { match }, "match_full");
});

test("of many who join at once, each seat goes to one", async (t) => {
  const server = await startServer(t);
  const crowd = await Promise.all(Array.from({ length: 12 }, () => server.login()));
  const { match } = await crowd[0].ok("create", { ...FIRST_WAVE, seats: 4 });
  const replies = await Promise.all(crowd.map((client) => client.request("join", { match })));
  const answers = replies.map((reply) => reply.code ?? reply.seat).sort();
  assert.deepEqual(answers, [0, 1, 2, 3, ...Array(8).fill("match_full")]);
});

test("a key gets its seat back, and its older connection is closed", async (t) => {
  const server = await startServer(t);
  const [, bob] = await server.fill({ seats: 2 });
  await bob.command(END_TURN);
  const again = await server.login("Bob", bob.identity);
  const { seat, seq } = await again.join(bob.match);
  assert.deepEqual([seat, seq], [1, 1]);
  assert.equal((await bob.closed).code, 4001);
  assert.deepEqual(again.view.state, bob.view.state);
});

test("seq makes a command count once, and turn keeps it in its turn", async (t) => {
  const [ada] = await (await startServer(t)).fill();
  await ada.ok("cmd", { seq: 1, turn: 1, cmd: END_TURN });
  assert.equal(ada.view.game.turn, 2, "the delta comes before the ok");
  await ada.ok("cmd", { seq: 1, turn: 1, cmd: END_TURN });
  await ada.refused("cmd", { seq: 3, cmd: END_TURN }, "seq_gap", /next is 2/);
  await ada.refused("cmd", { seq: 2, turn: 1, cmd: END_TURN }, "stale_turn");
  await ada.refused("cmd", { seq: 0, cmd: END_TURN }, "malformed");
  const commands = [END_TURN, { do: "fly" }, END_TURN];
  const replies = await Promise.all(
    commands.map((cmd, i) => ada.request("cmd", { seq: 2 + i, cmd })),
  );
  assert.deepEqual(
    replies.map(({ code }) => code),
    [undefined, "bad_command", "seq_gap"],
  );
  assert.equal(ada.view.game.turn, 3);
});

test("an illegal command is refused as its preview says, and changes nothing", async (t) => {
  const run = await simulate({ seats: 2 });
  const [ada, bob] = await (await startServer(t)).fillFor(run);
  const pieceOf = (seat) => ada.view.rows("piece").find((p) => p.seat === seat && p.max_points);
  const illegal = [
    [{ do: "move", piece: pieceOf(1).id, tile: pieceOf(0).at }, "no_such_piece"],
    [{ do: "move", piece: 999999, tile: pieceOf(0).at }, "no_such_piece"],
    [{ do: "move", piece: pieceOf(0).id, tile: [999, 999] }, "off_map"],
    [{ do: "time_out", seat: 1 }, "not_allowed"],
  ];
  const { n } = ada.view;
  for (const [cmd, code] of illegal) {
    const { message } = await ada.refused("cmd", { seq: 1, cmd }, code);
    assert.deepEqual((await ada.ok("preview", { cmd })).refusal, { code, message });
  }
  await ada.refused("cmd", { seq: 1, cmd: { ...END_TURN, speed: 2 } }, "bad_command", /speed/);
  await bob.settle();
  assert.deepEqual([ada.view.n, bob.view.n], [n, n]);
  await playRun([ada, bob], run);
  assert.equal(hex(decode((await ada.ended()).body).hash), hex(run.body.hash));
});

test("the catalogue names all that the menu offers, and an offer can be played", async (t) => {
  const server = await startServer(t);
  const [ada] = await server.fill();
  const { catalogue } = await ada.ok("catalogue");
  const { pack, scenarios } = await ada.ok("scenarios");
  assert.equal(hex(catalogue.pack), hex(pack));
  assert.deepEqual(scenarios, (await server.fetch("/api/scenarios")).json.scenarios);
  await ada.refused("catalogue", { pack: Buffer.alloc(32) }, "unknown_pack");

  const { offers } = await ada.ok("menu");
  for (const { cmd, subject: [section, id] = ["commands", cmd.do] } of offers)
    assert.ok(catalogue[section].find((entry) => entry.id === id)?.name, `${section}.${id}`);
  const { cmd } = offers.find((offer) => offer.cmd.do === "build" && !offer.refusal);
  const [, ...tile] = (await ada.ok("preview", { cmd })).marks[0];
  await ada.command({ ...cmd, tile });
  assert.equal(ada.view.rows("task").length, 1);
});

for (const seats of [1, 2, 3, 4]) {
  test(`a match of ${seats} ends as the same commands do offline`, async (t) => {
    const server = await startServer(t);
    const run = await simulate({ seats, seed: `seats ${seats}` });
    const players = await server.fillFor(run);
    await playRun(players, run);
    for (const player of players) {
      const { result, digest, body } = await player.ended();
      assert.deepEqual(result, run.body.result);
      assert.equal(hex(digest), hex(hash(body)));
      assert.equal(hex(decode(body).hash), hex(run.body.hash));
      assert.deepEqual(decode(body).commands, run.body.commands);
      await player.refused("cmd", { seq: player.seq + 1, cmd: END_TURN }, "game_over");

      const later = await server.login("Later", player.identity);
      await later.join(player.match);
      assert.deepEqual(later.view.state, player.view.state, "the deltas add up to the snapshot");
      assert.equal(hex((await later.ended()).digest), hex(digest));
    }
  });
}

test("rivals get their own views and their own results", async (t) => {
  const [ada, bob] = await (await startServer(t)).fill({ scenario: "skirmish" });
  for (const player of [ada, bob]) {
    const seats = player.view.rows("seat").filter(({ cap }) => cap > 0);
    assert.deepEqual(
      seats.map(({ number }) => number),
      [player.seat],
    );
  }
  await ada.command({ do: "resign" });
  if (!ada.view.game.over) await bob.command(END_TURN);
  assert.equal((await ada.ended()).result.outcome, "lost");
  assert.equal((await bob.ended()).result.outcome, "won");
});

test("a sandbox is saved as files that a pack can load and play", async (t) => {
  const server = await startServer(t);
  const [ada] = await server.fill();
  await ada.refused("export", { what: "scenario", name: "isle" }, "not_allowed", /sandbox/);
  await ada.start({ scenario: "sandbox" });
  const glade = {
    what: "prefab",
    name: "my-glade",
    tile: ada.view.rows("seat")[0].home,
    radius: 2,
  };
  await ada.refused("export", { ...glade, what: "island" }, "malformed", /scenario or prefab/);
  await ada.refused("export", { ...glade, tile: [1] }, "malformed", /"tile"/);
  await ada.refused("export", { ...glade, name: "../glade" }, "bad_name");
  await ada.refused("export", { ...glade, radius: 2 ** 31 - 1 }, "out_of_range");
  await ada.refused("export", { ...glade, tile: [-(2 ** 31), 0] }, "off_map");

  const pack = editedPack();
  for (const fields of [glade, { what: "scenario", name: "my-isle" }])
    writeFileSync(join(pack, `${fields.name}.json`), (await ada.ok("export", fields)).file);
  const [bob] = await (await startServer(t, { args: ["--pack", pack] })).fill({
    scenario: "my-isle",
  });
  await bob.command(END_TURN);
  assert.ok((await bob.ok("catalogue")).catalogue.prefabs.some(({ id }) => id === "my-glade"));
});

test("one connection can turn from one match to another", async (t) => {
  const server = await startServer(t);
  const [ada, bob] = await server.fill({ seats: 2 });
  const first = ada.match;
  await ada.start();
  const count = ada.received.length;
  await bob.command(END_TURN);
  await ada.settle();
  assert.equal(ada.received.length, count + 1, "nothing comes from the match that it left");
  await ada.command(END_TURN);
  assert.equal((await ada.join(first)).seq, 0);
});

test("many matches are played at once, and none touches another", async (t) => {
  const server = await startServer(t);
  const runs = await Promise.all(
    [1, 2, 1, 3].map((seats, i) => simulate({ seats, seed: `s${i}` })),
  );
  const play = async (run) => {
    const players = await server.fillFor(run);
    if (players.length > 1) await playRun(players, run);
    else await Promise.all(run.body.commands.map(([, cmd]) => players[0].command(cmd)));
    assert.equal(hex(decode((await players[0].ended()).body).hash), hex(run.body.hash));
  };
  const count = process.env.SKEP_TEST_LONG ? 400 : 40;
  await Promise.all(Array.from({ length: count }, (_, i) => play(runs[i % runs.length])));
});
