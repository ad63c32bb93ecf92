/** `skepd move`: a server's life on SQLite, seen the same from PostgreSQL, and carried on there. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { startModerated } from "./harness/admin.mjs";
import { errandsPack } from "./harness/campaign.mjs";
import {
  disguised,
  hex,
  playRun,
  scratchFolder,
  simulateWin,
  skepd,
  sql,
  startPostgres,
  startServer,
  verify,
} from "./harness/index.mjs";

const postgres = await startPostgres();
const END_TURN = { do: "end_turn" };
const REGISTERS = ["players", "matches", "reports", "bans", "invites", "audit"];

/** A campaign with one quest done, and the crew away on another. Gives its hub. */
async function campaign(player) {
  const { match } = await player.ok("begin", { scenario: "camp" });
  const goOn = async () => player.join((await player.ok("continue", { match })).match);
  for (const quest of ["fetch", "chores"]) {
    await goOn();
    await player.command({ do: "plan", quest });
    await player.command({ do: "embark" });
    await goOn();
    if (quest === "fetch") await player.command(END_TURN);
  }
  return match;
}

/** Leaves something of every kind, and enough runs for a rank to be summed from spans. */
async function live(server, admin, win) {
  const [ada, bea] = await server.fill({ scenario: "skirmish", seats: 2, timer: { days: 1 } });
  await ada.ok("chat", { to: "all", text: "Schöne Grüße 🐝" });
  await bea.ok("report", { key: ada.identity.key, reason: "Too cheerful" });
  await bea.command({ do: "resign" });
  await ada.ended();
  await bea.start({ kind: "daily" });
  await bea.command(END_TURN);
  await bea.start();
  await bea.command(END_TURN);
  await bea.ok("save", { name: "After a turn" });
  await ada.start({ kind: "set-seed", seed: win.body.seed });
  await playRun([ada], win);
  const runs = [(await ada.submit()).run];
  for (let number = 1; number <= 18; number++)
    runs.push((await server.upload(disguised(win, number).bytes)).json.run);
  await ada.ok("video", { run: runs[0], url: "https://videos.example/1" });
  await bea.ok("dispute", { run: runs[1], turn: 1, reason: "Too good" });
  await admin.ok("review", { run: runs[0], review: "reviewed" });
  await admin.ok("review", { run: runs[2], review: "struck", reason: "A copy" });
  await admin.ok("admin", { act: "invite", uses: 3 });
  await admin.ok("admin", { act: "ban", range: "192.0.2.0/24", reason: "Spam" });
  return { players: [ada, bea], runs, hub: await campaign(ada) };
}

async function lookAtMatch(client, match) {
  client.chat = [];
  const { seat, seq, pack, options } = await client.join(match);
  await client.settle();
  const { t, n, ...snapshot } = client.received.findLast((message) => message.t === "snapshot");
  const over = client.over?.match === match && client.over;
  return { seat, seq, pack, options, snapshot, over, chat: client.chat };
}

async function lookAsPlayer(server, identity) {
  const client = await server.login("Not the name", identity);
  const seen = { name: client.name };
  for (const t of ["list", "saves", "campaigns", "ratings"])
    seen[t] = await client.ok(t, { scenario: "skirmish" });
  for (const { save } of seen.saves.saves) seen[save] = await client.ok("download", { save });
  for (const { match, seated } of seen.list.matches) {
    if (seated) seen[match] = await lookAtMatch(client, match);
  }
  for (const { match } of seen.campaigns.slots) {
    seen[match] = await lookAtMatch(client, match);
    seen.mission = await lookAtMatch(client, (await client.ok("continue", { match })).match);
  }
  await client.close();
  return seen;
}

/** All that the server's routes tell of it. */
async function look(server, moderator, { players, runs }, seed) {
  const seen = {};
  const admin = await server.login("Admin", moderator);
  seen.disputes = await admin.ok("disputes");
  for (const of of REGISTERS) seen[of] = await admin.ok("register", { of });
  const board = `first-wave/set-seed?seed=${seed}`;
  const keys = players.map(({ identity }) => hex(identity.key));
  for (const path of [
    "server",
    "boards/first-wave/daily",
    `boards/${board}`,
    `boards/${board}&reviewed=true`,
    `boards/${board}&limit=3&around=${keys[0]}`,
    `history/${board}`,
    ...keys.flatMap((key) => [`players/${key}`, `splits/${board}&key=${key}`]),
    ...runs.flatMap((run) => [`runs/${run}`, `runs/${run}/about`]),
  ]) {
    const { status, json, bytes } = await server.fetch(`/api/${path}`);
    assert.equal(status, 200, path);
    seen[path] = json ?? bytes;
  }
  for (const { name, identity } of players) seen[name] = await lookAsPlayer(server, identity);
  return seen;
}

test("every match, campaign, board and receipt is the same after the move", async (t) => {
  const pack = errandsPack();
  const options = { args: ["--pack", pack], store: null, clock: "2031-03-04T12:00Z" };
  const { server, identity, restart } = await startModerated(t, options);
  const win = await simulateWin({ pack });
  const life = await live(server, await server.login("Admin", identity), win);
  await server.stop();
  await skepd("rotate-key", "--data", server.data);
  await restart();
  const before = await look(server, identity, life, win.body.seed);
  await server.stop();

  const store = postgres.newDatabase();
  const moved = await skepd("move", "--data", server.data, "--store", store);
  assert.match(moved.stdout, /All \d+ rows of \d+ tables/, moved.stderr);
  Object.assign(server, { store, data: join(scratchFolder(), "none") });
  await restart();
  assert.match(server.log, /has its data in PostgreSQL/);
  assert.deepEqual(await look(server, identity, life, win.body.seed), before);

  const [{ key }] = before.server.old_keys;
  const checked = await verify(before[`runs/${life.runs[0]}`], "--server-key", key);
  assert.equal(checked.json.valid, true);
  const admin = await server.login("Admin", identity);
  const { ban } = await admin.ok("admin", { act: "ban", range: "192.0.2.7", reason: "More" });
  assert.equal(ban, 2);
  assert.equal((await server.upload(disguised(win, 19).bytes)).json.rank, 19);
  const ada = await server.login("Ada", life.players[0].identity);
  await ada.join((await ada.ok("continue", { match: life.hub })).match);
  await ada.command(END_TURN);
  assert.equal((await ada.ended()).result.outcome, "won");
  await admin.ok("admin", { act: "erase", player: ada.name });
  assert.equal((await server.fetch(`/api/runs/${life.runs[0]}`)).status, 404);
});

test("a move needs a stopped server and an empty database, and is whole or absent", async (t) => {
  const server = await startServer(t, { store: null });
  await (await server.login("Ada")).start();
  const store = postgres.newDatabase();
  const move = async (sentence, data = server.data) => {
    const { status, stderr } = await skepd("move", "--data", data, "--store", store);
    assert.match(stderr, sentence ?? /^$/);
    assert.equal(status, sentence ? 1 : 0);
  };
  await move(/Another skepd is using the data folder/);
  await move(/Cannot find .*skep.db/, scratchFolder());
  await server.stop();

  sql(server.database, "CREATE TABLE notes (text)");
  await move(/"notes" does not exist.*Nothing is moved/);
  sql(server.database, "DROP TABLE notes; UPDATE matches SET hub = char(0)");
  await move(/The copy of the table matches differs/);
  sql(server.database, "UPDATE matches SET hub = NULL");
  assert.equal(sql(store, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"), "0");
  await move();
  await move(/has tables already/);
  assert.equal(sql(store, "SELECT name FROM players"), "Ada");
});
