/** What a player sees of the operator: notices, sanctions, registration, upgrades and a new key. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, encode } from "@msgpack/msgpack";
import { startModerated } from "../e2e/harness/admin.mjs";
import { hex, simulateWin, skepd, verify } from "../e2e/harness/index.mjs";
import { shoot } from "./company.mjs";
import { openPlayer } from "./player.mjs";

const MARKUP = "<img src=x onerror=alert(1)> Restart at noon";

test("a player is told of each act, and does not dial again when sent away", async (t) => {
  const { server, admin } = await startModerated(t);
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  const sees = (text) => ada.page.getByText(text).waitFor();
  await ada.create("skirmish", { Players: 2 });
  await ada.page.getByLabel("Say something").waitFor();
  await admin("announce", MARKUP);
  assert.deepEqual(await ada.texts(".banner bdi"), [MARKUP]);
  await admin("mute", "Ada", "Language", "--for", "1h");
  await sees(/muted you until .*: Language/);
  assert.ok(await ada.page.getByPlaceholder("You are muted").isDisabled());
  await shoot(ada, "notices");
  await admin("unmute", "Ada");
  await ada.page.getByLabel("Say something").fill("Sorry");

  let dials = 0;
  ada.page.on("websocket", () => dials++);
  await admin("kick", "Ada", "Cool off");
  await sees("An admin has disconnected you: Cool off");
  await ada.button("Connect again").click();
  await ada.page.getByLabel("Say something").waitFor();
  await admin("ban", "Ada", "Spam", "--for", "1d");
  await sees(/^Your key is banned here until .*: Spam$/);
  await shoot(ada, "banned");
  await ada.page.reload();
  await sees(/^Your key is banned here until .*: Spam$/);
  await admin("unban", "1");
  await ada.button("Connect again").click();
  await ada.page.getByLabel("Say something").waitFor();
  await admin("erase", "Ada", "--yes");
  await sees(/erased your data/);
  assert.equal(dials, 3);
  await ada.page.reload();
  assert.equal(await ada.page.getByLabel("What shall the bees call you?").inputValue(), "");
});

test("a newcomer is told that the server is closed, or asked for an invite code", async (t) => {
  const args = ["--registration", "closed"];
  const { server, admin, restart } = await startModerated(t, { args });
  const ada = await openPlayer(t, server.url);
  await ada.page.getByText(/takes no new players\. If you have played/).waitFor();
  await restart(["--registration", "invite"]);
  await ada.page.reload();
  await ada.page.getByLabel("Invite code").fill("wrong");
  await ada.giveName("Ada");
  assert.match((await ada.texts(".problem"))[0], /wrong, used up or too old/);
  await shoot(ada, "invite");
  await ada.page.getByLabel("Invite code").fill(` ${(await admin("invite")).code} `);
  await ada.button("More games, and friends").click();
  await ada.page.locator('[data-scenario="first-wave"]').waitFor();
});

test("the page reloads once for another build, but not over a draft", async (t) => {
  const { server, restart } = await startModerated(t);
  const own = String((await server.fetch("/build.txt")).bytes);
  assert.match(own, /^[0-9a-f]{16}$/);
  assert.equal((await server.connect()).hello.build, own);
  const ada = await openPlayer(t, server.url);
  const { page } = ada;
  let build = own;
  await page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((bytes) => {
      const message = decode(bytes);
      socket.send(message.t === "hello" ? Buffer.from(encode({ ...message, build })) : bytes);
    });
  });
  await page.clock.install();
  await page.reload();
  let loads = 0;
  page.on("request", (request) => request.isNavigationRequest() && loads++);
  const say = page.getByLabel("Say something");
  const linger = async () => {
    await ada.button("Reload now").waitFor();
    await page.locator(".notice").waitFor({ state: "detached" });
    await say.waitFor();
    await page.clock.runFor(3000);
    return loads;
  };
  await ada.giveName("Ada");
  const link = await ada.create("skirmish", { Players: 2 });
  await say.fill("Half a thought");
  assert.equal(await page.locator(".banner").count(), 0);

  build = "another";
  await restart();
  assert.equal(await linger(), 0);
  await Promise.all([page.waitForEvent("load"), say.press("Enter")]);
  assert.deepEqual(await ada.texts(".said"), ["Half a thought"]);
  assert.equal(page.url(), link);
  // It was handed the same page again, as a stale cache would.
  assert.equal(await linger(), 1);
});

test("a run's page names the retired key that signed its receipt", async (t) => {
  const { server } = await startModerated(t);
  const won = await simulateWin();
  await server.upload(won.bytes);
  const old = hex((await server.connect()).hello.key);
  await server.stop();
  assert.equal((await skepd("rotate-key", "--data", server.data)).status, 0);
  await server.start();
  const reader = await openPlayer(t, `${server.url}#run=${won.id}`);
  const key = (await reader.texts("code"))[0].split(" ").at(-1);
  assert.equal(key, old);
  await reader.page.getByText(/key which this server had until/).waitFor();
  const { bytes } = await server.fetch(`/api/runs/${won.id}`);
  assert.equal((await verify(bytes, "--server-key", key)).json.valid, true);
});
