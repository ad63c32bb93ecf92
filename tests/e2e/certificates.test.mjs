/** `skep` over TLS, with both its WebSocket and its HTTP client. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startModerated } from "./harness/admin.mjs";
import { certify, startFront } from "./harness/front.mjs";
import { flagsFor, run, simulateWin } from "./harness/index.mjs";

const issuer = certify({ isAuthority: true });
const COMMANDS = [
  ["admin", "players"],
  ["board", "first-wave"],
];

function skep({ server, identity }, url, words, trusted) {
  const env = { SSL_CERT_FILE: trusted };
  return run("skep", [...words, ...flagsFor(server, identity), "--server", url], { env });
}

test("a certificate that leads to a trusted one is taken, by name or by address", async (t) => {
  const site = await startModerated(t);
  const selfSigned = certify();
  const { path } = await simulateWin();
  for (const [certificate, trusted] of [
    [certify({ issuer }), issuer],
    [selfSigned, selfSigned],
  ]) {
    const { port } = await startFront(t, site.server, certificate);
    for (const url of [`wss://localhost:${port}`, `https://127.0.0.1:${port}`]) {
      for (const words of [...COMMANDS, ["submit", path]]) {
        const { status, stderr } = await skep(site, url, words, trusted.path);
        assert.equal(status, 0, `${url} ${words}: ${stderr}`);
      }
    }
  }
});

test("any other is refused with the cause, before anything is sent", async (t) => {
  const site = await startModerated(t);
  const cases = [
    [certify(), issuer.path, /self-signed.*SSL_CERT_FILE/],
    [certify({ issuer }), undefined, /issuer is unknown.*SSL_CERT_FILE/],
    [certify({ issuer, names: "DNS:other.test,IP:127.0.0.2" }), issuer.path, /another name/],
    [certify({ issuer, days: -1 }), issuer.path, /has expired/],
    [certify({ issuer }), `${issuer.path}.absent`, /No certificate can be read from SSL_CERT_FILE/],
  ];
  for (const [certificate, trusted, cause] of cases) {
    const front = await startFront(t, site.server, certificate);
    for (const host of ["localhost", "127.0.0.1"]) {
      for (const words of COMMANDS) {
        const { status, stderr } = await skep(site, `wss://${host}:${front.port}`, words, trusted);
        assert.equal(status, 1, stderr);
        assert.match(stderr, cause);
      }
    }
    assert.equal(front.passed, 0);
  }
});
