/** A server that faces the internet: other sites' pages, proxies, caps, and its monitors' port. */
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertRefusal,
  MONITORED,
  playRun,
  RawSocket,
  simulateWin,
  skepd,
  startServer,
  UPGRADE,
} from "./harness/index.mjs";

async function upgrade(server, headers = {}) {
  return (await RawSocket.open(server)).send("GET /ws", { ...UPGRADE, ...headers }).response();
}

const via = (server, hops) => upgrade(server, { "x-forwarded-for": hops });

test("another site's page can neither connect nor upload", async (t) => {
  const server = await startServer(t, { args: ["--hosts", "bees.example,hive.example"] });
  for (const origin of ["https://bees.example", "https://hive.example:8443"])
    assert.equal((await upgrade(server, { host: "bees.example", origin })).status, 101);
  assert.equal((await upgrade(server)).status, 101);
  for (const origin of [
    "https://wasps.example",
    "https://bees.example.wasps.example",
    "null",
    "http://127.0.0.1:1",
    `https://bees.example${"x".repeat(600)}`,
  ]) {
    assertRefusal(await upgrade(server, { host: "bees.example", origin }), 403, "bad_origin");
    const posted = await server.fetch("/api/runs", {
      method: "POST",
      body: "x",
      headers: { origin },
    });
    assertRefusal(posted, 403, "bad_origin");
  }
});

test("every response has a policy that allows nothing inline or from elsewhere", async (t) => {
  const server = await startServer(t, { store: null });
  for (const path of ["/", "/api/server", "/nothing"]) {
    const policy = (await server.fetch(path)).headers.get("content-security-policy");
    assert.match(policy, /^default-src 'none'.*frame-ancestors 'none'/);
    assert.doesNotMatch(policy, /unsafe|\*|:/);
  }
});

test("X-Forwarded-For from anyone but a named proxy is ignored", async (t) => {
  const args = ["--max-per-address=1", "--trusted-proxies=10.0.0.0/8"];
  const server = await startServer(t, { args, rateLimit: true });
  assert.equal((await via(server, "192.0.2.1")).status, 101);
  assertRefusal(await via(server, "192.0.2.2"), 429, "rate_limited", /limit of 1 connections/);
});

test("behind named proxies the client is the last address that is not one of theirs", async (t) => {
  const args = ["--max-per-address=1", "--trusted-proxies=127.0.0.1, 10.0.0.0/8"];
  const server = await startServer(t, { args, rateLimit: true });
  for (const hops of ["192.0.2.1", "192.0.2.1, 192.0.2.2", "2001:db8::1", "10.0.0.7"])
    assert.equal((await via(server, hops)).status, 101, hops);
  for (const hops of [
    "198.51.100.9, 192.0.2.1",
    "nonsense,192.0.2.1, 10.1.1.1",
    `${"198.51.100.9, ".repeat(800)}192.0.2.1`,
    "198.51.100.9\r\nx-forwarded-for: 192.0.2.1",
    "192.0.2.1:4711",
    "[2001:db8::2]:4711",
  ])
    assertRefusal(await via(server, hops), 429, "rate_limited");
  assertRefusal(await via(server, "198.51.100.9, unknown"), 400, "malformed", /X-Forwarded-For/);
  assert.equal((await server.fetch("/readyz")).status, 200);
});

test("a server that is full still answers its monitors, whose port has nothing else", async (t) => {
  const server = await startServer(t, { args: [...MONITORED, "--max-connections=2"] });
  await Promise.all([server.login(), server.login()]);
  assertRefusal(await upgrade(server), 503, "busy", /limit of 2 connections/);
  const metrics = await server.metrics();
  assert.deepEqual(
    [metrics.connections, metrics.connections_limit, metrics['connections_total{code="busy"}']],
    [2, 2, 1],
  );
  const [, port] = await server.logged(/Metrics are at \S+:(\d+)/);
  assert.equal((await skepd("health", `--metrics-listen=0.0.0.0:${port}`)).status, 0);
  assertRefusal(await upgrade({ port: Number(port) }), 404, "not_found");
  assert.equal((await fetch(`http://127.0.0.1:${port}/api/server`)).status, 404);
});

test("the metrics count what has happened, and the public cannot read them", async (t) => {
  const server = await startServer(t, { store: null, args: MONITORED });
  const run = await simulateWin();
  const [ada] = await server.fillFor(run);
  await ada.refused("join", { match: "0".repeat(16) }, "no_such_match");
  await playRun([ada], run);
  await ada.submit();
  assertRefusal(await server.fetch("/metrics"), 404, "not_found");
  const metrics = await server.metrics();
  for (const name of [
    "players",
    "matches",
    'requests_total{code="no_such_match"}',
    'http_requests_total{code="not_found"}',
    'verifications_total{code="ok"}',
    "verify_seconds_count",
  ])
    assert.equal(metrics[name], 1, name);
  assert.equal(metrics.command_seconds_count, run.body.commands.length);
  assert.ok(metrics.commit_seconds_count >= run.body.commands.length);
  assert.ok(metrics.disk_free_bytes > 0 && metrics.disk_free_bytes <= metrics.disk_size_bytes);
});

test("health fails when no server answers, or one has frozen", async (t) => {
  const server = await startServer(t);
  const ask = () => skepd("health", "--listen", server.host);
  assert.equal((await ask()).status, 0);
  process.kill(server.pid, "SIGSTOP");
  const frozen = await ask();
  process.kill(server.pid, "SIGCONT");
  assert.deepEqual([frozen.status, /did not answer/.test(frozen.stderr)], [1, true]);
  await server.stop();
  const gone = await ask();
  assert.deepEqual([gone.status, /No server answers at 127/.test(gone.stderr)], [1, true]);
});
