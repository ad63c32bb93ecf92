/** From a link to a running match: seats, bots, invites, and who may do what to whom. */
import assert from "node:assert/strict";
import { networkInterfaces } from "node:os";
import { test } from "node:test";
import { decode } from "@msgpack/msgpack";
import { hex, readRun, startServer } from "./harness/index.mjs";

const END_TURN = { do: "end_turn" };
const COOP = { scenario: "first-wave", kind: "casual", lobby: true, seats: 3 };
const CONTEST = { ...COOP, scenario: "skirmish" };

const names = ({ seats }) => seats.map((seat) => seat?.name ?? null);
const listed = async (client, match) =>
  (await client.ok("list")).matches.find((entry) => entry.match === match);

/** Ada's lobby with Bob in it, and Eve, who is not. */
async function gather(t, fields) {
  const server = await startServer(t);
  const [ada, bob, eve] = await Promise.all(["Ada", "Bob", "Eve"].map((n) => server.login(n)));
  const { match, invite } = await ada.ok("create", fields);
  await ada.gather(match);
  await bob.gather(match, { invite });
  return { server, ada, bob, eve, match, invite };
}

test("a lobby shows no world until all are ready and its owner starts it", async (t) => {
  const { server, ada, bob, eve, match } = await gather(t, COOP);
  await eve.gather(match);
  await bob.refused("cmd", { seq: 1, cmd: END_TURN }, "not_started");
  await bob.refused("menu", {}, "not_started");
  await bob.ok("ready", { on: true });
  await ada.refused("start", {}, "not_ready", /Eve/);
  await eve.ok("quit");
  assert.ok(!bob.received.some(({ t }) => t === "snapshot"));

  await server.kill();
  await server.start();
  const owner = await server.login("Ada", ada.identity);
  await owner.gather(match);
  await owner.ok("start");
  assert.deepEqual(names(owner.roster), ["Ada", "Bob"], "the free seat is dropped");
  assert.deepEqual([owner.view.rows("seat").length, owner.clock.awaited], [2, [0, 1]]);
  await owner.refused("start", {}, "started");
  await owner.command(END_TURN);
  const mine = await listed(owner, match);
  assert.deepEqual([mine.your_turn, mine.awaited], [false, ["Bob"]]);
  assert.ok((await listed(await server.login("Bob", bob.identity), match)).your_turn);
});

test("seats and teams are arranged, and close up at the start", async (t) => {
  const { ada, bob } = await gather(t, CONTEST);
  await bob.ok("ready", { on: true });
  await ada.ok("arrange", { teams: [0, 1, 2, 3, 0] });
  assert.equal(ada.roster.seats[1].ready, false);
  await bob.refused("sit", { seat: 0 }, "match_full");
  await bob.refused("sit", { seat: 5 }, "malformed", /0 to 4/);
  await bob.ok("sit", { seat: 4 });
  await ada.refused("arrange", { teams: [0, 1] }, "bad_seats", /free seats/);
  await ada.refused("start", { force: true }, "bad_seats", /two teams/);
  await ada.refused("bot", { seat: 4, bot: "weak" }, "match_full");
  await ada.refused("bot", { seat: 2, bot: "idle" }, "malformed", /weak, fair or strong/);
  await ada.ok("bot", { seat: 2, bot: "weak" });
  await ada.ok("start", { force: true });
  assert.deepEqual(names(ada.roster), ["Ada", "weak bot", "Bob"]);
  assert.deepEqual(ada.roster.teams, [0, 1, 0]);
  await Promise.all([ada.command(END_TURN), bob.command(END_TURN)]);
  await bob.until("clock", ({ turn }) => turn === 2);
  assert.equal(bob.view.game.turn, 2);
});

test("only the owner hosts, and the role passes on", async (t) => {
  const { ada, bob, eve } = await gather(t, COOP);
  for (const type of ["start", "arrange", "bot", "remove", "hand_over"]) {
    await bob.refused(type, { seat: 0 }, "not_owner");
    await eve.refused(type, { seat: 0 }, "not_joined");
  }
  await ada.refused("remove", { seat: 0 }, "not_allowed");
  await ada.ok("quit");
  await bob.ok("start");
  assert.deepEqual([names(bob.roster), hex(bob.roster.owner)], [["Bob"], hex(bob.identity.key)]);
});

