/** skep-sdl with an operator: TLS, an invite, notices, a restart, a kick and a ban. */
import assert from "node:assert/strict";
import test from "node:test";
import { startModerated } from "../e2e/harness/admin.mjs";
import { certify, startFront } from "../e2e/harness/front.mjs";
import { openWindow } from "./window.mjs";

test("an invited player plays over TLS, comes back after a restart, and not after a kick", async (t) => {
  const { server, admin, restart } = await startModerated(t, {
    args: ["--registration", "invite"],
  });
  const issuer = certify({ isAuthority: true });
  const { port } = await startFront(t, server, certify({ issuer }));
  const args = [`wss://localhost:${port}`, "--invite", (await admin("invite")).code];
  const window = await openWindow(t, args, { env: { SSL_CERT_FILE: issuer.path } });
  await window.type("Ada");
  await window.press("Return");
  await window.click("Play");
  await window.sees(/^Turn 1$/);
  await admin("announce", "Restart at noon");
  await window.sees(/^Restart at noon$/);
  await restart();
  await window.press("Return");
  await window.sees(/^Turn 2$/);

  await admin("kick", "Ada", "Cool off");
  await window.sees(/disconnected you: Cool off$/);
  await admin("ban", "Ada", "Spam");
  assert.deepEqual((await admin("connections", "Ada")).connections, []);
  await window.sees(/disconnected you: Cool off$/);
  await window.click("Connect again");
  await window.sees(/^Your key is banned here: Spam$/);
  assert.ok(window.texts.includes("Disconnected"));
});

test("it says why a certificate is refused", async (t) => {
  const { server } = await startModerated(t);
  const front = await startFront(t, server, certify());
  const window = await openWindow(t, [`wss://localhost:${front.port}`]);
  await window.type("Ada");
  await window.press("Return");
  await window.sees(/self-signed/);
  assert.equal(front.passed, 0);
});

test("it asks for an invite code if it needs one", async (t) => {
  const { server, admin } = await startModerated(t, { args: ["--registration", "invite"] });
  const window = await openWindow(t, [server.url]);
  await window.type("Ada");
  await window.press("Return");
  await window.sees(/only with an invite code/);
  await window.type((await admin("invite")).code);
  await window.press("Return");
  await window.sees(/^Playing as Ada/);
});
