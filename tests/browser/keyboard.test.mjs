/** The whole game with no pointer: Tab and Enter for the panels, arrows and Space for the board. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { simulateWin, startServer } from "../e2e/harness/index.mjs";
import { openPlayer, Player } from "./player.mjs";

const MOST_PRESSES = 150;

class Typist extends Player {
  async reach(target) {
    const element = await target.elementHandle();
    const behind = await element.evaluate(
      (one) =>
        one.compareDocumentPosition(document.activeElement) === Node.DOCUMENT_POSITION_FOLLOWING,
    );
    for (let presses = 0; !(await element.evaluate((one) => one.matches(":focus"))); presses++) {
      assert.ok(presses < MOST_PRESSES, `Tab never comes to ${target}.`);
      await this.page.keyboard.press(behind ? "Shift+Tab" : "Tab");
    }
  }

  async click(target) {
    await this.reach(typeof target === "string" ? this.page.locator(target) : target);
    await this.press("Enter");
  }

  async clickTile([q, r]) {
    const cursor = () => this.see(({ controller }) => controller.hover);
    await this.press("ArrowLeft");
    for (let at = await cursor(); at[0] !== q || at[1] !== r; at = await cursor()) {
      const down = r > at[1] ? "ArrowDown" : "ArrowUp";
      const across = q > at[0] ? "ArrowRight" : "ArrowLeft";
      await this.press(r === at[1] ? across : down);
    }
    await this.press("Space");
  }
}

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
