/** A player with no pointer: Tab and Enter for the panels, arrows and Space for the board. */
import assert from "node:assert/strict";
import { Player } from "./player.mjs";

const MOST_PRESSES = 150;

export class Typist extends Player {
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
