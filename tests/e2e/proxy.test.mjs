/** What deploy/ ships, under real nginx, certbot and promtool. Pebble stands in for Let's Encrypt. */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { certify } from "./harness/front.mjs";
import {
  byAnother,
  Client,
  Identity,
  MONITORED,
  playRun,
  scratchFolder,
  simulateWin,
  startServer,
} from "./harness/index.mjs";

const PATIENCE_MS = 60_000;

const pathOf = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const read = (name) => readFileSync(pathOf(name), "utf8");

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** Runs a program until `stop`, or the end of the test. `until` polls for something that it does. */
function background(t, command, args, env = {}) {
  const PATH = `${process.env.PATH}:/usr/sbin`;
  const child = spawn(command, args, { env: { ...process.env, PATH, ...env } });
  const closed = once(child, "close");
  const program = {
    log: "",
    /** Its output closes only when its children have gone too. */
    async stop() {
      child.kill();
      if (await Promise.race([closed, sleep(PATIENCE_MS, false, { ref: false })])) return;
      child.kill("SIGKILL");
      for (const stream of child.stdio) stream.destroy();
      assert.fail(`${command} or a child of it outlived SIGTERM:\n${program.log}`);
    },
    async until(attempt) {
      for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(50)) {
        const result = await attempt().catch(() => null);
        if (result) return result;
        assert.ok(child.exitCode === null && Date.now() < deadline, `${command}:\n${program.log}`);
      }
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      program.log += text;
    });
  }
  t.after(program.stop);
  return program;
}

async function request(url, { body, ...options } = {}) {
  const scheme = url.startsWith("https") ? https : http;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const sent = scheme.request(url, { family: 4, agent: false, signal, ...options }).end(body);
  const [response] = await once(sent, "response");
  const serial = response.socket.getPeerCertificate?.().serialNumber;
  const text = String(await buffer(response));
  return { status: response.statusCode, headers: response.headers, text, serial };
}

function selfSigned() {
  const { path, keyPath, cert } = certify();
  return { certificate: path, privateKey: keyPath, ca: Buffer.from(cert) };
}

/** skepd as Compose sets it up, behind an nginx that has no certificate yet. */
async function startSite(t, args = []) {
  const [plainPort, port] = await freePorts(2);
  const host = `localhost:${port}`;
  const server = await startServer(t, {
    args: ["--config", pathOf("deploy/settings/skepd.ini"), ...MONITORED, ...args],
    env: { SKEP_HOSTS: "localhost" },
    rateLimit: true,
  });

  // Not a scratch folder, because the workers of an nginx that root has started must get into it.
  const folder = mkdtempSync(join(tmpdir(), "skep-proxy-"));
  chmodSync(folder, 0o755);
  let config = read("deploy/proxy/nginx.conf");
  for (const [shipped, ours] of Object.entries({
    "/tmp/": `${folder}/`,
    "/var/lib/skep-tls": folder,
    "127.0.0.1:7537": server.host,
    "0.0.0.0:80;": `127.0.0.1:${plainPort};`,
    "[::]:80;": `127.0.0.2:${plainPort};`,
    "0.0.0.0:443 ": `127.0.0.1:${port} `,
    "[::]:443 ": `127.0.0.2:${port} `,
  })) {
    assert.ok(config.includes(shipped), `nginx.conf no longer has ${shipped}`);
    config = config.replaceAll(shipped, ours);
  }
  writeFileSync(join(folder, "nginx.conf"), config);
  const nginx = background(t, "nginx", ["-e", "stderr", "-c", join(folder, "nginx.conf")]);
  t.after(() => rmSync(folder, { recursive: true }));
  await nginx.until(() => request(`http://localhost:${plainPort}/`));

  const site = {
    server,
    folder,
    plainPort,
    host,
    fetch: (path, options) => request(`https://${host}${path}`, { ca: site.ca, ...options }),
    connect: (options) => Client.connect(host, { ca: site.ca, family: 4, ...options }),
    async login(identity = new Identity()) {
      const client = await site.connect({ origin: `https://${host}` });
      await client.auth("Ada", identity);
      return client;
    },
  };
  return site;
}

