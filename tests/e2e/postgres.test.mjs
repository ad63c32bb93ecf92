/** One node on PostgreSQL: how it starts, and what it does when the database fails it. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startModerated } from "./harness/admin.mjs";
import { Identity, run, skepd, sql, startPostgres, startServer } from "./harness/index.mjs";

const postgres = await startPostgres();
const LATER = "../tests/bin/skepd-later";
const END_TURN = { do: "end_turn" };

const serve = (store, ...more) => skepd("--listen", "127.0.0.1:0", "--store", store, ...more);

function assertEnding({ status, stderr }, expected, sentence) {
  assert.equal(status, expected, stderr);
  assert.match(stderr, sentence);
}

async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 1200, `It never came to ${condition}.`);
    await sleep(100);
  }
}

/**
 * A network between a node and its database. `cut` has it break at the next command, and lose the
 * "request" or the "answer". Only the node's end is closed, and in "silence" not even that.
 * `isClosed` tells of the other end.
 */
async function startLink(t, store) {
  const url = new URL(store);
  const port = Number(url.port);
  const link = { cut: (how) => Object.assign(link, { how }) };
  const listener = createServer({ noDelay: true }, (node) => {
    const database = connect({ port, host: "127.0.0.1", noDelay: true });
    let how;
    for (const socket of [node, database]) socket.on("error", () => {});
    node.on("close", () => how || database.destroy());
    database.on("close", () => node.destroy());
    database.on("data", (bytes) => {
      if (!how) node.write(bytes);
      else if (how === "answer") node.destroy();
    });
    node.on("data", (bytes) => {
      if (bytes.includes(END_TURN.do)) [how, link.how] = [link.how, undefined];
      if (how) link.isClosed = () => database.destroyed;
      if (how === "request") node.destroy();
      else database.write(bytes);
    });
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => listener.close());
  url.port = listener.address().port;
  return Object.assign(link, { url: url.href });
}

test("no message gives the password away", async () => {
  const url = new URL(postgres.newDatabase());
  const { host, pathname } = url;
  const endings = [
    [await serve(`postgresql://skep:hush-hush@${host}${pathname}`), 1, /authentication failed/],
    [await serve(`postgresql://skep:a@hush-hush@${host}${pathname}`), 2, /--store takes a URL/],
    [await serve(`postgresql://skep:hush/hush@${host}${pathname}`), 2, /%2F/],
    [await serve(`postgresql://skep:hush%zz@${host}${pathname}`), 2, /%25/],
    [await skepd("move", `postgresql://skep:hush@${host}/a`), 2, /"postgresql:\/\/" is one/],
    [await skepd(`--stor3=postgresql://skep:hush@${host}/a`), 2, /--stor3 is not an option/],
    [await serve(`mysql://skep:hush@${host}`), 2, /postgresql:\/\//],
    [await serve(`postgresql://skep:hush@${host}/a`, "--print-config"), 0, /^$/],
  ];
  for (const [ending, status, sentence] of endings) {
    assertEnding(ending, status, sentence);
    assert.doesNotMatch(ending.stdout + ending.stderr, /hush/);
  }
});

test("what is only for SQLite says what to use instead", async () => {
  const store = postgres.newDatabase();
  assertEnding(await skepd("backup", "--store", store, "copy.db"), 1, /pg_dump/);
  assertEnding(await serve(store, "--backup-hours", "1"), 2, /pg_dump/);
});

test("an upgrade is whole or absent, and another's database is left alone", async (t) => {
  const store = postgres.newDatabase();
  sql(store, "CREATE TABLE recipes (name text)");
  assertEnding(await serve(store), 1, /some other program's tables/);
  sql(store, "DROP TABLE recipes");
  const server = await startServer(t, { store });
  await server.stop();
  const key = (await skepd("rotate-key", "--store", store)).stdout.trim();

  sql(store, "CREATE TABLE added_second ()");
  const failed = await run(LATER, ["--listen", "127.0.0.1:0", "--store", store]);
  assertEnding(failed, 1, /added_second" already exists/);
  assert.equal(sql(store, "DROP TABLE added_second; SELECT to_regclass('added_first')"), "");
  await server.start({ program: LATER });
  assert.match(server.log, /upgraded to schema/);
  assert.equal((await server.get("/api/server")).key, key);
  assertEnding(await serve(store), 1, /newer skepd/);
});

test("text that PostgreSQL cannot hold is just not found", async (t) => {
  const { server, identity } = await startModerated(t, {
    store: postgres.newDatabase(),
    args: ["--registration", "invite"],
  });
  const [admin, stranger] = [await server.login("Ädmin", identity), await server.connect()];
  const credentials = stranger.credentials("Eve", new Identity());
  await stranger.refused("auth", { ...credentials, invite: "\0" }, "needs_invite");
  await admin.refused("join", { match: "\0".repeat(16) }, "no_such_match");
  await admin.refused("load", { save: "\0".repeat(16) }, "no_such_save");
  assert.deepEqual((await admin.ok("ratings", { scenario: "\0" })).ratings, []);
  assert.equal((await admin.ok("register", { of: "players", search: "ÄDM" })).rows.length, 1);
  assert.doesNotMatch(server.log, /database failed/);
});

test("a commit with no answer is settled from the journal, and cannot land later", async (t) => {
  const store = postgres.newDatabase();
  const link = await startLink(t, store);
  const server = await startServer(t, { store: link.url });
  const ada = await server.login();
  await ada.start();
  const stored = () => Number(sql(store, "SELECT count(*) FROM journal"));
  await ada.command(END_TURN);

  for (const how of ["answer", "request"]) {
    const before = stored();
    link.cut(how);
    await ada.command(END_TURN);
    await until(link.isClosed);
    assert.equal(stored(), before + 1);
  }

  link.cut("silence");
  const before = stored();
  const { t: answer, code } = await ada.request("cmd", { seq: ++ada.seq, cmd: END_TURN });
  assert.ok(answer === "ok" || code === "store_unsure", code);
  assert.match(server.log, /stopped answering/);
  assert.equal(stored(), before + 1);
});

test("a ranked match that waits for the common lock holds up no other", async (t) => {
  const store = postgres.newDatabase();
  const server = await startServer(t, { store });
  const [ada, bo] = [await server.login(), await server.login()];
  await ada.start({ kind: "set-seed", seed: "a" });
  await bo.start();
  const locks = (state) =>
    sql(store, `SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND ${state}`) === "1";
  const holder = spawn("psql", [store], { stdio: ["pipe", "ignore", "inherit"] });
  t.after(() => holder.stdin.end());
  holder.stdin.write(`SELECT pg_advisory_lock(${Buffer.from("Skep").readInt32BE()});\n`);
  await until(() => locks("granted"));

  const ending = ada.command({ do: "resign" });
  await until(() => locks("NOT granted"));
  await bo.command(END_TURN);
  holder.stdin.end();
  await ending;
  assert.equal(sql(store, "SELECT count(*) FROM matches WHERE is_kept = 1"), "1");
});

test("while the database is away all is refused clearly, and then play goes on", async (t) => {
  const store = postgres.newDatabase();
  const server = await startServer(t, { store });
  const ada = await server.login();
  await ada.start();
  await ada.command(END_TURN);
  await postgres.crash();
  await ada.refused("cmd", { seq: 2, cmd: END_TURN }, "store_failed", /database is away/);
  await until(async () => (await server.fetch("/readyz")).status === 503);
  assert.equal((await server.fetch("/healthz")).status, 200);
  assertEnding(await serve(store), 1, /Cannot use PostgreSQL: .*refused/);

  await postgres.start();
  await until(async () => (await server.fetch("/readyz")).status === 200);
  const again = await server.login("Ada", ada.identity);
  await until(async () => (await again.request("join", { match: ada.match })).seq === 1);
  await again.ok("cmd", { seq: 2, cmd: END_TURN });
  assert.match(server.log, /database is away: .*database is back/s);
  assert.ok(!server.log.includes(new URL(store).password));
});
