/** Blind and daily play: what is drawn, when it is shown, and how it ranks. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode } from "@msgpack/msgpack";
import {
  assertRefusal,
  byAnother,
  flagsFor,
  hash,
  hex,
  Identity,
  packWith,
  playRun,
  readRun,
  run as runProgram,
  simulate,
  startServer,
  verify,
} from "./harness/index.mjs";

const NOON = "2031-03-04T12:00Z";
const NEXT_DAY = "2031-03-05T00:00:02Z";
const MIDNIGHT = Date.parse("2031-03-05T00:00Z");
const WINDOW_BYTES = 8;
const blind = { scenario: "first-wave", kind: "blind" };
const daily = { scenario: "first-wave", kind: "daily" };

/** Whether any 8 bytes in a row of the seed or the dice's key are there, raw or as hex. */
function leaks(seed, haystacks) {
  const all = Buffer.concat(haystacks);
  return [Buffer.from(seed, "hex"), hash("skep-dice-1", seed)].some((secret) =>
    Array.from({ length: secret.length - WINDOW_BYTES + 1 }, (_, at) =>
      secret.subarray(at, at + WINDOW_BYTES),
    ).some((part) => [part, hex(part), hex(part).toUpperCase()].some((form) => all.includes(form))),
  );
}

/** Every request that takes no seat away, whether or not it is allowed. */
async function askEverything(client, match, run) {
  const pieces = client.view.state.rows.size ? client.view.rows("piece") : [];
  const requests = [
    ["menu"],
    ["catalogue"],
    ["list"],
    ["saves"],
    ["scenarios"],
    ["splits"],
    ["download"],
    ["save", { name: "peek" }],
    ["export", { what: "scenario", name: "peek" }],
    ["ratings", { scenario: "first-wave" }],
    ["ghost", { run }],
    ["replay", { run }],
    ["seek", { turn: 1 }],
    ["step"],
    ["fork"],
    ["dispute", { run, turn: 1, reason: "Peek." }],
    ["disputes"],
    ["recheck"],
    ["submit", { match, sig: Buffer.alloc(64) }],
    ...pieces.flatMap(({ id, at }) => [
      ["menu", { piece: id }],
      ["preview", { cmd: { do: "move", piece: id, tile: [at[0] + 2, at[1]] } }],
    ]),
  ];
  for (const [type, fields] of requests) await client.request(type, fields);
}

/** The headers and the body of every route. */
async function fetchEverything(server, player, run) {
  const key = hex(player.identity.key);
  const boards = ["blind", "daily", "set-seed"].flatMap((kind) => [
    `boards/first-wave/${kind}?around=${key}`,
    `boards/first-wave/${kind}?format=csv`,
    `boards/first-wave/${kind}?day=2031-03-05`,
    `history/first-wave/${kind}`,
    `splits/first-wave/${kind}?key=${key}`,
    `splits/first-wave/${kind}?key=${key}&format=lss`,
  ]);
  const others = ["scenarios", "server", `players/${key}`, `runs/${run}`, `runs/${run}/about`];
  const paths = ["/", "/healthz", "/readyz", ...[...boards, ...others].map((one) => `/api/${one}`)];
  const replies = await Promise.all(paths.map((path) => server.fetch(path)));
  return replies.flatMap(({ headers, bytes }) => [Buffer.from(String([...headers])), bytes]);
}

