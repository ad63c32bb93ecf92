/** Backups by hand and on a schedule, restoring them, the server's key, and migrations. */
import assert from "node:assert/strict";
import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  Crowd,
  MONITORED,
  playRun,
  run as runProgram,
  scratchFolder,
  simulateWin,
  skepd,
  sql,
  startServer,
  verify,
} from "./harness/index.mjs";

const LATER = "../tests/bin/skepd-later";
const databaseOf = (server) => join(server.data, "skep.db");
const serve = (data, program = "skepd") =>
  runProgram(program, ["--listen", "127.0.0.1:0", "--data", data]);

async function winOnce(server, run) {
  const [player] = await server.fillFor(run);
  await playRun([player], run);
  return (await player.submit()).run;
}

async function isVouchedFor(server, id, ...keys) {
  const { bytes } = await server.fetch(`/api/runs/${id}`);
  return (await verify(bytes, ...keys.flatMap((key) => ["--server-key", key]))).json.valid;
}

test("a backup taken under load restores: matches go on, and old receipts verify", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const crowd = new Crowd(run, 8);
  const data = scratchFolder();
  let before;
  let backup;
  await crowd.play(server, () => {
    if (!before && crowd.scores.length >= 8 && crowd.games.some(({ seq }) => seq === 5)) {
      before = {
        scores: [...crowd.scores],
        commands: crowd.commands,
        games: crowd.games.filter(({ match }) => match).map((game) => ({ ...game })),
      };
      skepd("backup", "--data", server.data, join(data, "skep.db")).then((ending) => {
        backup = ending;
      });
    }
    return backup;
  });
  assert.equal(backup.status, 0, backup.stderr);
  assert.ok(crowd.commands > before.commands);
  assert.deepEqual(readdirSync(data), ["skep.db"]);
  assert.equal(statSync(join(data, "skep.db")).mode & 0o777, 0o600);
  assert.equal(sql(join(data, "skep.db"), "PRAGMA integrity_check"), "ok");

  const { key } = await server.get("/api/server");
  const restored = await startServer(t, { data });
  await crowd.assertRanked(restored, before.scores);
  assert.ok(await isVouchedFor(restored, before.scores[0], key));
  for (const { identity, match, seq } of before.games) {
    const player = await restored.login("Back", identity);
    await player.join(match);
    assert.ok(player.seq >= seq);
    await playRun([player], run, player.seq);
    assert.ok(await isVouchedFor(restored, (await player.submit()).run, key));
  }
});

test("a backup copied over a crashed server's database is not mixed with that one's log", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const first = await winOnce(server, run);
  const copy = join(scratchFolder(), "copy.db");
  await skepd("backup", "--data", server.data, copy);
  await winOnce(server, run);
  await server.kill();
  copyFileSync(copy, databaseOf(server));
  await server.start();
  const { entries } = await server.board("first-wave", { seed: run.body.seed });
  assert.deepEqual(
    entries.map((entry) => entry.run),
    [first],
  );
  assert.equal(sql(databaseOf(server), "PRAGMA integrity_check"), "ok");
});

test("a backup that cannot be made says why, and leaves nothing", async (t) => {
  const server = await startServer(t);
  const folder = scratchFolder();
  writeFileSync(join(folder, "taken"), "notes");
  for (const [data, name, options, sentence] of [
    [server.data, "taken", {}, /taken exists already/],
    [server.data, "no/such", {}, /no\/such: No such file/],
    [folder, "copy", {}, /skep\.db: No such file/],
    [server.data, "copy", { ulimit: "-f 8" }, /Cannot copy/],
  ]) {
    const { status, stderr } = await runProgram(
      "skepd",
      ["backup", "--data", data, join(folder, name)],
      options,
    );
    assert.equal(status, 1);
    assert.match(stderr, sentence);
  }
  assert.deepEqual(readdirSync(folder), ["taken"]);
  assert.equal(readFileSync(join(folder, "taken"), "utf8"), "notes");
});

test("scheduled backups come once in each interval, over restarts, and the oldest go", async (t) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "skep-mine.db"), "");
  writeFileSync(join(folder, "skep-20300101T000000Z.db.draft-abcdef"), "");
  const args = [...MONITORED, "--backup-hours=24", "--backup-keep=2", `--backup-dir=${folder}`];
  const server = await startServer(t, { args, clock: "2031-03-01T12:00Z" });
  await server.logged(/backed up in .*skep-20310301T/);
  server.setClock("2031-03-02T11:00Z");
  await server.stop();
  await server.start();
  const metrics = await server.metrics();
  assert.ok(
    Math.abs(metrics.backup_last_timestamp_seconds - Date.parse("2031-03-01T12:00Z") / 1000) < 600,
  );
  assert.equal(metrics.backup_interval_seconds, 86400);
  server.setClock("2031-03-02T13:30Z");
  await server.logged(/backed up in .*skep-20310302T13/);
  server.setClock("2031-03-03T14:30Z");
  await server.logged(/backed up in .*skep-20310303T14/);
  assert.deepEqual(
    readdirSync(folder).map((name) => name.slice(0, 16)),
    ["skep-20310302T13", "skep-20310303T14", "skep-mine.db"],
  );
});

