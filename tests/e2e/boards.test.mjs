/** Reading boards, and what videos, reports and moderators do to them. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertRefusal,
  byAnother,
  disguised,
  flagsFor,
  hex,
  Identity,
  run as runProgram,
  simulateWin,
  startServer,
  twoWins,
} from "./harness/index.mjs";

/** A board of that many equal runs, which therefore stand in the order in which they came. */
async function crowded(t, count, options) {
  const server = await startServer(t, options);
  const run = await simulateWin();
  const runs = Array.from({ length: count }, (_, number) => disguised(run, number));
  for (const { bytes } of runs) assert.equal((await server.upload(bytes)).status, 201);
  const page = (query) => server.board("first-wave", { seed: run.body.seed, ...query });
  return { server, runs, page, seed: run.body.seed };
}

const ranks = ({ entries }) => entries.map(({ rank }) => rank);

test("pages go back as well as on, and `around` has a key in its middle", async (t) => {
  const { server, runs, page, seed } = await crowded(t, 12);
  const around = (place, limit) => page({ around: hex(runs[place - 1].identity.key), limit });
  const middle = await around(8, 5);
  assert.deepEqual([ranks(middle), middle.total], [[6, 7, 8, 9, 10], 12]);
  assert.deepEqual(ranks(await page({ after: middle.next, limit: 5 })), [11, 12]);
  const top = await page({ after: middle.previous, limit: 5 });
  assert.deepEqual([ranks(top), top.previous], [[1, 2, 3, 4, 5], null]);
  assert.deepEqual(ranks(await around(1, 3)), [1, 2, 3]);
  assert.deepEqual(ranks(await around(12, 3)), [11, 12]);
  assert.deepEqual(ranks(await around(7, 1)), [7]);
  assert.deepEqual(ranks(await page({ around: hex(new Identity().key), limit: 2 })), [1, 2]);
  const flags = [
    "--seed",
    seed,
    "--around-me",
    "--limit",
    "3",
    ...flagsFor(server, runs[6].identity),
  ];
  assert.match(
    (await runProgram("skep", ["board", "first-wave", ...flags])).stdout,
    /\n +6 .*\n\* +7 .*\n +8 .*\n$/,
  );

  const wrong = [
    "around=me",
    "reviewed=yes",
    "format=xml",
    "day=2031-02-30",
    "day=today",
    "after=1.2",
  ];
  for (const field of wrong)
    assertRefusal(
      await server.fetch(`/api/boards/first-wave/daily?${field}`),
      400,
      "malformed",
      RegExp(field.split("=")[0]),
    );
});

test("CSV has the board's pages, and a name in it stays text", async (t) => {
  const { server, runs, page, seed } = await crowded(t, 3);
  await server.login('=HYPERLINK("x","y")', runs[0].identity);
  await server.login("Zoë, 蜂", runs[1].identity);
  const csv = (query) =>
    server.fetch(`/api/boards/first-wave/set-seed?format=csv&seed=${seed}&${query}`);
  const { entries } = await page();
  const line = ({ rank, key, turns, score, run, received }, name) =>
    `${rank},${name},"${key}",${turns},${score},,"${run}",${new Date(received).toISOString().slice(0, 19)}Z,false,false,`;
  const head = "rank,name,key,turns,score,time_ms,run,received,reviewed,carried,video";
  const first = await csv("limit=2");
  assert.deepEqual(String(first.bytes).split("\r\n"), [
    head,
    line(entries[0], `"'=HYPERLINK(""x"",""y"")"`),
    line(entries[1], '"Zoë, 蜂"'),
    "",
  ]);
  assert.match(first.headers.get("content-disposition"), /"first-wave-set-seed.csv"/);
  const last = await csv(`after=${first.headers.get("skep-next")}`);
  assert.deepEqual(String(last.bytes).split("\r\n"), [
    head,
    line(entries[2], `"${entries[2].name}"`),
    "",
  ]);
  assert.equal(last.headers.get("skep-next"), null);
});

