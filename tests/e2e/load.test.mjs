/** `skep load`, against a real server, and through a relay that loses things. */
import assert from "node:assert/strict";
import { once } from "node:events";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { decode } from "@msgpack/msgpack";
import WebSocket, { WebSocketServer } from "ws";
import { MONITORED, run, sql, startServer } from "./harness/index.mjs";

const BENCH = ["--pack", fileURLToPath(new URL("../bench/host/pack", import.meta.url))];

const load = (host, scenario, words) =>
  run("skep", ["load", scenario, "--server", host, "--seconds", "1", ...words.split(" ")]);

/** Passes everything on but what `loses` picks of the server's messages. Gives its host. */
async function startRelay(t, server, loses) {
  const relay = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  relay.on("connection", (near) => {
    const far = new WebSocket(`ws://${server.host}/ws`, "skep.v1");
    far.on("message", (bytes) => loses(decode(bytes), near) || near.send(bytes));
    near.on("message", (bytes) => far.send(bytes)).on("close", () => far.terminate());
  });
  await once(relay, "listening");
  t.after(() => relay.close());
  return `127.0.0.1:${relay.address().port}`;
}

test("what it reports is what the server counted and stored", async (t) => {
  const server = await startServer(t, { args: [...BENCH, ...MONITORED] });
  const [, metrics] = await server.logged(/Metrics are at (\S+)metrics/);
  const words = `--matches 3 --seats 4 --rate 4 --metrics ${metrics} --json`;
  const { status, json } = await load(server.host, "yard", words);
  assert.deepEqual([status, json.connections, json.commands_asked], [0, 12, 12]);
  assert.ok(json.commands > 0 && json.commands <= 12);
  assert.ok(json.updates >= json.commands && json.updates <= 4 * json.commands);
  assert.equal((await server.metrics()).command_seconds_count, json.commands);
  const stored = sql(server.database, "SELECT count(*) FROM journal");
  assert.equal(Number(stored), json.commands);
  assert.ok(0 < json.median_us && json.median_us <= json.p99_us && json.p99_us <= json.longest_us);
  assert.ok(json.server_cpu_us > 0 && json.server_memory_bytes > 1e6 && json.commits > 0);
});

test("a crowd, whose commands are taken in batches, loses nothing to a crash", async (t) => {
  const server = await startServer(t, { args: BENCH });
  const words = "--matches 40 --seats 4 --rate 20 --stagger 4 --json";
  const { status, json } = await load(server.host, "yard", words);
  assert.equal(status, 0);
  await server.kill();
  await server.start();
  const headStarts = 10 * (0 + 1 + 2 + 3);
  const stored = sql(server.database, "SELECT count(*) FROM journal");
  assert.equal(Number(stored), json.commands + headStarts);
});

test("a match that ends is followed by another, with its opening", async (t) => {
  const server = await startServer(t);
  const words =
    '--matches 1 --seats 1 --rate 4 --first {"do":"end_turn"} --command {"do":"resign"}';
  const { status, stdout } = await load(server.host, "first-wave", words);
  assert.equal(status, 0);
  const ended = Number(/(\d+) played to the end[\s\S]*^Lost +nothing$/m.exec(stdout)[1]);
  const stored = (rows) => Number(sql(server.database, `SELECT count(*) FROM ${rows}`));
  assert.ok(ended > 0);
  assert.deepEqual([stored("matches"), stored("matches WHERE turn = 2")], [ended + 1, ended + 1]);
});

test("a lost update, a lost connection and a refusal each fail the run", async (t) => {
  const server = await startServer(t, { args: BENCH });
  const cases = [
    ["--rate 50", ({ t, n }) => t === "delta" && n === 1, /An update was lost/],
    ["--rate 1", ({ t }) => t === "delta", /An update was lost: number 1 followed 0/],
    ["--rate 1", ({ t }, near) => t === "delta" && near.terminate(), /closed a connection/],
    ['--command {"do":"dance"}', () => false, /dance/],
  ];
  const check = async ([words, loses, sentence]) => {
    const host = await startRelay(t, server, loses);
    const { status, stdout, stderr } = await load(host, "yard", `--matches 1 --seats 4 ${words}`);
    assert.match(stderr, sentence);
    assert.match(stdout, /^Failed +1 of the matches$/m);
    assert.equal(status, 1);
  };
  await Promise.all(cases.map(check));
});

test("it says why it cannot begin", async (t) => {
  const server = await startServer(t, { args: BENCH, rateLimit: true });
  for (const [scenario, words, status, sentence] of [
    ["nowhere", "--matches 1", 1, /no scenario "nowhere"/],
    ["yard", "--matches 0", 2, /--matches/],
    ["yard", "--command end_turn", 2, /A command is JSON/],
    ["yard", `--metrics ${server.host}`, 1, /not a Skep server's metrics-listen/],
    ["yard", "--matches 60 --seats 4", 1, /--no-rate-limit/],
  ]) {
    const ending = await load(server.host, scenario, words);
    assert.match(ending.stderr, sentence);
    assert.deepEqual([ending.status, ending.stdout], [status, ""]);
  }
});