test("a scheduled backup that fails is logged and counted, and tried again", async (t) => {
  const server = await startServer(t, {
    args: [...MONITORED, "--backup-hours=1"],
    clock: "2031-03-01T12:00Z",
  });
  await server.logged(/backed up in .*backups\/skep-20310301T/);
  server.limit("fsize", 4096);
  server.setClock("2031-03-01T13:30Z");
  await server.logged(/A backup failed.*Cannot copy/);
  assert.equal((await server.metrics()).backup_failures_total, 1);
  assert.equal(readdirSync(join(server.data, "backups")).length, 1);
  server.limit("fsize", "unlimited");
  server.setClock("2031-03-01T13:45Z");
  await server.logged(/backed up in .*skep-20310301T134/);
});

test("after the key is rotated, old receipts verify by the old key, which stays published", async (t) => {
  const server = await startServer(t);
  const run = await simulateWin();
  const early = await winOnce(server, run);
  const { key: old } = await server.get("/api/server");
  const rotate = (data = server.data) => skepd("rotate-key", "--data", data);
  assert.match((await rotate()).stderr, /Another skepd is using/);
  assert.match((await rotate(scratchFolder())).stderr, /Cannot find .*skep\.db/);
  await server.stop();
  const fresh = (await rotate()).stdout.trim();
  await server.start();
  const about = await server.get("/api/server");
  assert.deepEqual([about.key, about.old_keys.map(({ key }) => key)], [fresh, [old]]);
  const late = await winOnce(server, run);
  assert.ok(await isVouchedFor(server, early, fresh, old));
  assert.ok(await isVouchedFor(server, late, fresh));
  assert.ok(!(await isVouchedFor(server, late, old)));
  assert.equal((await server.get(`/api/runs/${early}/about`)).notary, old);
});

test("an upgrade during play backs up, migrates and goes on, and there is a way back", async (t) => {
  const server = await startServer(t);
  const crowd = new Crowd(await simulateWin(), 4);
  let stopping;
  await crowd.play(server, () => {
    if (crowd.commands >= 50) stopping ??= server.stop();
    return false;
  });
  await stopping;
  const atUpgrade = structuredClone(crowd.games.map(({ match, seq }) => ({ match, seq })));
  await server.start({ program: LATER });
  const [, copy] = await server.logged(/upgraded to schema \d+\. It is kept as it was in (.*)\.\n/);
  await crowd.play(server, () => crowd.scores.length >= 4);
  await server.stop();

  const upgraded = readFileSync(databaseOf(server));
  const { status, stderr } = await serve(server.data);
  assert.equal(status, 1);
  assert.match(stderr, /written by a newer skepd/);
  assert.ok(readFileSync(databaseOf(server)).equals(upgraded));
  copyFileSync(copy, databaseOf(server));
  await server.start();
  for (const { match, seq } of atUpgrade.filter((game) => game.match))
    assert.ok(
      sql(databaseOf(server), `SELECT count(*) FROM journal WHERE match_id = '${match}'`) >= seq,
    );
});

test("a migration that fails half-way changes nothing", async (t) => {
  const server = await startServer(t);
  await server.stop();
  sql(databaseOf(server), "CREATE TABLE added_second (x)");
  const before = sql(databaseOf(server), ".schema");
  const { status, stderr } = await serve(server.data, LATER);
  assert.equal(status, 1);
  assert.match(stderr, /Cannot upgrade .*added_second already exists/);
  assert.equal(sql(databaseOf(server), ".schema"), before);
  assert.deepEqual(readdirSync(server.data), ["skep.db"]);
  await server.start();
});

test("a damaged database is refused untouched, with the reason", async (t) => {
  const server = await startServer(t);
  await winOnce(server, await simulateWin());
  await server.stop();
  const sound = readFileSync(databaseOf(server));
  const page = sql(databaseOf(server), "SELECT rootpage FROM sqlite_schema WHERE name = 'journal'");
  for (const damaged of [
    Buffer.from(sound).fill(0xff, (page - 1) * 4096, page * 4096),
    Buffer.from(sound).fill(0x55, 0, 100),
    sound.subarray(0, sound.length / 2),
  ]) {
    const data = join(scratchFolder(), "data");
    mkdirSync(data);
    writeFileSync(join(data, "skep.db"), damaged);
    const { status, stderr } = await serve(data);
    assert.equal(status, 1);
    assert.match(stderr, /skep\.db.*(damaged|malformed|not a database)/);
    assert.ok(readFileSync(join(data, "skep.db")).equals(damaged));
  }
});

test("each table without a rowid has its key first, as the checks of SQLite 3.40 need", async (t) => {
  const server = await startServer(t);
  const misplaced = `SELECT t.name FROM pragma_table_list AS t, pragma_table_info(t.name) AS c
    WHERE t.wr AND c.pk AND c.pk <> c.cid + 1`;
  assert.equal(sql(databaseOf(server), misplaced), "");
});
