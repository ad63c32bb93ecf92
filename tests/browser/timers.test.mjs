/** Turn timers and the pause. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { startServer } from "../e2e/harness/index.mjs";
import { follow, shoot } from "./company.mjs";
import { openPlayer } from "./player.mjs";

test("a chosen timer counts down, and a pause needs both players", async (t) => {
  const server = await startServer(t);
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  const link = await ada.create("year", { Players: 2, Timer: "5:00 a turn, 10:00 bank" });
  const bob = await server.login("Bob");
  await follow(bob, link);
  await ada.button("Start without waiting").click();
  await ada.settle();
  assert.deepEqual([bob.roster.timer, bob.roster.live], [{ phase: 300, bank: 600 }, true]);
  const clock = ada.page.getByRole("timer");
  await clock.getByText(/^4:\d\d$/).waitFor();
  assert.deepEqual(await ada.texts(".clock small"), ["+10:00"]);

  await bob.ok("pause", { on: true });
  await ada.page.getByText("For it: Bob").waitFor();
  await shoot(ada, "timer");
  await ada.button("Pause").click();
  await ada.page.getByText("The match is paused.").waitFor();
  const seconds = Math.ceil((await bob.next("clock", ({ paused }) => paused)).phase_ms / 1000);
  const left = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  await ada.press("Enter");
  assert.deepEqual(ada.accepted, []);
  assert.deepEqual(await ada.texts(".clock b"), [left]);
  await ada.button("Play on").click();
  await ada.button("Play on").waitFor({ state: "detached" });
  await ada.perform({ do: "end_turn" });
});

test("a turn whose time runs out is ended for the player", async (t) => {
  const server = await startServer(t);
  const bob = await server.login("Bob");
  const match = await bob.start({ scenario: "year", seats: 2, timer: { phase: 5 } });
  const ada = await openPlayer(t, `${server.url}#match=${match}`, { name: "Ada" });
  await ada.page.locator(".clock.bad").waitFor();
  await ada.page.locator("[data-turn]:not([data-turn='1'])").waitFor();
  assert.deepEqual(ada.accepted, []);
});
