/**
 * Makes the README's picture: a bot plays `year` until a fight, and Chromium takes over its seat.
 *
 *     node tests/browser/screenshot.mjs
 */
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { playRun, simulate, startServer } from "../e2e/harness/index.mjs";
import { openPlayer } from "./player.mjs";

const SEED = "long-summer";
const TURN = Number(process.env.TURN ?? 22);
const PATH =
  process.env.OUT ?? fileURLToPath(new URL("../../docs/screenshot.png", import.meta.url));

test("the README's screenshot", async (t) => {
  const server = await startServer(t);
  const run = await simulate({ scenario: "year", seed: SEED });
  const ends = run.body.commands.flatMap(([, cmd], i) => (cmd.do === "end_turn" ? [i + 1] : []));
  const bot = await server.login("Ada");
  const match = await bot.start({ scenario: "year", seed: SEED });
  await playRun([bot], run, 0, ends[TURN - 2]);
  const ada = await openPlayer(t, `${server.url}#match=${match}`, {
    identity: bot.identity,
    viewport: { width: 1440, height: 810 },
    storage: { "skep.settings.quality": process.env.Q ?? "high" },
  });
  await ada.settle();
  await ada.press("n");
  await ada.press("v");
  await ada.page.waitForTimeout(3000);
  await ada.page.screenshot({ path: PATH });
});