test("a strike takes a run off its board and its history, says why, and can be undone", async (t) => {
  const admin = new Identity();
  const server = await startServer(t, {
    env: { SKEP_ADMINS: ` ${hex(new Identity().key)},${hex(admin.key).toUpperCase()}\r\n` },
  });
  const [worse, other] = await twoWins();
  const better = byAnother(other, {}, worse.identity);
  const rival = disguised(worse, 1);
  for (const { bytes } of [worse, better, rival]) await server.upload(bytes);
  const query = { seed: worse.body.seed };
  const ids = (entries) => entries.map(({ run }) => run);
  const state = async () => ({
    board: ids((await server.board("first-wave", query)).entries),
    reviewed: ids((await server.board("first-wave", { ...query, reviewed: true })).entries),
    records: ids((await server.get("/api/history/first-wave/set-seed", query)).records),
    struck: ids((await server.get(`/api/players/${hex(worse.identity.key)}`)).struck),
  });
  const skep = (identity, ...words) =>
    runProgram("skep", [...words, ...flagsFor(server, identity)]);
  const act = async (...words) => {
    const { status, stderr, json } = await skep(admin, "admin", ...words, "--json");
    assert.equal(status, 0, stderr);
    return json;
  };
  const before = await state();
  assert.deepEqual(before, {
    board: [better.id, rival.id],
    reviewed: [],
    records: [worse.id, better.id],
    struck: [],
  });

  const reason = "The video shows <another> game.";
  assert.equal((await skep(rival.identity, "report", better.id, reason, "--turn", "3")).status, 0);
  const [dispute] = (await act("disputes")).disputes;
  assert.deepEqual([dispute.run, dispute.turn, dispute.reason], [better.id, 3, reason]);
  const refused = await skep(rival.identity, "admin", "strike", better.id, "Mine is better.");
  assert.deepEqual([refused.status, await state()], [1, before]);
  assert.match(refused.stderr, /--admins/);

  await act("strike", better.id, reason);
  const struck = {
    board: [worse.id, rival.id],
    reviewed: [],
    records: [worse.id],
    struck: [better.id],
  };
  assert.deepEqual([await state(), (await act("disputes")).disputes], [struck, []]);
  const notes = await server.get(`/api/runs/${better.id}/about`);
  assert.deepEqual([notes.review, notes.reason], ["struck", reason]);
  // To send it again, however it is spelt, does not bring it back.
  for (const { bytes } of [better, byAnother(other, { note: 1 }, worse.identity)])
    assert.equal((await server.upload(bytes)).json.best, false);
  assert.deepEqual(await state(), struck);

  await act("undo", better.id);
  assert.deepEqual([await state(), (await act("disputes")).disputes.length], [before, 1]);
  for (const { id } of [rival, worse]) await act("review", id);
  assert.deepEqual(await state(), { ...before, reviewed: [worse.id, rival.id] });
  await act("undo", worse.id);
  assert.deepEqual(await state(), { ...before, reviewed: [rival.id] });
  assert.equal((await skep(admin, "admin", "strike", better.id)).status, 2);
});

test("only a signer links a video, only to the web, and not once it is reviewed", async (t) => {
  const admin = new Identity();
  const { server, runs, page } = await crowded(t, 1, { args: ["--admins", hex(admin.key)] });
  const [{ id: run, identity, body }] = runs;
  const [ada, mod] = [await server.login("Ada", identity), await server.login("Mod", admin)];
  const url = "https://video.example/watch?v=1&t=2s";
  await mod.refused("video", { run, url }, "not_allowed", /signers/);
  for (const bad of [
    "javascript:alert(1)",
    "https://",
    "https://a b",
    "https://vіdeo.example",
    `${url}\n`,
    url + "x".repeat(500),
  ])
    await ada.refused("video", { run, url: bad }, "bad_text", /https/);
  assert.equal(
    (await runProgram("skep", ["video", run, url, ...flagsFor(server, identity)])).status,
    0,
  );
  assert.equal((await page()).entries[0].video, url);
  await mod.ok("review", { run, review: "reviewed" });
  await ada.refused("video", { run, url: "" }, "not_allowed", /reviewed/);
  await mod.ok("review", { run, review: "none" });
  await ada.ok("video", { run, url: "" });
  assert.equal((await page()).entries[0].video, null);

  const turn = body.result.turns + 1;
  await mod.refused("dispute", { run, turn, reason: "Odd." }, "out_of_range", /ends in turn/);
  await mod.refused("dispute", { run, turn: 1, reason: "a\u202eb" }, "bad_text");
  await mod.refused("review", { run, review: "struck" }, "malformed", /reason/);
  for (const type of ["video", "dispute", "review"])
    await mod.refused(
      type,
      { run: "0".repeat(64), url, turn: 1, reason: "x", review: "none" },
      "not_found",
    );
  for (const type of ["disputes", "review", "recheck"])
    await ada.refused(type, { run }, "not_admin");
});

test("a player's page has a best for each board, with its rank", async (t) => {
  const { server, runs } = await crowded(t, 2);
  const { identity } = runs[1];
  const elsewhere = await simulateWin({ seed: "elsewhere", identity });
  await server.upload(elsewhere.bytes);
  const { name, bests, next } = await server.get(`/api/players/${hex(identity.key)}`);
  assert.deepEqual(
    [name, next, bests.map(({ seed, rank, run }) => [seed, rank, run])],
    [
      hex(identity.key).slice(0, 12),
      null,
      [
        [elsewhere.body.seed, 1, elsewhere.id],
        [runs[1].body.seed, 2, runs[1].id],
      ],
    ],
  );
  for (const key of [hex(new Identity().key), "Ada"])
    assertRefusal(await server.fetch(`/api/players/${key}`), 404, "not_found");
});