async function startCertifiedSite(t, args) {
  const site = await startSite(t, args);
  const { privateKey, ca } = selfSigned();
  writeFileSync(join(site.folder, "site.pem"), Buffer.concat([readFileSync(privateKey), ca]));
  chmodSync(join(site.folder, "site.pem"), 0o644);
  return Object.assign(site, { ca });
}

/** Has the site trust a new authority. Gives a function that runs certificate.sh for one round. */
async function startAuthority(t, site) {
  const [port, managementPort] = await freePorts(2);
  const { certificate, privateKey, ca } = selfSigned();
  const config = join(scratchFolder(), "pebble.json");
  const settings = {
    listenAddress: `127.0.0.1:${port}`,
    managementListenAddress: `127.0.0.1:${managementPort}`,
    httpPort: site.plainPort,
    certificate,
    privateKey,
  };
  writeFileSync(config, JSON.stringify({ pebble: settings }));
  const steady = { PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0" };
  const pebble = background(t, "pebble", ["-config", config], steady);
  const root = `https://127.0.0.1:${managementPort}/roots/0`;
  site.ca = (await pebble.until(() => request(root, { ca }))).text;

  return async (...options) => {
    const args = [site.folder, "localhost", "--server", `https://127.0.0.1:${port}/dir`];
    const script = background(t, pathOf("deploy/proxy/certificate.sh"), [...args, ...options], {
      REQUESTS_CA_BUNDLE: certificate,
    });
    await script.until(async () => script.log.includes("The next "));
    await script.stop();
    return script.log;
  };
}

test("a match is played through nginx, while its certificate is got and renewed", async (t) => {
  const site = await startSite(t);
  const renew = await startAuthority(t, site);
  await assert.rejects(site.fetch("/"), { code: "EPROTO" });
  assert.match(await renew(), /has its certificate/);
  assert.equal(statSync(join(site.folder, "site.pem")).mode & 0o777, 0o600);
  const page = await site.fetch("/");
  assert.match(page.text, /<title>Skep/);

  const run = await simulateWin();
  const half = run.body.commands.length >> 1;
  const player = await site.login();
  await player.start({ kind: "set-seed", seed: run.body.seed });
  await playRun([player], run, 0, half);

  const serial = async () => (await site.fetch("/healthz")).serial;
  assert.match(await renew(), /has its certificate/);
  assert.equal(await serial(), page.serial, "one that is not due is kept");
  assert.match(await renew("--force-renewal", "--domain", "bad_name"), /That failed/);
  assert.equal(await serial(), page.serial, "and so it is when a renewal fails");
  assert.match(await renew("--force-renewal"), /has its certificate/);
  assert.notEqual(await serial(), page.serial);

  await playRun([player], run, half);
  assert.equal((await player.submit()).rank, 1);
  assert.deepEqual(player.over.result, run.body.result);
});

test("certificate.sh leaves nothing running, however soon it is stopped", async (t) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "certbot"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  const env = { PATH: `${folder}:${process.env.PATH}` };
  const stopAfter = async (ms) => {
    const script = background(t, pathOf("deploy/proxy/certificate.sh"), [folder, "localhost"], env);
    await sleep(ms);
    await script.stop();
  };
  await Promise.all(Array.from({ length: 60 }, (_, ms) => stopAfter(ms)));
});

test("a match goes on through the proxy after skepd is replaced", async (t) => {
  const site = await startCertifiedSite(t);
  const before = await site.login();
  await before.start();
  await before.command({ do: "end_turn" });
  await site.server.stop();
  assert.equal((await before.closed).code, 1001);
  assert.equal((await site.fetch("/healthz")).status, 502);
  await site.server.start();
  const after = await site.login(before.identity);
  assert.equal((await after.join(before.match)).seq, 1);
  await after.command({ do: "end_turn" });
});

