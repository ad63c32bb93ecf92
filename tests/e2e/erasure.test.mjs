/** `skep admin erase`. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startModerated } from "./harness/admin.mjs";
import { hex, playRun, readRun, simulateWin, verify } from "./harness/index.mjs";

/** Those of the texts that are anywhere in the server's files, or in PostgreSQL's rows. */
function traces(server, texts) {
  if (server.store) {
    const dump = execFileSync("pg_dump", [server.store], { maxBuffer: Infinity });
    return texts.filter((text) => dump.includes(text) || dump.includes(hex(Buffer.from(text))));
  }
  const paths = readdirSync(server.data).map((name) => join(server.data, name));
  const files = paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path));
  return texts.filter((text) => files.some((bytes) => bytes.includes(text)));
}

test("a player's data leaves the disk, and their teammate's run and match stay", async (t) => {
  const { server, admin } = await startModerated(t);
  const [shared, solo] = [await simulateWin({ seats: 2 }), await simulateWin()];
  const ada = await server.login("Ada");
  const eve = await server.login("Evangeline", solo.identity);
  const { scenario, seed } = shared.body;
  await ada.join(await eve.start({ kind: "set-seed", seed, seats: 2 }));
  await playRun([eve, ada], shared);
  const { run } = await eve.submit();
  await ada.submit();
  await server.upload(solo.bytes);
  await eve.start({ seed: "a private seed" });
  await eve.ok("save", { name: "My secret save" });
  await ada.join(await eve.start({ seats: 2 }));
  await eve.ok("chat", { to: "all", text: "I live at 1 Clover Lane" });
  await ada.ok("chat", { to: "all", text: "Do not post that" });
  await ada.ok("report", { key: eve.identity.key, reason: "Posts an address" });
  await admin("rename", "Evangeline", "Evelyn Second");
  const texts = ["Evangeline", "Evelyn Second", "Clover Lane", "My secret save", "a private seed"];
  assert.deepEqual(traces(server, texts), texts);

  await admin("erase", "Evelyn Second", "--yes");
  assert.deepEqual(traces(server, texts), []);
  await eve.next("notice", ({ kind }) => kind === "erase");
  assert.equal((await eve.closed).code, 4002);
  await ada.until("roster", ({ seats }) => seats[0]?.name === "Erased player");
  await ada.command({ do: "end_turn" });
  const watcher = await server.login();
  await watcher.watch(ada.match);
  await watcher.settle();
  assert.deepEqual(
    watcher.chat.map(({ text }) => text),
    ["Do not post that"],
  );

  const query = { seed, seats: 2 };
  const brief = (entries) => entries.map(({ rank, name, run }) => [rank, name, run]);
  assert.deepEqual(brief((await server.board(scenario, query)).entries), [[1, "Ada", run]]);
  const { records } = await server.get(`/api/history/${scenario}/set-seed`, query);
  assert.deepEqual(
    records.map(({ name }) => name),
    ["Ada"],
  );
  const { bytes } = await server.fetch(`/api/runs/${run}`);
  assert.equal((await verify(bytes, "--server-key", hex(ada.hello.key))).json.valid, true);
  assert.deepEqual(
    readRun(bytes).file.signatures.map(({ key }) => hex(key)),
    [hex(ada.identity.key)],
  );
  assert.equal((await server.board(scenario, { seed: solo.body.seed })).total, 0);
  for (const path of [`runs/${solo.id}`, `players/${hex(eve.identity.key)}`])
    assert.equal((await server.fetch(`/api/${path}`)).status, 404, path);
  assert.deepEqual((await admin("players", hex(eve.identity.key))).players, []);

  const again = await server.login("Fresh start", eve.identity);
  assert.deepEqual([again.name, (await again.ok("saves")).saves], ["Fresh start", []]);
  await server.stop();
  if (server.store) return;
  const checks = "PRAGMA integrity_check; PRAGMA foreign_key_check";
  assert.equal(String(execFileSync("sqlite3", [join(server.data, "skep.db"), checks])), "ok\n");
});

test("a teammate who signs only after the erasure is still ranked, and a ban stays", async (t) => {
  const { server, admin } = await startModerated(t);
  const shared = await simulateWin({ seats: 2 });
  const [eve, ada] = await server.fillFor(shared);
  await playRun([eve, ada], shared);
  await eve.submit();
  await admin("ban", eve.name, "Spam");
  await admin("erase", eve.name, "--yes");
  assert.equal((await ada.submit()).rank, 1);
  const client = await server.connect();
  await client.refused("auth", client.credentials("Eve", eve.identity), "banned");
});