test("no byte of a blind match holds its seed or dice, and a restart draws neither again", async (t) => {
  const admin = new Identity();
  const server = await startServer(t, { args: ["--admins", hex(admin.key)] });
  let ada = await server.login("Ada");
  const { match, commitment } = await ada.ok("create", blind);
  const seed = server.seedOf(match);
  assert.deepEqual(hex(commitment), hex(hash("skep-seed-1", seed)));
  const run = await simulate({ seed });
  const [clients, pages, half] = [[ada], [], Math.floor(run.body.commands.length / 2)];
  const pry = async () => {
    const spy = await server.login("Mod", admin);
    await spy.watch(match);
    clients.push(spy);
    for (const client of [ada, spy]) await askEverything(client, match, run.id);
    pages.push(...(await fetchEverything(server, ada, run.id)));
  };
  await ada.join(match);
  await pry();
  await playRun([ada], run, 0, half);
  const before = ada.view.state;
  await server.kill();
  await server.start();
  ada = await server.login("", ada.identity);
  clients.push(ada);
  assert.deepEqual(hex((await ada.join(match)).commitment), hex(commitment));
  assert.deepEqual(ada.view.state, before);
  await pry();
  await playRun([ada], run, half, -1);
  await pry();
  const bytes = () => [...pages, ...clients.flatMap(({ frames }) => frames)];
  assert.equal(leaks(seed, bytes()), false);

  // The end shows it, which also shows that the search can find it.
  await playRun([ada], run, -1);
  const body = decode((await ada.ended()).body);
  assert.deepEqual([body.seed, body.kind, hex(body.hash)], [seed, "blind", hex(run.body.hash)]);
  assert.equal(leaks(seed, bytes()), true);
});

test("no byte holds a daily's seed or dice until its day closes, and then all is shown", async (t) => {
  const admin = new Identity();
  const server = await startServer(t, { clock: NOON, args: ["--admins", hex(admin.key)] });
  const [ada, bob] = [await server.login("Ada"), await server.login("Bob")];
  const created = await ada.ok("create", daily);
  const seed = server.seedOf(created.match);
  assert.deepEqual(
    [hex(created.commitment), created.closes],
    [hex(hash("skep-seed-1", seed)), MIDNIGHT],
  );
  await ada.join(created.match);
  await server.win(ada);
  const { digest, body } = await ada.ended();
  const { run, rank } = await ada.submit();
  assert.deepEqual([body, rank], [undefined, 1]);
  const url = "https://video.example/today";
  await ada.ok("video", { run, url });
  await ada.refused("rematch", {}, "daily_used");
  await ada.refused("restart", {}, "daily_used");

  // With a bot in it, a run is casual. Its seed is the day's all the same.
  const { match: helped } = await bob.ok("create", { ...daily, seats: 2, lobby: true });
  await bob.gather(helped);
  await bob.ok("bot", { seat: 1, bot: "weak" });
  await bob.ok("start");
  await bob.command({ do: "resign" });
  const casual = await bob.submit();
  assert.equal(casual.rank, null);

  await server.kill();
  await server.start({
    args: [
      "--admins",
      hex(admin.key),
      "--pack",
      packWith("pack.json", (pack) => {
        pack.scores = { spare: { points: "0" } };
      }),
    ],
  });
  const [again, cy, spy] = [
    await server.login("", ada.identity),
    await server.login("Cy"),
    await server.login("Mod", admin),
  ];
  assert.equal((await again.join(ada.match)).seed, undefined);
  await cy.start(daily);
  assert.equal(server.seedOf(cy.match), seed);
  const pages = [];
  for (const id of [run, casual.run]) {
    for (const client of [again, cy, spy]) await askEverything(client, ada.match, id);
    pages.push(...(await fetchEverything(server, ada, id)));
    assertRefusal(await server.fetch(`/api/runs/${id}`), 403, "sealed", /midnight/);
    for (const type of ["replay", "ghost"]) await spy.refused(type, { run: id }, "sealed");
  }
  for (const match of [ada.match, cy.match, helped])
    await spy.refused("watch", { match }, "no_spectators");
  const bytes = () => [...pages, ...[ada, bob, again, cy, spy].flatMap(({ frames }) => frames)];
  assert.equal(leaks(seed, bytes()), false);
  assert.equal(Buffer.concat(bytes()).includes(url), false);
  const today = await server.board("first-wave", { kind: "daily" });
  assert.deepEqual(
    [today.day, today.sealed, today.seed, today.commitment, today.entries.map((e) => e.run)],
    ["2031-03-04", true, null, hex(created.commitment), [run]],
  );

  server.setClock(NEXT_DAY);
  const shown = await again.next("over", (over) => over.body);
  assert.deepEqual([hex(hash(shown.body)), decode(shown.body).seed], [hex(digest), seed]);
  assert.equal(leaks(seed, bytes()), true);
  assert.equal((await server.board("first-wave", { kind: "daily", day: "2031-03-04" })).seed, seed);
  assert.deepEqual((await server.board("first-wave", { kind: "daily" })).entries, []);
  const { json } = await verify((await server.fetch(`/api/runs/${run}`)).bytes);
  assert.deepEqual([json.kind, json.commitment], ["daily", hex(created.commitment)]);
  await spy.ok("ghost", { run });
  assert.equal((await server.get(`/api/runs/${run}/about`)).video, url);
  await again.start(daily);
  assert.notEqual(server.seedOf(again.match), seed);
});

