/**
 * The scenarios with rules of their own, played in skep-sdl by a bot's commands: as far as the
 * first sign of those rules, or with SKEP_TEST_LONG to the win.
 */
import assert from "node:assert/strict";
import test from "node:test";
import { simulate, startServer } from "../e2e/harness/index.mjs";
import { signIn } from "./window.mjs";

const SIGNS = {
  circuit: /^Speed 2$/,
  "deep-comb": /hardness \d+ of \d+/,
  "dim-hollow": /^Room 2 of /,
  heist: /^Turn 2$/,
  quarry: /Sand \d+ deep/,
  raid: /^Turn 2$/,
};
/** These need no button. */
const HANDY = ["pick", "stoke"];

async function give(window, cmd) {
  if (cmd.do !== "steer" && !HANDY.includes(cmd.action)) return window.perform(cmd);
  await window.select(cmd.piece);
  const { n } = window.shown;
  await window.clickTile(cmd.tile);
  assert.ok(window.shown.n > n, `A plain click did not give ${JSON.stringify(cmd)}.`);
}

test("each can be played by clicks and keys", async (t) => {
  const server = await startServer(t);
  const { scenarios } = await server.get("/api/scenarios");
  const window = await signIn(t, server, "Ada");
  for (const [scenario, sign] of Object.entries(SIGNS)) {
    await t.test(scenario, async () => {
      const { name, featured_seed: seed } = scenarios.find(({ id }) => id === scenario);
      const { body } = await simulate({ scenario, seed });
      await window.click(name);
      await window.type(seed);
      await window.click("Play");
      await window.sees(/^Turn 1$/);
      let seen = false;
      for (const [, cmd] of body.commands) {
        await give(window, cmd);
        seen ||= window.texts.some((text) => sign.test(text));
        if (seen && !process.env.SKEP_TEST_LONG) break;
      }
      assert.ok(seen, `${sign} was never shown.`);
      if (process.env.SKEP_TEST_LONG) await window.sees(/^Victory$/);
      else await window.press("F1");
      await window.press("l");
    });
  }
});
