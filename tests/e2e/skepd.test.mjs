/** skepd's command line: its results, its exit statuses, and starts that cannot succeed. */
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  hex,
  readRun,
  run,
  scratchFolder,
  simulate,
  skepd,
  startServer,
} from "./harness/index.mjs";

const GAME = ["--scenario", "first-wave"];
const ANY_PORT = ["--listen", "127.0.0.1:0"];

function assertFails({ status, stdout, stderr }, expected, sentence) {
  assert.deepEqual([status, stdout], [expected, ""], stderr);
  assert.match(stderr, sentence);
}

test("each subcommand has --help and --version, and wrong usage exits with 2", async () => {
  for (const words of [
    [],
    ["serve"],
    ["sim"],
    ["verify"],
    ["balance"],
    ["export-pack"],
    ["check"],
    ["meadow"],
  ]) {
    assert.match((await skepd(...words, "--help")).stdout, /^Usage: skepd/);
    assert.match((await skepd(...words, "--version")).stdout, /^skepd \d+\.\d+\.\d+\n$/);
  }
  const cases = [
    [["dance"], /"dance" is not a command/],
    [["--colour"], /--colour is not an option/],
    [["--listen", "7537"], /HOST:PORT/],
    [["--listen", "127.0.0.1:70000"], /HOST:PORT/],
    [[...ANY_PORT, "--public-url", "bees.example"], /http:\/\//],
    [["sim", ...GAME], /--seed TEXT is needed/],
    [["verify"], /FILE is needed/],
    [["balance", ...GAME, "--games", "0"], /--games takes a whole number/],
  ];
  for (const [args, sentence] of cases) assertFails(await skepd(...args), 2, sentence);
});

test("a first start makes a private data folder, which no second server can take", async (t) => {
  const server = await startServer(t, {
    data: join(scratchFolder(), "new", "données 1"),
    store: null,
  });
  assert.equal(statSync(join(server.data, "skep.db")).mode & 0o777, 0o600);
  assertFails(await skepd(...ANY_PORT, "--data", server.data), 1, /Another skepd is using/);
  assert.equal((await server.fetch("/readyz")).status, 200);
});

test("a busy port is named, and nothing is left behind", async (t) => {
  const server = await startServer(t);
  const data = join(scratchFolder(), "data");
  const ending = await skepd("--listen", server.host, "--data", data);
  assertFails(ending, 1, RegExp(`port ${server.port} .*already in use.*--listen`));
  assert.ok(!existsSync(data));
});

test("a data folder that cannot be written is named, with the cause", async () => {
  const folder = scratchFolder();
  const serve = (name, options) =>
    run("skepd", [...ANY_PORT, "--data", join(folder, name)], options);
  writeFileSync(join(folder, "file"), "notes");
  assertFails(await serve("file"), 1, /data folder .*file: Not a directory/);
  assertFails(await serve("file/data"), 1, /file\/data: Not a directory/);
  mkdirSync(join(folder, "taken", "skep.db"), { recursive: true });
  assertFails(await serve("taken"), 1, /skep\.db: Is a directory/);
  assertFails(await serve("full", { ulimit: "-f 0" }), 1, /full\/skep\.db: .*(full|I\/O|large)/);
});

test("a flag beats the environment", async (t) => {
  const env = { SKEP_LISTEN: "nonsense", SKEP_HOSTS: "bees.example" };
  assertFails(await run("skepd", [], { env }), 2, /nonsense/);
  const server = await startServer(t, { env });
  await assert.rejects(server.login(), /bad_host/);
});

test("sim gives the same game for the same seed, and verify agrees", async () => {
  const out = join(scratchFolder(), "game.skeprun");
  const sim = (seed, ...more) => skepd("sim", ...GAME, "--seed", seed, "--json", ...more);
  const [first, again, other] = await Promise.all([sim("a", "--out", out), sim("a"), sim("b")]);
  assert.deepEqual(first.json, again.json);
  assert.notEqual(first.json.hash, other.json.hash);
  const { body } = readRun(readFileSync(out));
  assert.deepEqual(
    [body.kind, body.result, hex(body.hash)],
    ["set-seed", first.json.result, first.json.hash],
  );
  const { valid, result, hash } = (await skepd("verify", out, "--json")).json;
  assert.deepEqual({ valid, result, hash }, { valid: true, ...first.json });

  const idle = await sim("a", "--bot", "idle");
  assert.deepEqual([idle.status, idle.json.result.outcome], [0, "lost"]);
});

test("sim and verify name what they cannot use", async () => {
  const folder = scratchFolder();
  const key = join(folder, "key");
  writeFileSync(key, "not a key");
  writeFileSync(join(folder, "broken.json"), "{");
  const cases = [
    [
      ["--scenario", "nope"],
      /no scenario "nope". Try: breakout, circuit, .*first-wave.*, year\.$/m,
    ],
    [["--bot", "genius"], /no bot called "genius".*idle/],
    [["--option", "weather"], /NAME=CHOICE/],
    [["--option", "weather=fine"], /no option "weather"/],
    [["--seats", "5"], /1 to 4 seats/],
    [["--seed", "x".repeat(65)], /1 to 64 bytes/],
    [["--key", key], /key: A key is 64 hex digits/],
    [["--out", join(folder, "no", "such")], /Cannot write .*such: No such file/],
    [["--pack", folder], /broken\.json/],
  ];
  for (const [args, sentence] of cases)
    assertFails(await skepd("sim", ...GAME, "--seed", "a", ...args), 1, sentence);
  const missing = await skepd("verify", join(folder, "lost.skeprun"), "--json");
  assert.deepEqual([missing.status, missing.json.valid], [1, false]);
  assert.match(missing.json.reason, /lost\.skeprun: No such file/);
});

test("sim does not write its run over the key that signs it", async () => {
  const key = join(scratchFolder(), "key");
  writeFileSync(key, "7".repeat(64));
  assertFails(
    await skepd("sim", ...GAME, "--seed", "a", "--key", key, "--out", key),
    1,
    /over the key/,
  );
  assert.equal(readFileSync(key, "utf8"), "7".repeat(64));
});

test("balance sums up the games that sim plays", async () => {
  const seeds = [1, 2, 3, 4, 5].map((number) => `balance-${number}`);
  const runs = await Promise.all(seeds.map((seed) => simulate({ seed, seats: 2 })));
  const results = runs.map(({ body }) => body.result);
  const { json } = await skepd("balance", ...GAME, "--games", "5", "--seats", "2", "--json");
  assert.deepEqual([json.games, json.won], [5, results.filter((r) => r.outcome === "won").length]);
  for (const measure of ["turns", "score"]) {
    const sorted = results.map((result) => result[measure]).sort((a, b) => a - b);
    assert.deepEqual(Object.values(json[measure]), sorted);
  }
  const idle = await skepd("balance", ...GAME, "--games", "5", "--bot", "idle");
  assert.match(idle.stdout, /^Won 0 of 5/);
});
