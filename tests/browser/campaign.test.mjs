/** A campaign from the lobby to an ending. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { errandsPack } from "../e2e/harness/campaign.mjs";
import { startServer } from "../e2e/harness/index.mjs";
import { audit } from "./audit.mjs";
import { openPlayer } from "./player.mjs";

test("quests are planned in the hub, played, and lead to an ending", async (t) => {
  const server = await startServer(t, { args: ["--pack", errandsPack()] });
  const ada = await openPlayer(t, server.url, { name: "Ada" });
  const { page } = ada;
  const play = async () => {
    await page.locator(".embark").click();
    await page.locator(".minimap").waitFor();
    await ada.perform({ do: "end_turn" });
  };
  const goHome = async (day) => {
    await ada.button("Go home").click();
    await page.locator(`[data-day="${day}"]`).waitFor();
    await ada.settle();
  };

  await page.locator('[data-campaign="camp"] button').click();
  await ada.settle();
  await ada.click('[data-station="camp-map"]');
  await ada.click('[data-quest="fetch"] button');
  await ada.click(ada.button("Near rocks"));
  await ada.click('[data-crew="deckhand"] .companion');
  await ada.click('[data-crew="mate"] .companion');
  await audit(ada);
  await play();
  assert.deepEqual(await ada.texts(".homecoming .companion"), ["Captain", "Mate"]);
  await audit(ada);
  await goHome(2);

  await ada.click('[data-station="camp-crew"]');
  await ada.click('[data-crew="sleeper"] [data-cmd]');
  assert.deepEqual(await ada.texts('[data-crew="sleeper"] small'), ["Ready"]);
  await ada.press("Escape");
  await ada.click('[data-station="camp-map"]');
  await ada.click('[data-quest="go-south"] button');
  await play();
  await goHome(3);
  await ada.click(".morning [data-cmd]");
  await ada.click(ada.button("Confirm"));
  assert.match((await ada.texts(".morning"))[0], /The story has ended: Southward/);
});
