/** skepd's own TLS. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { connect } from "node:tls";
import {
  flagsFor,
  MONITORED,
  playRun,
  RawSocket,
  run as runProgram,
  scratchFolder,
  simulateWin,
  skepd,
  startServer,
} from "./harness/index.mjs";

const folder = scratchFolder();

/** Gives the paths of a certificate, which has its issuers' after it, and of its key. */
function issue(name, issuer, ...words) {
  const [cert, key] = [join(folder, `${name}.pem`), join(folder, `${name}.key`)];
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -addext subjectAltName=IP:127.0.0.1".split(
      " ",
    );
  if (issuer) request.push("-CA", issuer.cert, "-CAkey", issuer.key);
  execFileSync(
    "openssl",
    [...request, "-subj", `/CN=${name}`, "-out", cert, "-keyout", key, ...words],
    { stdio: "pipe" },
  );
  if (issuer) writeFileSync(cert, readFileSync(issuer.cert), { flag: "a" });
  return { cert, key };
}

const root = issue("root");
const middle = issue("middle", root);
const ca = readFileSync(root.cert);
const flagsOf = ({ cert, key }) => ["--tls-cert", cert, "--tls-key", key];
const startSecure = (t, files) => startServer(t, { ca, args: [...MONITORED, ...flagsOf(files)] });

async function open(server, options) {
  const raw = new RawSocket(connect({ host: "127.0.0.1", port: server.port, ca, ...options }));
  await once(raw.socket, "secureConnect");
  return raw;
}

test("a match is played, and files go both ways, with the chain and over HTTP/1.1", async (t) => {
  const files = issue("play", middle);
  const server = await startSecure(t, files);
  assert.match(server.url, /^https:/);
  const run = await simulateWin();
  const upload = await open(server, { ALPNProtocols: ["h2", "http/1.1"] });
  assert.equal(upload.socket.alpnProtocol, "http/1.1");
  upload.send("POST /api/runs", { "content-length": run.bytes.length, expect: "100-continue" });
  assert.equal((await upload.response()).status, 100);
  upload.socket.write(run.bytes);
  assert.equal((await upload.response()).status, 201);
  const [ada] = await server.fillFor(run);
  await playRun([ada], run);
  assert.equal((await ada.submit()).rank, 2);

  const { body } = await (await open(server)).send("GET /").response();
  const script = /src="\/?([^"]+\.js)"/.exec(body)[1];
  const slow = (await open(server)).send(`GET /${script}`);
  slow.socket.pause();
  await ada.settle();
  slow.socket.resume();
  assert.equal(
    (await slow.response()).body,
    (await (await startServer(t)).fetch(`/${script}`)).bytes.toString(),
  );

  assert.equal(
    (await skepd("health", "--listen", server.host, "--tls-cert", files.cert)).status,
    0,
  );
  const board = ["board", "first-wave", "--seed", run.body.seed, ...flagsFor(server, ada.identity)];
  const seen = await runProgram("skep", board, { env: { SSL_CERT_FILE: root.cert } });
  assert.match(seen.stdout, /Player 0/, seen.stderr);
});

test("plain HTTP, old TLS and requests sent together harm nobody", async (t) => {
  const server = await startSecure(t, issue("rough", middle));
  await assert.rejects((await RawSocket.open(server)).send("GET /").response(), /closed/);
  const old = { minVersion: "TLSv1", maxVersion: "TLSv1.1", ciphers: "DEFAULT@SECLEVEL=0" };
  await assert.rejects(open(server, old), /protocol version/);
  const eager = await open(server, { allowHalfOpen: true });
  eager.socket.write(
    `GET /readyz HTTP/1.1\r\n\r\n${"POST /api/runs HTTP/1.1\r\ncontent-length: 1\r\n\r\nx".repeat(300)}`,
  );
  assert.equal((await eager.response()).status, 200);
  const silent = await RawSocket.open(server);
  silent.socket.write(Buffer.from([22, 3, 1]));
  await server.assertIdle();
  await silent.closed;
  eager.socket.destroy();
  await server.login();
  assert.doesNotMatch(server.log, /Error/);
});

test("one address cannot keep the server busy with handshakes", async (t) => {
  const args = [...MONITORED, "--max-per-address=9999", ...flagsOf(root)];
  const server = await startServer(t, { args, rateLimit: true });
  const knock = async () => (await RawSocket.open(server)).socket.destroy();
  let metrics;
  do {
    await Promise.all(Array.from({ length: 200 }, knock));
    metrics = await server.metrics();
    assert.ok(metrics['connections_total{code="ok"}'] < 5000, "None was refused.");
  } while (!metrics['connections_total{code="rate_limited"}']);
  assert.ok(metrics['connections_total{code="ok"}'] >= 500);
});

test("SIGHUP shows a new certificate to newcomers, and a bad one changes nothing", async (t) => {
  const [files, next] = [
    issue("first", middle, "-days", "2"),
    issue("second", middle, "-days", "20"),
  ];
  const server = await startSecure(t, files);
  const [ada] = await server.fill();
  const shown = async () => {
    const { socket } = await open(server);
    const { subject, valid_to: end } = socket.getPeerCertificate();
    socket.destroy();
    assert.equal(
      (await server.metrics()).certificate_expiry_timestamp_seconds,
      Date.parse(end) / 1000,
    );
    return subject.CN;
  };
  copyFileSync(next.cert, files.cert);
  process.kill(server.pid, "SIGHUP");
  await server.logged(/Nothing was reloaded.*first\.key is not the certificate's key/);
  assert.equal(await shown(), "first");
  copyFileSync(next.key, files.key);
  process.kill(server.pid, "SIGHUP");
  await server.logged(/Reloaded the certificate/);
  assert.equal(await shown(), "second");
  await ada.command({ do: "end_turn" });
});

test("a certificate or key that cannot be used is named", async () => {
  const locked = join(folder, "locked.key");
  execFileSync("openssl", [
    "pkey",
    "-in",
    root.key,
    "-aes256",
    "-passout",
    "pass:honey",
    "-out",
    locked,
  ]);
  for (const [files, sentence] of [
    [{ ...root, cert: "lost.pem" }, /Cannot read lost\.pem: No such file/],
    [{ ...root, cert: root.key }, /root\.key is not a usable certificate/],
    [{ ...root, key: middle.key }, /middle\.key is not the certificate's key/],
    [{ ...root, key: locked }, /locked\.key .*no passphrase/],
  ]) {
    const { status, stderr } = await skepd("--listen=127.0.0.1:0", ...flagsOf(files));
    assert.equal(status, 1);
    assert.match(stderr, sentence);
  }
});