test("skepd sees each client's own address, and not one that it claims", async (t) => {
  const site = await startCertifiedSite(t, ["--max-per-address", "1"]);
  const from = (localAddress, claim) =>
    site.connect({ localAddress, headers: claim && { "x-forwarded-for": claim } });
  await from("127.0.0.5");
  await assert.rejects(from("127.0.0.5"), /429/);
  await assert.rejects(from("127.0.0.5", "127.0.0.9"), /429/);
  await from("127.0.0.6", "127.0.0.5");
  // A proxy that appended to the header would let this one claim to be the client before it.
  await from("127.0.0.1", "127.0.0.5");
  await assert.rejects(site.server.connect({ headers: { "x-forwarded-for": "127.0.0.6" } }), /429/);
});

test("the proxy redirects, passes uploads and skepd's refusals, and has no metrics", async (t) => {
  const site = await startCertifiedSite(t);
  const { status, headers } = await request(`http://localhost:${site.plainPort}/a?b=c`);
  assert.deepEqual([status, headers.location], [301, "https://localhost/a?b=c"]);
  assert.match((await site.fetch("/")).headers["strict-transport-security"], /max-age=\d+/);
  assert.equal((await site.fetch("/metrics")).status, 404);
  await assert.rejects(site.connect({ origin: "https://elsewhere.example" }), /403/);

  const upload = (body, more) => site.fetch("/api/runs", { method: "POST", body, ...more });
  assert.equal((await upload(byAnother(await simulateWin()).bytes)).status, 201);
  const largest = await upload(Buffer.alloc(8 << 20));
  assert.equal(JSON.parse(largest.text).code, "malformed");
  const tooLarge = await upload("x", { headers: { "content-length": (8 << 20) + 1 } });
  assert.equal(JSON.parse(tooLarge.text).code, "too_large");
});

function promtool(args, input) {
  const { status, stdout, stderr, error } = spawnSync("promtool", args, { input });
  assert.equal(status, 0, `${error ?? ""}${stdout}${stderr}`);
}

const alerts = read("deploy/monitoring/alerts.yml");

test("promtool accepts the rules, and each has a test and advice", () => {
  promtool(["check", "config", pathOf("deploy/monitoring/prometheus.yml")]);
  promtool(["check", "rules", pathOf("deploy/monitoring/alerts.yml")]);
  promtool(["test", "rules", pathOf("tests/e2e/alerts.test.yml")]);
  for (const name of alerts.match(/(?<=alert: )\w+/g)) {
    assert.ok(read("tests/e2e/alerts.test.yml").includes(`- alertname: ${name}\n`), name);
    assert.ok(read("docs/deploying.md").includes(`\`${name}\``), name);
  }
});

test("promtool accepts the live metrics, which have all that rules and dashboard name", async (t) => {
  const { certificate, privateKey, ca } = selfSigned();
  const args = [...MONITORED, "--tls-cert", certificate, "--tls-key", privateKey];
  const server = await startServer(t, { args, ca, store: null });
  const [player] = await server.fill();
  await player.command({ do: "end_turn" });
  const [, url] = await server.logged(/Metrics are at (\S+metrics)/);
  const { text } = await request(url);
  promtool(["check", "metrics"], text);

  const { panels } = JSON.parse(read("deploy/monitoring/grafana/dashboards/skep.json"));
  const queries = panels.flatMap(({ targets }) => targets.map(({ expr }) => expr));
  const rules = queries.map((query, index) => ({
    record: `query:${index}`,
    expr: query.replaceAll("$__rate_interval", "1m"),
  }));
  const file = join(scratchFolder(), "dashboard.yml");
  writeFileSync(file, JSON.stringify({ groups: [{ name: "dashboard", rules }] }));
  promtool(["check", "rules", file]);

  const served = new Set(text.match(/^skep_\w+/gm));
  const missing = [alerts, ...queries]
    .join()
    .match(/skep_\w+/g)
    .filter((name) => !served.has(name));
  assert.deepEqual(missing, []);
});