test("a private match is unlisted, and takes only those who are invited", async (t) => {
  const { server, ada, bob, eve, match, invite } = await gather(t, { ...COOP, private: true });
  assert.equal(await listed(eve, match), undefined);
  for (const type of ["join", "watch"]) {
    for (const guess of [undefined, "", "0".repeat(32), invite.slice(1)])
      await eve.refused(type, { match, invite: guess }, "not_invited");
  }
  await ada.ok("remove", { seat: 1 });
  await bob.next("removed");
  await bob.refused("ready", { on: true }, "not_joined");
  await bob.refused("join", { match, invite: ada.roster.invite }, "barred");
  await (await server.login("Bob II")).refused("join", { match, invite }, "not_invited");
  await eve.gather(match, { invite: ada.roster.invite.toUpperCase() });
  await ada.ok("arrange", { private: false });
  assert.equal((await listed(bob, match)).open, false);
});

test("a latecomer takes a bot's seat, and counts its commands from 1", async (t) => {
  const { ada, bob, eve, match } = await gather(t, COOP);
  await ada.ok("start", { force: true });
  await bob.command(END_TURN);
  await ada.ok("remove", { seat: 1 });
  await bob.refused("cmd", { seq: 2, cmd: END_TURN }, "not_joined");
  for (const turn of [2, 3]) {
    await ada.command(END_TURN);
    await ada.until("clock", (clock) => clock.turn === turn);
  }
  await ada.until("clock", ({ awaited }) => awaited.length === 1);
  assert.ok((await listed(eve, match)).open);
  const { seat, seq } = await eve.join(match);
  assert.deepEqual([seat, seq], [1, 0]);
  await ada.command(END_TURN);
  await eve.command(END_TURN);
  await ada.settle();
  assert.deepEqual(eve.view.state, ada.view.state);
});

test("the owner gives an absent player's seat to a new key, once", async (t) => {
  const { server, ada, bob, eve, match } = await gather(t, {
    ...CONTEST,
    private: true,
    rated: false,
  });
  await ada.ok("start", { force: true });
  await ada.refused("hand_over", { seat: 1 }, "not_allowed", /Bob is playing/);
  await ada.command(END_TURN);
  await bob.command(END_TURN);
  await bob.ok("leave");
  const { invite } = await ada.ok("hand_over", { seat: 1 });
  assert.equal((await ada.join(match, { invite })).seat, 0, "a key has one seat");
  const { seat, seq } = await eve.join(match, { invite });
  assert.deepEqual([seat, seq, eve.view.state], [1, 0, bob.view.state]);
  await bob.refused("join", { match, invite }, "barred");
  await (await server.login("Mallory")).refused("join", { match, invite }, "not_invited");

  await server.kill();
  await server.start();
  assert.equal((await (await server.login("Eve", eve.identity)).join(match)).seq, 0);
});

test("a run with a bot in it is casual, and its seats never change hands", async (t) => {
  const { server, ada, bob, eve, match } = await gather(t, {
    ...COOP,
    kind: "set-seed",
    seed: "x",
  });
  assert.ok(bob.roster.ranked);
  await ada.ok("bot", { seat: 2, bot: "strong" });
  await ada.ok("start", { force: true });
  assert.ok(!ada.roster.ranked);
  await eve.refused("join", { match }, "match_full");
  await ada.refused("remove", { seat: 1 }, "not_allowed", /casual/);
  await ada.refused("hand_over", { seat: 2 }, "not_allowed", /casual/);
  for (const player of [ada, bob]) await player.command({ do: "resign" });
  const { run, rank } = await ada.submit();
  const { bytes } = await server.fetch(`/api/runs/${run}`);
  assert.deepEqual([rank, readRun(bytes).body.kind], [null, "casual"]);
  assert.equal((await server.upload(bytes)).json.code, "bad_kind");
});