test("a daily that is open at midnight ends as lost, whether or not its player is there", async (t) => {
  const server = await startServer(t, { clock: NOON });
  const [ada, bob, cy] = [await server.login(), await server.login(), await server.login()];
  for (const player of [ada, bob]) await player.start(daily);
  const { match: unopened } = await cy.ok("create", daily);
  await bob.ok("leave");
  server.setClock(NEXT_DAY);
  await ada.refused("cmd", { seq: 1, cmd: { do: "end_turn" } }, "game_over");
  await cy.join(unopened);
  for (const player of [ada, cy]) {
    const { result, body } = await player.ended();
    assert.deepEqual([result.outcome, decode(body).commands], ["lost", [[-1, { do: "close" }]]]);
  }
  const { run, rank } = await ada.submit();
  assert.equal(rank, null);
  assert.equal((await verify((await server.fetch(`/api/runs/${run}`)).bytes)).json.valid, true);
  await server.stop();
  await server.start();
  const back = await server.login("", bob.identity);
  while ((await back.ok("list")).matches[0].state !== "over")
    await new Promise((resolve) => setTimeout(resolve, 50));
});

test("a key has one attempt at a daily, however it comes by a seat", async (t) => {
  const server = await startServer(t, { clock: NOON });
  const [ada, bob, cy] = [await server.login(), await server.login(), await server.login()];
  const twin = await server.login("", ada.identity);
  const replies = await Promise.all([ada, twin].map((one) => one.request("create", daily)));
  assert.deepEqual(replies.map(({ code }) => code ?? "ok").sort(), ["daily_used", "ok"]);
  const { match } = replies.find(({ t }) => t === "ok");
  await ada.refused("create", { ...daily, seats: 2 }, "daily_used", RegExp(match));
  await ada.ok("create", { scenario: "year", kind: "daily", options: { difficulty: "easy" } });
  await ada.refused("create", { scenario: "year", kind: "daily" }, "daily_used");

  const { match: shared } = await bob.ok("create", { ...daily, seats: 2 });
  await bob.gather(shared);
  await ada.refused("join", { match: shared }, "daily_used");
  // Nobody sees the island while a seat is free, so to leave costs no attempt.
  assert.ok(!bob.received.some(({ t }) => t === "snapshot"));
  await bob.ok("quit");
  await bob.start(daily);
  await bob.command({ do: "resign" });
  await bob.refused("create", daily, "daily_used");
  await cy.refused("create", { ...daily, spectators: true }, "no_spectators");
});

test("a daily ranks by score, and equal moves are no repeat", async (t) => {
  const server = await startServer(t, { clock: NOON });
  const scores = [];
  for (const slow of [true, false, false]) {
    const player = await server.login();
    await player.start(daily);
    const run = await simulate({ seed: server.seedOf(player.match), bot: slow && "fair" });
    await playRun([player], run);
    await player.submit();
    if (run.body.result.outcome === "won") scores.push(run.body.result.score);
  }
  const { entries } = await server.board("first-wave", { kind: "daily" });
  assert.ok(scores.length >= 2);
  assert.deepEqual(
    entries.map(({ score }) => score),
    scores.sort((a, b) => b - a),
  );
});

