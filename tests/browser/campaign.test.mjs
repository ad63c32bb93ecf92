/** A campaign from the lobby to an ending, by keyboard: first on a desktop, and then on a phone. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { errandsPack } from "../e2e/harness/campaign.mjs";
import { startServer } from "../e2e/harness/index.mjs";
import { audit } from "./audit.mjs";
import { assertGaveShare } from "./coverage.mjs";
import { openPlayer } from "./player.mjs";
import { Typist } from "./typist.mjs";

test("quests are planned in the hub, played, and lead to an ending", async (t) => {
  const server = await startServer(t, { args: ["--pack", errandsPack()] });
  const ada = await openPlayer(t, server.url, { name: "Ada", as: Typist });
  const { page } = ada;
  /** Presses a control that leads to another screen, and waits for something there. */
  const go = async (control, sign) => {
    await ada.reach(page.locator(control));
    await page.keyboard.press("Enter");
    await page.locator(sign).waitFor({ state: "attached" });
  };
  const winAndGoHome = async (day) => {
    await ada.settle();
    await ada.perform({ do: "end_turn" });
    const crew = await ada.texts(".homecoming .companion");
    await audit(ada);
    await go(".homecoming .primary", `[data-day="${day}"]`);
    await ada.settle();
    return crew;
  };

  await go('[data-campaign="camp"] button', '[data-day="1"]');
  await ada.click('[data-station="camp-map"]');
  assert.deepEqual(await ada.texts(".quest.ahead small"), ["After Fetch", "After Fetch"]);
  await ada.click('[data-quest="fetch"] button');
  await ada.click(ada.button("Near rocks"));
  await ada.click('[data-crew="deckhand"] .companion');
  await ada.click('[data-crew="mate"] .companion');
  await audit(ada);
  await go(".embark", ".minimap");
  const [captain] = await ada.pieces("captain");
  assert.deepEqual(captain.at, [8, 3]);
  assert.deepEqual(await winAndGoHome(2), ["Captain", "Mate"]);

  await page.setViewportSize({ width: 390, height: 700 });
  await audit(ada);
  await ada.click('[data-station="camp-crew"]');
  await ada.click('[data-crew="sleeper"] [data-cmd]');
  assert.deepEqual(await ada.texts('[data-crew="sleeper"] small'), ["Ready"]);
  await ada.press("Escape");
  await ada.click('[data-station="camp-map"]');
  await ada.click('[data-quest="go-south"] button');
  assert.deepEqual(await ada.texts(".plan p.bad"), ["Winning this closes Go north for good."]);
  await audit(ada);
  await go(".embark", ".minimap");
  await page.goto(`${server.url}#`);
  assert.deepEqual(await ada.texts("[data-slot] small"), ["On the way: Go south"]);
  await go("[data-slot] a", ".minimap");
  await winAndGoHome(3);

  await ada.click(".morning [data-cmd]");
  await ada.click(ada.button("Confirm"));
  assert.match((await ada.texts(".finale"))[0], /Southward.*3 days · 2 quests done/);
  await audit(ada);
  await go(".finale a", "[data-slot]");
  assert.deepEqual(await ada.texts("[data-slot] small"), ["The story has ended: Southward"]);
  assertGaveShare(ada, "campaign");
});