test("quick match pairs those who are waiting, and nobody who has left", async (t) => {
  const server = await startServer(t);
  const gone = await server.login("Gone");
  await gone.ok("quick", { scenario: "skirmish" });
  await gone.refused("start", {}, "not_owner");
  await gone.ok("leave");
  const crowd = await Promise.all([1, 2, 3, 4, 5, 6].map((n) => server.login(`Player ${n}`)));
  const replies = await Promise.all(crowd.map((c) => c.ok("quick", { scenario: "skirmish" })));
  await Promise.all(crowd.map((client) => client.next("snapshot")));
  assert.equal(new Set(replies.map(({ match }) => match)).size, 3);
  assert.equal(new Set(replies.map(({ match, seat }) => match + seat)).size, 6);
  assert.ok((await gone.ok("list")).matches.every(({ mine }) => !mine));
});

test("a rematch is one new lobby with the same players, on a new seed", async (t) => {
  const { ada, bob, eve, match } = await gather(t, { ...CONTEST, private: true });
  await ada.ok("start", { force: true });
  await bob.refused("rematch", {}, "not_over");
  await ada.command({ do: "resign" });
  const [next, same] = await Promise.all([bob.ok("rematch"), ada.ok("rematch")]);
  assert.equal(next.match, same.match);
  await ada.until("roster", ({ rematch }) => rematch === next.match);
  const [before, after] = [await ada.join(match), await ada.gather(next.match)];
  assert.notEqual(hex(after.commitment), hex(before.commitment));
  assert.equal(decode(ada.over.body).seed, before.seed);
  assert.deepEqual([ada.roster.started, names(ada.roster)], [false, ["Ada", "Bob"]]);
  await eve.refused("join", { match: next.match }, "not_invited");
});

test("a long list has each match's own players", async (t) => {
  const server = await startServer(t);
  const hosts = {};
  for (let i = 0; i < 35; i++) {
    const player = await server.login();
    const fields = { scenario: "first-wave", kind: "casual", seats: 2, lobby: true };
    await player.gather((await player.ok("create", fields)).match);
    hosts[player.match] = [player.name];
  }
  const { matches } = await (await server.login()).ok("list");
  assert.deepEqual(
    Object.fromEntries(matches.map(({ match, players }) => [match, players])),
    hosts,
  );
});

test("hello gives the address to put in invites", async (t) => {
  const server = await startServer(t, { store: null });
  assert.equal((await server.connect()).hello.url, undefined);
  await server.stop();
  await server.start({ args: ["--public-url", `http://bees.example:${server.port}`] });
  assert.equal((await server.connect()).hello.url, server.url);
});

test("--lan prints one of this machine's own addresses, and puts it in invites", async (t) => {
  const own = Object.values(networkInterfaces())
    .flat()
    .filter(({ internal, family }) => !internal && family === "IPv4");
  const starting = startServer(t, { args: ["--lan"], store: null });
  if (own.length === 0) return assert.rejects(starting, /needs a network/);
  const server = await starting;
  assert.ok(own.some(({ address }) => address === new URL(server.url).hostname));
  assert.equal((await server.connect()).hello.url, server.url.replace(/\/$/, ""));
});

test("a timer is checked, times a seat out, and is logged in the run", async (t) => {
  const server = await startServer(t);
  const [ada, bob] = await server.fill({ seats: 2, timer: { phase: 5 } });
  for (const timer of [{}, 60, { phase: 4 }, { phase: 60, bank: -1 }, { days: 1, phase: 60 }])
    await ada.refused("create", { ...COOP, timer }, "bad_timer");
  await ada.refused("create", { ...COOP, timer: { days: 1 }, live: true }, "bad_timer");
  await ada.refused("cmd", { seq: 1, cmd: { do: "time_out", seat: 1 } }, "not_allowed");
  await ada.command(END_TURN);
  await bob.until("clock", ({ turn }) => turn === 2);
  for (const player of [ada, bob]) await player.command({ do: "resign" });
  await bob.submit();
  const { commands } = decode(bob.over.body);
  assert.ok(commands.some(([seat, cmd]) => seat === -1 && cmd.do === "time_out" && cmd.seat === 1));
});
