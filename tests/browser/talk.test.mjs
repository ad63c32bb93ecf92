/** Chat, pings, and what to do about a rude player. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { follow, shoot } from "./company.mjs";
import { openPlayer } from "./player.mjs";

const MARKUP = `<img src=x onerror=alert(1)> "'&amp; \\e[31m`;
const says = (text) => (message) => message.lines.some((line) => line.text === text);

test("allies chat and ping, markup stays text, and a rival is muted and reported", async (t) => {
  const server = await startServer(t);
  const [bob, eve] = [await server.login("Bob"), await server.login("Eve")];
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  const say = async (text) => {
    await ada.page.getByLabel("Say something").fill(text);
    await ada.page.keyboard.press("Enter");
  };
  const link = await ada.create("skirmish", { Players: 3 });
  await ada.page.getByLabel("Team of seat 2").selectOption("0");
  for (const client of [bob, eve]) await follow(client, link);
  await eve.ok("chat", { to: "all", text: MARKUP });
  assert.deepEqual(await ada.texts(".said"), [MARKUP]);
  assert.equal(await ada.page.locator("img").count(), 0);
  await say("x".repeat(301));
  await ada.page.locator(".chat .problem").waitFor();
  assert.equal(await ada.page.getByLabel("Say something").inputValue(), "x".repeat(301));
  await say("Good luck");
  await eve.next("chat", says("Good luck"));
  await shoot(ada, "room-chat");
  await ada.button("Start without waiting").click();
  await ada.settle();

  await ada.press("c");
  await say("Go north");
  await bob.next("chat", says("Go north"));
  await eve.settle();
  assert.ok(!eve.received.some((message) => message.t === "chat" && says("Go north")(message)));
  assert.deepEqual(ada.accepted, []);

  const { home } = await ada.read(({ seat }) => seat);
  await ada.click(ada.button("Defend here"));
  await ada.clickTile(home);
  const { tile, kind } = await bob.next("ping");
  assert.deepEqual([tile, kind], [home, "defend"]);
  await bob.ok("ping", { tile: [home[0] + 2, home[1]], kind: "attack" });
  await ada.page.locator(".ping.attack", { hasText: "Bob" }).waitFor();
  await shoot(ada, "chat");

  await ada.button("Players and invitation").click();
  const row = ada.page.locator(".seats > li", { hasText: "Eve" });
  await row.getByRole("button", { name: "Mute" }).click();
  await row.getByRole("button", { name: "Report" }).click();
  await ada.page.getByLabel("What happened?").fill("Rude");
  await ada.button("Send the report").click();
  await ada.page.getByText("The report is kept").waitFor();
  await ada.page.reload();
  await ada.settle();
  await ada.press("c");
  await eve.ok("chat", { to: "all", text: "Unheard" });
  await bob.ok("chat", { to: "team", text: "On my way" });
  await ada.page.getByText("On my way").waitFor();
  assert.deepEqual(await ada.texts(".said"), ["Good luck", "Go north", "On my way"]);
});
