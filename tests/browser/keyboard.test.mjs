/** The whole game with no pointer. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { simulateWin, startServer } from "../e2e/harness/index.mjs";
import { openPlayer } from "./player.mjs";
import { Typist } from "./typist.mjs";

test("first-wave is started and won by keyboard alone", async (t) => {
  const server = await startServer(t);
  const { body } = await simulateWin({ scenario: "first-wave" });
  const ada = await openPlayer(t, server.url, { as: Typist });
  const { page } = ada;
  await page.evaluate(() => addEventListener("pointerdown", () => console.error("A pointer.")));
  const type = async (target, text) => {
    await ada.reach(target);
    await page.keyboard.type(text);
  };
  await type(page.getByLabel("What shall the bees call you?"), "Ada");
  await type(page.locator("[data-enter]"), " ");
  await type(page.locator('[data-scenario="first-wave"]'), " ");
  await type(page.locator('.field:has(> span:text-is("Seed")) input'), `${body.seed}\n`);
  await ada.settle();
  for (const [, cmd] of body.commands) await ada.perform(cmd);
  assert.deepEqual(await ada.texts(".results h2"), ["Victory"]);
});
