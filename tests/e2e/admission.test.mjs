/** Who may register, and how much each may keep. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startModerated } from "./harness/admin.mjs";
import {
  assertRefusal,
  disguised,
  flagsFor,
  Identity,
  run,
  signRun,
  simulateWin,
  startServer,
} from "./harness/index.mjs";

async function register(server, name, invite) {
  const client = await server.connect();
  return client.request("auth", { ...client.credentials(name, new Identity()), invite });
}

test("by invite, a code lets in as many as it is for, until it expires or is withdrawn", async (t) => {
  const args = ["--registration", "invite"];
  const { server, admin, attempt } = await startModerated(t, { args, clock: "2031-03-04T12:00Z" });
  assert.equal((await server.connect()).hello.registration, "invite");
  const assertUseless = async (invite) =>
    assert.equal((await register(server, "Eve", invite)).code, "needs_invite", invite);
  for (const invite of [undefined, "", "0".repeat(32), "%"]) await assertUseless(invite);

  const { stdout } = await attempt("invite", "--uses", "2");
  assert.match(stdout, /^[0-9a-f]{32}\n$/);
  const code = stdout.trim();
  assert.equal((await register(server, "Ada", code)).name, "Ada");
  assert.equal((await register(server, "Ada", code)).code, "name_taken");
  assert.deepEqual((await admin("invites")).invites, [{ code, uses: 1, until: null }]);
  assert.equal((await register(server, "Bob", code.toUpperCase())).name, "Bob");
  await assertUseless(code);

  const [brief, withdrawn] = [await admin("invite", "--for", "1d"), await admin("invite")];
  await admin("uninvite", withdrawn.code);
  server.setClock("2031-03-05T13:00Z");
  for (const { code } of [brief, withdrawn]) await assertUseless(code);
  assert.deepEqual((await admin("invites")).invites, []);

  const won = await simulateWin();
  const submit = ["submit", won.path, ...flagsFor(server, won.identity)];
  assert.match((await run("skep", submit)).stderr, /only from its own players/);
  const invited = await run("skep", [...submit, "--invite", (await admin("invite")).code]);
  assert.match(invited.stdout, /at rank 1/, invited.stderr);
});

test("once closed, it takes only the players that it has, and admins", async (t) => {
  const { server, admin, restart } = await startModerated(t);
  const ada = await server.login("Ada");
  assert.equal((await server.get("/api/server")).registration, "open");
  await restart(["--registration", "closed"]);
  assert.equal((await server.get("/api/server")).registration, "closed");
  const { code } = await admin("invite");
  assert.equal((await register(server, "Eve", code)).code, "registration_closed");
  assertRefusal(await server.upload((await simulateWin()).bytes), 403, "registration_closed");
  assert.equal((await server.login("", ada.identity)).name, "Ada");
});

test("a key's saves and runs share a quota, which deleting saves frees", async (t) => {
  const server = await startServer(t, { args: ["--quota-mib", "1"] });
  const won = await simulateWin();
  const ada = await server.login("Ada", won.identity);
  await ada.start();
  for (let turn = 0; turn < 3; turn++) await ada.command({ do: "end_turn" });

  for (let i = 0; i < 50; i++) await ada.ok("save", { name: `Save ${i}` });

  let number = 0;
  let response;
  let file;
  do {
    const { commands } = disguised(won, ++number).body;
    file = signRun(won, { commands, padding: "x".repeat(4000) }, [won.identity]).bytes;
    response = await server.upload(file);
  } while (response.status === 201 && number < 300);
  assert.equal(response.json.code, "over_quota", response.json.message);
  assert.match(response.json.message, /1 MiB/);
  assert.equal((await server.upload(disguised(won, ++number).bytes)).status, 201);

  let reply;
  for (let i = 50; i < 100 && !reply?.code; i++)
    reply = await ada.request("save", { name: `Save ${i}` });
  assert.equal(reply.code, "over_quota");
  await ada.ok("save", { name: "Save 0" });
  for (const { save } of (await ada.ok("saves")).saves) await ada.ok("forget", { save });
  assert.equal((await server.upload(file)).status, 201);
});
