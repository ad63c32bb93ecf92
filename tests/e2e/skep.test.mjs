/** The `skep` command, against a real server and against things that are not one. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import test from "node:test";
import {
  hex,
  Identity,
  run,
  scratchFolder,
  signRun,
  simulate,
  simulateWin,
  startServer,
} from "./harness/index.mjs";

/** A player with a home of their own, so that no test reads the developer's key. */
function player(url, home = scratchFolder()) {
  const env = { HOME: home, XDG_CONFIG_HOME: "", SKEP_SERVER: url };
  return (...args) => run("skep", args, { env, cwd: home });
}

function saved(contents) {
  const path = join(scratchFolder(), "file");
  writeFileSync(path, contents);
  return path;
}

const keyFile = (identity) => saved(hex(identity.seed));

function assertFails({ status, stdout, stderr }, expected, sentence) {
  assert.match(stderr, sentence);
  assert.deepEqual({ status, stdout }, { status: expected, stdout: "" });
}

/** An HTTP server that is not Skep's. Gives its URL. */
async function startImpostor(t, answer) {
  const server = createServer((_, response) => answer(response)).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test("keygen makes a private key file once, and prints the public key", async () => {
  const home = scratchFolder();
  const skep = player(undefined, home);
  const made = await skep("keygen", "--json");
  const path = join(home, ".config/skep/key");
  const seed = readFileSync(path, "utf8");
  assert.match(seed, /^[0-9a-f]{64}\n?$/);
  assert.equal(statSync(path).mode & 0o777, 0o600);
  assert.deepEqual(made.json, { key: hex(new Identity(Buffer.from(seed.trim(), "hex")).key) });

  assertFails(await skep("keygen"), 1, /\.config\/skep\/key: File exists/);
  assert.equal(readFileSync(path, "utf8"), seed);
  assertFails(await skep("keygen", "--key", "no/such/folder"), 1, /no\/such\/folder/);
  assert.match((await skep("keygen", "--key", "spare")).stdout, /^[0-9a-f]{64}\n$/);
});

test("wrong usage exits with 2 before anything is sent", async (t) => {
  const skep = player(await startImpostor(t, () => assert.fail("It was asked.")));
  assertFails(await skep("submit"), 2, /FILE/);
  assertFails(await skep("board", "first-wave", "--colour"), 2, /--colour/);
  assertFails(await skep("board", "first-wave", "--server", "ftp://hive"), 2, /not a server's/);
  assertFails(await skep("board", "first-wave", "--option", "hard"), 2, /NAME=CHOICE/);
  assertFails(await skep("board", "x".repeat(2000)), 2, /longer than 1024 bytes/);
});

test("a submitted run is on the board once, marked as the player's own", async (t) => {
  const server = await startServer(t);
  const skep = player(server.url);
  const won = await simulateWin({ seed: "clover & thyme=100% + é/?#" });
  const board = ["board", "first-wave", "--seed", won.body.seed];
  assert.equal((await skep(...board)).stdout, "Nobody is on this board yet.\n");

  await server.login("Żofia", won.identity);
  const first = await skep("submit", won.path);
  assert.equal(first.stdout, `Run ${won.id} was verified, and is at rank 1.\n`);
  assert.match((await skep("submit", won.path)).stdout, /was there already, and is at rank 1/);
  const again = await skep("submit", won.path, "--json");
  assert.deepEqual([again.json.run, again.json.rank], [won.id, 1]);

  const { turns, score } = won.body.result;
  const row = ["1", `${turns}`, `${score}`, hex(won.identity.key).slice(0, 12), "Żofia"];
  const rows = ({ stdout }) =>
    stdout
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.trim().split(/ +/));
  assert.deepEqual(rows(await skep(...board)), [row]);
  assert.deepEqual(rows(await skep(...board, "--key", keyFile(won.identity))), [["*", ...row]]);
  const { json } = await skep(...board, "--json");
  assert.deepEqual(json, await server.board("first-wave", { seed: won.body.seed }));

  const lost = await simulate({ bot: "idle" });
  assert.match((await skep("submit", lost.path)).stdout, /was verified, and is not ranked/);
});

test("a teammate's submit adds their signature, and the board has pages", async (t) => {
  const server = await startServer(t);
  const skep = player(server.url);
  const won = await simulateWin({ seats: 2 });
  const [ada, bo] = [new Identity(), new Identity()];
  const seats = [ada, bo].map(({ key }) => ({ key, team: 0 }));
  const path = saved(signRun(won, { seats }, [ada]).bytes);
  const board = ["board", "first-wave", "--seed", won.body.seed, "--seats", "2"];
  const keysOn = async (...more) =>
    (await skep(...board, "--json", ...more)).json.entries.map(({ key }) => key);

  const stranger = await skep("submit", path, "--key", keyFile(new Identity()));
  assert.match(stranger.stderr, /Your key has no seat in this run/);
  assert.deepEqual(await keysOn(), [hex(ada.key)]);
  assert.equal((await skep("submit", path, "--key", keyFile(bo))).status, 0);
  assert.deepEqual(await keysOn(), [hex(ada.key), hex(bo.key)]);

  const [, after] = /--after (\S+)/.exec((await skep(...board, "--limit", "1")).stderr);
  assert.deepEqual(await keysOn("--after", after), [hex(bo.key)]);
});

test("each choice of an option has a board of its own", async (t) => {
  const server = await startServer(t);
  const skep = player(server.url);
  const { scenarios } = (await server.fetch("/api/scenarios")).json;
  const { id: scenario, options } = scenarios.find((it) => it.ranked && it.options?.length);
  const { id, choices, default: usual } = options[0];
  const option = `${id}=${choices.find((choice) => choice.id !== usual).id}`;
  const won = await simulateWin({ scenario, option });
  assert.equal((await skep("submit", won.path)).status, 0);
  const board = ["board", scenario, "--seed", won.body.seed, "--json"];
  assert.equal((await skep(...board)).json.entries.length, 0);
  assert.equal((await skep(...board, "--option", option)).json.entries[0].run, won.id);
});

test("a refusal names its cause, and leaves the board empty", async (t) => {
  const server = await startServer(t);
  const skep = player(server.url);
  const won = await simulateWin();
  const result = { ...won.body.result, score: won.body.result.score + 1 };
  const boasting = saved(signRun(won, { result }, [won.identity]).bytes);
  assertFails(await skep("submit", boasting), 1, /its commands lead to/);
  assertFails(await skep("submit", saved(won.bytes.subarray(0, -9))), 1, /\/file: .*(cut|ends)/);
  assertFails(
    await skep("submit", saved(Buffer.alloc((8 << 20) + 1))),
    1,
    /\/file is longer than the limit of 8388608/,
  );
  assertFails(await skep("submit", "missing.skeprun"), 1, /missing\.skeprun.*No such file/);
  assertFails(await skep("submit", won.path, "--key", saved("hello")), 1, /64 hex digits/);
  assertFails(await skep("board", "last-wave"), 1, /last-wave/);
  assert.deepEqual((await server.board("first-wave", { seed: won.body.seed })).entries, []);

  await server.stop();
  assertFails(await skep("submit", won.path), 1, /Cannot reach a Skep server at 127\.0\.0\.1:/);
});

test("what is not a Skep server is called so, and cannot write to the terminal", async (t) => {
  const ask = async (answer) => player(await startImpostor(t, answer))("board", "first-wave");
  const page = (response) => response.end("<html>It works!</html>");
  assertFails(await ask(page), 1, /does not answer as a Skep server \(HTTP 200\)/);
  assertFails(await ask((response) => response.end("{}")), 1, /not a board/);
  assertFails(await ask((response) => response.destroy()), 1, /did not answer/);

  const entries = [{ rank: 1, name: "\u001b[2J", key: "\u001b[31m", turns: 1, score: 1 }];
  const { stdout } = await ask((response) => response.end(JSON.stringify({ entries })));
  assert.match(stdout, /\?\[31m +\?\n$/);
});