test("blind ranks by the server's time, which no pause or outage stops", async (t) => {
  const server = await startServer(t, { clock: NOON });
  let ada = await server.login("Ada");
  const { match } = await ada.ok("create", blind);
  server.setClock("2031-03-04T13:00Z");
  await ada.join(match);
  await ada.refused("pause", { on: true }, "not_allowed", /no pause/);
  await server.stop();
  server.setClock("2031-03-04T13:10Z");
  await server.start();
  ada = await server.login("", ada.identity);
  await ada.join(match);
  await server.win(ada);
  const { time_ms } = await ada.ended();
  // Ten minutes from its first snapshot, and not seventy from its creation.
  assert.ok(time_ms > 9.9 * 60_000 && time_ms < 60 * 60_000, String(time_ms));
  const { run } = await ada.submit();
  const bob = await server.login("Bob");
  await bob.start(blind);
  await server.win(bob);
  assert.equal((await bob.submit()).rank, 1);
  const { entries, seed } = await server.board("first-wave", { kind: "blind" });
  assert.deepEqual([seed, entries[1].name, entries[1].time_ms], [null, "Ada", time_ms]);
  const { bytes } = await server.fetch(`/api/runs/${run}`);
  assert.equal((await verify(bytes)).json.receipt.time_ms, time_ms);
  const { stdout } = await runProgram("skep", [
    "board",
    "first-wave",
    "--kind",
    "blind",
    ...flagsFor(server, ada.identity),
  ]);
  assert.match(stdout, /\* +2 +\d+ +\d+ +(9:59|\d\d:\d\d)\.\d{3} .* Ada/);

  // Once the seed is out, the moves are still Ada's.
  const asSetSeed = (identity) => byAnother(readRun(bytes), { kind: "set-seed" }, identity).bytes;
  assertRefusal(await server.upload(asSetSeed()), 409, "repeated_run");
  assert.equal((await server.upload(asSetSeed(ada.identity))).json.rank, 1);
});

test("a player's page counts blind attempts, and those that were abandoned", async (t) => {
  const server = await startServer(t);
  const ada = await server.login("Ada");
  await ada.ok("create", blind);
  await ada.start(blind);
  await server.win(ada);
  await ada.start(blind);
  while (!ada.view.game.over) await ada.command({ do: "end_turn" });
  await ada.start(blind);
  await ada.command({ do: "resign" });
  await ada.start(blind);
  const first = server.seedOf(ada.match);
  await ada.join((await ada.ok("restart")).match);
  assert.notEqual(server.seedOf(ada.match), first);
  await ada.join(ada.match);
  await ada.start({ kind: "set-seed", seed: "open" });
  assert.deepEqual((await server.get(`/api/players/${hex(ada.identity.key)}`)).blind, [
    { scenario: "first-wave", attempts: 5, won: 1, lost: 1, abandoned: 3 },
  ]);
});

test("a drawn kind takes no seed, no sandbox and no fixed layout", async (t) => {
  const pack = packWith("scenarios/breakout.json", ({ scenarios }) => {
    scenarios.breakout.fixed_layout = true;
  });
  const server = await startServer(t, { args: ["--pack", pack] });
  const ada = await server.login();
  for (const kind of ["blind", "daily"]) {
    await ada.refused("create", { ...blind, kind, seed: "mine" }, "bad_seed", /draws/);
    await ada.refused("create", { scenario: "sandbox", kind }, "bad_kind", /sandbox/);
    await ada.refused("create", { scenario: "breakout", kind }, "bad_kind", /fixed layout/);
    assertRefusal(await server.fetch(`/api/boards/breakout/${kind}`), 400, "bad_kind", /fixed/);
  }
  await ada.ok("create", { scenario: "breakout", kind: "set-seed", seed: "mine" });
});
