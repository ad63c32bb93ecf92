/** Backing a key up, and moving it. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Identity, startServer } from "../e2e/harness/index.mjs";
import { choose, save, scan, shoot } from "./company.mjs";
import { openPlayer } from "./player.mjs";

const secretOf = ({ seed }) => Buffer.from(seed).toString("hex");
const storedKey = ({ page }) => page.evaluate(() => localStorage.getItem("skep.key"));

test("a backup is urged until it is made, and a key moves by QR code and by file", async (t) => {
  const server = await startServer(t);
  const [identity, other] = [new Identity(), new Identity()];
  await server.login("Bob", other);
  const ada = await openPlayer(t, server.url, { name: "Ada", identity });
  const advice = ada.page.getByText("Keep a copy");
  await advice.waitFor();
  await shoot(ada, "front");
  const path = await save(ada, ada.button("Back up the key"));
  assert.equal(readFileSync(path, "utf8"), `${secretOf(identity)}\n`);
  await ada.page.reload();
  await ada.button("Play").waitFor();
  assert.equal(await advice.count(), 0);

  await ada.button("Name and key").click();
  await ada.button("Move to another device").click();
  const link = await scan(ada);
  await shoot(ada, "key");
  const phone = await openPlayer(t, link, { viewport: { width: 390, height: 700 } });
  await phone.button("Use this key").waitFor();
  assert.doesNotMatch(phone.page.url(), /key=/);
  assert.notEqual(await storedKey(phone), secretOf(identity));
  await phone.button("Use this key").click();
  await phone.page.getByText("Playing as Ada").waitFor();

  await choose(ada, "Use a key file…", Buffer.from("not a key"));
  await ada.page.getByText("That is not a key").waitFor();
  const fromPowerShell = Buffer.from(`\ufeff${secretOf(other).toUpperCase()}\r\n`, "utf16le");
  await choose(ada, "Use a key file…", fromPowerShell);
  await ada.button("Use this key").click();
  await ada.page.getByText("Playing as Bob").waitFor();
});

test("a link cannot replace a key that has no backup", async (t) => {
  const server = await startServer(t);
  const identity = new Identity();
  const ada = await openPlayer(t, server.url, { name: "Ada", identity });
  await ada.page.getByText("Playing as Ada").waitFor();
  await ada.page.goto(`${server.url}#key=${secretOf(new Identity())}`);
  assert.ok(await ada.button("Use this key").isDisabled());
  const path = await save(ada, ada.button("Back up the old key"));
  assert.equal(readFileSync(path, "utf8").trim(), secretOf(identity));
  await ada.button("Use this key").click({ trial: true });
  await ada.button("Cancel").click();
  assert.equal(await storedKey(ada), secretOf(identity));
});
