/** Chat and spectators, and what each must never learn. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { hex, simulate, startServer } from "./harness/index.mjs";

const END_TURN = { do: "end_turn" };
const CONTEST = { scenario: "skirmish", spectators: true };

const texts = (client) => client.chat.map(({ text }) => text);
const kinds = (client, type) => client.received.filter(({ t }) => t === type);
const settle = (...clients) => Promise.all(clients.map((client) => client.settle()));

test("a team's chat and pings reach that team alone, now or later", async (t) => {
  const server = await startServer(t);
  const [ada, bob, ally] = await server.fill({ ...CONTEST, teams: [0, 1, 0] });
  const { match } = ada;
  const eve = await server.login("Eve");
  await eve.ok("watch", { match });
  await ada.ok("chat", { to: "team", text: "go left" });
  await bob.ok("chat", { to: "all", text: "good luck" });
  await ada.ok("ping", { tile: [3, 4], kind: "attack" });
  await ada.refused("ping", { tile: [-1, 4] }, "off_map");
  await settle(bob, ally, eve);
  assert.deepEqual([ally, bob, eve].map(texts), [
    ["go left", "good luck"],
    ["good luck"],
    ["good luck"],
  ]);
  assert.deepEqual(kinds(ally, "ping"), [
    { t: "ping", match, seat: 0, kind: "attack", tile: [3, 4] },
  ]);
  assert.deepEqual([...kinds(bob, "ping"), ...kinds(eve, "ping")], []);

  await server.kill();
  await server.start();
  for (const player of [ally, bob]) {
    const again = await server.login(player.name, player.identity);
    await again.join(match);
    assert.deepEqual(again.chat, player.chat);
  }
});

test("a lobby has no team chat to carry to another team", async (t) => {
  const ada = await (await startServer(t)).login();
  await ada.gather((await ada.ok("create", { ...CONTEST, kind: "casual", lobby: true })).match);
  await ada.refused("chat", { to: "team", text: "psst" }, "not_started");
  await ada.ok("chat", { to: "all", text: "hello" });
  assert.deepEqual(texts(ada), ["hello"]);
});

test("chat is text, within limits, and its latest lines are kept", async (t) => {
  const server = await startServer(t);
  const [ada] = await server.fill();
  for (const text of ["", "a\nb", "\x1b[2J", "a\0b", "\u009b2J", "\u202egnp.exe", "é".repeat(301)])
    await ada.refused("chat", { to: "all", text }, "bad_text", /300/);
  await ada.refused("chat", { to: "Bob", text: "hi" }, "malformed");
  const odd = ["<b>'); DROP TABLE chat; --%s", "👩‍🌾 نحلة 蜜蜂", "🐝".repeat(300)];
  const said = [...Array.from({ length: 100 }, (_, i) => `${i}`), ...odd];
  await Promise.all(said.map((text) => ada.ok("chat", { to: "all", text })));
  assert.deepEqual(texts(ada), said);
  await server.stop();
  await server.start();
  const again = await server.login("Ada", ada.identity);
  await again.join(ada.match);
  assert.deepEqual(texts(again), said.slice(-100));
});

test("a rude player is muted and reported", async (t) => {
  const server = await startServer(t);
  const [ada, bob] = await server.fill({ seats: 2 });
  const { key } = bob.identity;
  await ada.refused("mute", { keys: Array(65).fill(key) }, "malformed", /64/);
  await ada.ok("mute", { keys: [key] });
  await bob.ok("chat", { to: "all", text: "buzz off" });
  await bob.ok("ping", { tile: [1, 1] });
  await ada.ok("mute", { keys: [] });
  await bob.ok("chat", { to: "all", text: "sorry" });
  await ada.ok("report", { key, reason: "rude %n" });
  assert.deepEqual([texts(ada), kinds(ada, "ping")], [["sorry"], []]);
  await ada.refused("report", { key, reason: "\x1b]0;" }, "bad_text");
  await ada.refused("report", { key: Buffer.alloc(32), reason: "who" }, "not_seated");
  await server.stop();
  assert.ok(server.log.includes(`reports ${hex(key).slice(0, 12)}: rude %n\n`));
});

test("joining or watching at any turn gives the view of one who stayed", async (t) => {
  const server = await startServer(t);
  const run = await simulate({ seats: 2 });
  let [ada, bob] = await server.fillFor(run);
  const [stayer, visitor] = [await server.login("Stayer"), await server.login("Visitor")];
  await stayer.watch(ada.match);
  for (const [seat, cmd] of run.body.commands) {
    await [ada, bob][seat].command(cmd);
    if (cmd.do !== "end_turn") continue;
    bob = await server.login(bob.name, bob.identity);
    await Promise.all([bob.join(ada.match), visitor.watch(ada.match), settle(ada, stayer)]);
    for (const other of [bob, visitor, stayer]) assert.deepEqual(other.view.state, ada.view.state);
  }
  assert.deepEqual((await stayer.ended()).result, run.body.result);
});

test("a spectator cannot act, and is shown out when the match goes private", async (t) => {
  const server = await startServer(t);
  const [ada] = await server.fill();
  const eve = await server.login("Eve");
  await eve.watch(ada.match);
  const fields = { seq: 1, cmd: END_TURN, seat: 0, on: true, to: "all", text: "hi", tile: [1, 1] };
  const types =
    "cmd menu preview export chat ping pause sit ready quit start remove hand_over rematch";
  for (const type of types.split(" ")) await eve.refused(type, fields, "not_seated");
  await eve.refused("submit", { match: ada.match, sig: Buffer.alloc(64) }, "not_seated");
  await ada.ok("arrange", { private: true });
  await eve.next("removed");
  assert.equal(ada.roster.watching, 0);
  await eve.watch(ada.match, { invite: ada.roster.invite });
  assert.equal(eve.roster.invite, undefined);
});

test("a contest is watched two turns late, by strangers, where it is allowed", async (t) => {
  const server = await startServer(t);
  const eve = await server.login("Eve");
  const [closed] = await server.fill({ scenario: "skirmish" });
  await eve.refused("watch", { match: closed.match }, "no_spectators");
  const [ada, bob] = await server.fill(CONTEST);
  const { match } = ada;
  await ada.refused("watch", { match, team: 1 }, "no_spectators", /play in/);
  await eve.refused("watch", { match, team: "all" }, "not_over");
  await eve.refused("watch", { match, team: 2 }, "malformed");
  assert.equal((await eve.ok("watch", { match, team: 1 })).delay, 2);

  const past = [];
  for (let turn = 1; turn <= 5; turn++) {
    await settle(bob, eve);
    await eve.settle();
    past[turn] = structuredClone(bob.view.state);
    if (turn < 3) assert.deepEqual(kinds(eve, "snapshot"), []);
    else assert.deepEqual(eve.view.state, past[turn - 2]);
    await ada.command(END_TURN);
    await bob.command(END_TURN);
  }
  await eve.watch(match, { team: 1 });
  assert.deepEqual(eve.view.state, past[4]);
  await eve.ok("list");
  const seen = JSON.stringify([eve.received, ada.received]);
  assert.ok(!seen.includes('"body"') && !seen.includes('"seed"'));

  await ada.command({ do: "resign" });
  await Promise.all([eve.ended(), bob.ended()]);
  assert.deepEqual(eve.view.state, bob.view.state);
  const { seed } = await eve.watch(match, { team: "all" });
  assert.ok(!seen.includes(seed));
  assert.ok(eve.view.rows("piece").length > ada.view.rows("piece").length);
  assert.ok(eve.view.state.tiles.size > bob.view.state.tiles.size);
});
