/** What admins do to players and matches, through `skep admin`. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startModerated } from "./harness/admin.mjs";
import {
  assertRefusal,
  editedPack,
  flagsFor,
  hex,
  Identity,
  run,
  simulateWin,
  verify,
} from "./harness/index.mjs";

const NOON = "2031-03-04T12:00:20Z";

async function assertShutOut(server, identity, sentence) {
  const client = await server.connect();
  await client.refused("auth", client.credentials("Somebody", identity), "banned", sentence);
}

test("only an admin may act or read a list, and --help names every act", async (t) => {
  const { server, admin, attempt } = await startModerated(t);
  const eve = await server.login("Eve");
  const { stdout } = await attempt("--help");
  const acts = [...stdout.matchAll(/^ {2}([a-z][a-z-]+)((?: [A-Z]+\b(?![a-z]))*)/gm)];
  assert.equal(acts.length, 24);
  for (const [, act, operands] of acts) {
    const words = [act, ...operands.split(" ").slice(1).fill("1")];
    if (act === "erase") words.push("--yes");
    const refusal = await run("skep", ["admin", ...words, ...flagsFor(server, eve.identity)]);
    assert.deepEqual([refusal.status, refusal.stdout], [1, ""], act);
    assert.match(refusal.stderr, /--admins/);
  }
  assert.deepEqual((await admin("audit")).audit, []);
});

test("a mistake is named, and nothing is done or logged", async (t) => {
  const { server, identity, admin, attempt } = await startModerated(t);
  const eve = await server.login("Eve");
  const mistakes = [
    [2, /no act called "smite"/, "smite"],
    [2, /It goes: skep admin ban PLAYER REASON\n/, "ban", "Eve"],
    [2, /Put quotes/, "ban", "Eve", "was", "very", "rude"],
    [2, /--for does not go with kick/, "kick", "Eve", "--for", "1h"],
    [2, /Add --yes/, "erase", "Eve"],
    [2, /by its number/, "unban", "Eve"],
    [2, /--uses takes/, "invite", "--uses", "0"],
    [2, /at most 1200 bytes/, "announce", "x".repeat(1201)],
    ...["", "7", "0m", "-1h", "1.5h", "30s", "101y", "h", "99999999999d"].map((term) => [
      ...[2, /--for takes/, "mute", "Eve", "--for", term],
    ]),
    [1, /No player has that name/, "kick", "Nobody"],
    [1, /No player here has that key/, "mute", hex(new Identity().key)],
    [1, /admin cannot be banned/, "ban", hex(identity.key), "oops"],
    [1, /Another admin/, "erase", hex(identity.key), "--yes"],
    [1, /192\.0\.2\.0\/24/, "ban-range", "127.0.0.1/33", "typo"],
    [1, /no ban with that number/, "unban", "7"],
    [1, /no such invite/, "uninvite", "abc"],
    [1, /no such match/, "end", "0123456789abcdef"],
    [1, /control/, "announce", "\x1b[2J"],
    [1, /1 to 300 characters/, "announce", "x".repeat(301)],
    [1, /name/, "rename", "Eve", "x".repeat(25)],
  ];
  for (const [status, sentence, ...words] of mistakes) {
    const ending = await attempt(...words);
    assert.equal(ending.status, status, `${words}: ${ending.stderr}`);
    assert.match(ending.stderr, sentence);
  }
  assert.deepEqual((await admin("audit")).audit, []);
  await eve.ok("scenarios");
});

test("lengths of time are read as people type them", async (t) => {
  const { server, admin } = await startModerated(t);
  await server.login("Eve");
  const hours = { "90m": 1.5, "1h30m": 1.5, "2 Weeks, 1 day": 360, "1mo": 720, "100y": 876_000 };
  for (const [term, expected] of Object.entries(hours)) {
    await admin("mute", "Eve", "--for", term);
    const [{ at, until }] = (await admin("audit")).audit;
    assert.equal(Math.round((until - at) / 60_000), expected * 60, term);
  }
  await admin("mute", "Eve", "--for", "forever");
  assert.equal((await admin("audit")).audit[0].until, null);
});

test("a kicked player is told why, and keeps their seat", async (t) => {
  const { server, attempt } = await startModerated(t);
  const [ada, eve] = [await server.login("Ada"), await server.login("Eve")];
  const match = await eve.start();
  const { stdout } = await attempt("kick", "eve", "Cool off");
  assert.match(stdout, /^Kicked [0-9a-f]{12} \(Eve\)\.\nConnections closed: 1\n$/);
  const { kind, text } = await eve.next("notice");
  assert.deepEqual([kind, text], ["kick", "An admin has disconnected you: Cool off"]);
  assert.equal((await eve.closed).code, 4002);
  await ada.ok("scenarios");
  assert.equal((await (await server.login("Eve", eve.identity)).join(match)).seat, 0);
});

test("a key's ban outlasts a restart, covers uploads, expires and can be lifted", async (t) => {
  const { server, admin, attempt, restart } = await startModerated(t, { clock: NOON });
  const won = await simulateWin();
  const eve = await server.login("Eve", won.identity);
  await admin("ban", "Eve", "Spam", "--for", "2d");
  const sentence = /^Your key is banned here until 2031-03-06 12:0\d UTC: Spam$/;
  assert.match((await eve.next("notice")).text, sentence);
  assert.equal((await eve.closed).code, 4002);
  await restart();
  await assertShutOut(server, eve.identity, sentence);
  assertRefusal(await server.upload(won.bytes), 403, "banned", sentence);
  assert.equal((await admin("players", "eve")).players[0].banned, true);
  assert.match(
    (await attempt("bans")).stdout,
    /^Ban {2}Until +Key or range +Name\n1 {4}2031-03-06 12:0\dZ {2}[0-9a-f]{64} {2}Eve\n {4}Spam\n$/,
  );
  await server.login("Ada");

  server.setClock("2031-03-06T13:00Z");
  await server.login("Eve", eve.identity);
  assert.deepEqual((await admin("bans")).bans, []);
  const { ban } = await admin("ban", hex(eve.identity.key), "Again");
  await assertShutOut(server, eve.identity, /^Your key is banned here: Again$/);
  await admin("unban", String(ban));
  assert.equal((await server.upload(won.bytes)).status, 201);
  const [{ act, subject }] = (await admin("audit")).audit;
  assert.deepEqual([act, subject], ["unban", hex(eve.identity.key)]);
});

test("a range's ban covers its addresses alone, spares admins, and expires", async (t) => {
  const { server, admin } = await startModerated(t, { clock: NOON });
  const eve = await server.login("Eve");
  const [{ address }] = (await admin("connections", "Eve")).connections;
  assert.equal(address, "127.0.0.1");
  for (const range of ["127.0.0.2/31", "127.0.0.0", "2001:db8::/32"])
    assert.equal((await admin("ban-range", range, "Others")).disconnected, 0);
  await server.login("Ada");
  assert.equal((await admin("ban-range", "127.0.0.9/24", "Flood", "--for", "1h")).disconnected, 2);
  assert.equal((await eve.closed).code, 4002);
  await assertShutOut(server, new Identity(), /^Your address is banned here until .*: Flood$/);
  assert.equal((await admin("bans", "flood")).bans[0].subject, "127.0.0.9/24");
  server.setClock("2031-03-04T13:30Z");
  await server.login("Eve", eve.identity);
});

test("a muted player can play but not speak, until it is lifted or expires", async (t) => {
  const { server, admin } = await startModerated(t, { clock: NOON });
  let eve = await server.login("Eve");
  const match = await eve.start();
  const line = { to: "all", text: "Hello" };
  await admin("mute", "Eve", "Language", "--for", "1h");
  assert.match((await eve.next("notice")).text, /muted you until 2031-03-04 13:0\d UTC: Language/);
  await eve.refused("chat", line, "muted", /until/);
  await eve.refused("ping", { tile: [5, 5] }, "muted");
  await eve.refused("rename", { name: "Rude" }, "muted");
  await eve.command({ do: "end_turn" });
  eve = await server.login("Eve", eve.identity);
  const { kind, left_ms } = await eve.next("notice");
  assert.ok(kind === "mute" && left_ms > 0 && left_ms <= 3_600_000);
  await eve.join(match);
  await eve.refused("chat", line, "muted");
  server.setClock("2031-03-04T13:30Z");
  await eve.ok("chat", line);
  await admin("mute", "Eve");
  await eve.refused("chat", line, "muted");
  await admin("unmute", "Eve");
  await eve.next("notice", ({ kind }) => kind === "unmute");
  await eve.ok("chat", line);
});

test("a new name reaches the player, their match and their old lines", async (t) => {
  const { server, admin, attempt } = await startModerated(t);
  const [ada, eve] = await server.fill({ seats: 2 });
  await eve.ok("chat", { to: "all", text: "Hello" });
  assert.match((await attempt("rename", eve.name, ada.name)).stderr, /Another player is called/);
  await admin("rename", eve.name, "Polite");
  assert.equal((await eve.next("notice")).name, "Polite");
  await ada.until("roster", ({ seats }) => seats[1]?.name === "Polite");
  const watcher = await server.login();
  await watcher.watch(ada.match);
  await watcher.settle();
  assert.equal(watcher.chat[0].name, "Polite");
  assert.equal((await admin("announce", "Restart at noon")).told, 3);
  assert.equal((await watcher.next("notice")).text, "Restart at noon");
});

test("a match that is ended gives a run that verifies, and a lobby is deleted", async (t) => {
  const { server, admin } = await startModerated(t);
  const [ada, bob] = await server.fill({ seats: 2 });
  const eve = await server.login("Eve");
  const lobby = await eve.ok("create", {
    scenario: "skirmish",
    kind: "casual",
    lobby: true,
  });
  await eve.gather(lobby.match);
  const [listed] = (await admin("matches", "first-wave")).matches;
  assert.deepEqual([listed.match, listed.started], [ada.match, true]);
  assert.deepEqual(listed.players.split(", ").sort(), [ada.name, bob.name]);

  await admin("end", ada.match);
  assert.equal((await bob.next("notice")).kind, "end");
  assert.equal((await bob.ended()).result.outcome, "lost");
  const { bytes } = await server.fetch(`/api/runs/${(await ada.submit()).run}`);
  assert.equal((await verify(bytes)).json.valid, true);
  await admin("end", lobby.match);
  await eve.next("removed");
  await eve.refused("join", { match: lobby.match }, "no_such_match");
  assert.deepEqual((await admin("matches")).matches, []);
  const { audit } = await admin("audit", "end");
  assert.deepEqual(
    audit.map(({ subject }) => subject),
    [lobby.match, ada.match],
  );
});

test("reports show what was said as text, however much there is", async (t) => {
  const { server, admin, attempt } = await startModerated(t);
  const long = "🐝".repeat(300);
  const [ada, eve] = [await server.login("蜜蜂"), await server.login("Eve")];
  // Together they are more than a connection may fall behind by.
  for (let reports = 0; reports < 40; reports++) {
    await eve.join(await ada.start({ seats: 2 }));
    const lines = Array(100).fill({ to: "all", text: long });
    await Promise.all(lines.map((line) => eve.ok("chat", line)));
    await ada.ok("report", { key: eve.identity.key, reason: "Bees" });
    await ada.command({ do: "resign" });
    await eve.command({ do: "resign" });
  }
  assert.equal((await admin("reports")).reports.length, 40);
  await ada.join(await eve.start({ seats: 2 }));
  for (const text of ["%s %n \\e[31m", long]) await ada.ok("chat", { to: "all", text });
  await eve.ok("report", { key: ada.identity.key, reason: "Odd" });
  const { stdout, stderr } = await attempt("reports", "--limit", "1");
  const [titles, row, ...below] = stdout.split("\n");
  assert.ok(titles.endsWith("  Name  Reported by") && row.endsWith("  蜜蜂  Eve"), stdout);
  assert.deepEqual(below, ["    Odd", "    > %s %n \\e[31m", `    > ${long}`, ""]);
  assert.match(stderr, /There are more/);
});

test("a list is read across its pages", async (t) => {
  const { server, admin } = await startModerated(t);
  await Promise.all(Array.from({ length: 210 }, (_, i) => server.login(`Bee ${1000 + i}`)));
  for (const list of ["players", "connections"]) {
    const first = await admin(list, "Bee 1");
    assert.deepEqual([first[list].length, first.more], [200, true]);
    const all = await admin(list, "Bee 1", "--limit", "500");
    assert.deepEqual([new Set(all[list].map(({ key }) => key)).size, all.more], [210, false]);
  }
});

test("every act is in the audit log, with who did it", async (t) => {
  const { server, identity, admin, attempt, restart } = await startModerated(t);
  const won = await simulateWin();
  await server.login("Root", identity);
  await server.upload(won.bytes);
  const match = await (await server.login("Eve")).start();
  const { code } = await admin("invite");
  const acts = [
    ["uninvite", code],
    ["announce", "Hello"],
    ["mute", "Eve"],
    ["unmute", "Eve"],
    ["end", match],
    ["kick", "Eve"],
    ["ban", "Eve", "Spam"],
    ["unban", "1"],
    ["rename", "Eve", "Ivy"],
    ["erase", "Ivy", "--yes"],
    ["review", won.id],
    ["strike", won.id, "Spliced"],
    ["undo", won.id],
    ["recheck"],
  ];
  for (const words of acts) await admin(...words);
  await restart(["--pack", editedPack()]);
  await admin("recheck");
  const audit = (await admin("audit")).audit.reverse();
  assert.deepEqual(
    audit.map(({ act }) => act),
    ["invite", ...acts.map(([act]) => act), "recheck", "carry"],
  );
  assert.ok(audit.every((row) => row.admin === hex(identity.key) && row.admin_name === "Root"));
  assert.ok(!JSON.stringify(audit).includes(code));
  const { stdout } = await attempt("audit", "spliced");
  assert.match(stdout, new RegExp(`Z {2}strike {2}${won.id} {2}- +Root\n {4}Spliced\n$`));
});
