/**
 * Makes the README's picture: a bot plays `year` until a fight, and Chromium takes over its seat.
 *
 *     SKEP_BIN=build/bin node tests/browser/screenshot.mjs
 */
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { playRun, simulate, startServer } from "../e2e/harness/index.mjs";
import { openPlayer } from "./player.mjs";
import { camera } from "./scene.mjs";

const MATCH = { scenario: "year", seed: "late-summer" };
const WILD = 8;
/** The picture is of the first turn from this one on in which so many foes are in sight. */
const FIRST_TURN = 22;
const FOES = 6;
const PATH = fileURLToPath(new URL("../../docs/screenshot.jpg", import.meta.url));

test("the README's screenshot", async (t) => {
  const server = await startServer(t);
  const run = await simulate(MATCH);
  const ends = run.body.commands.flatMap(([, cmd], i) => (cmd.do === "end_turn" ? [i + 1] : []));
  const bot = await server.login("Ada");
  const match = await bot.start(MATCH);
  const foes = () => bot.view.rows("piece").filter(({ team }) => team === WILD).length;
  for (let turn = 1; turn < FIRST_TURN || foes() < FOES; turn++)
    await playRun([bot], run, ends[turn - 2] ?? 0, ends[turn - 1]);
  const ada = await openPlayer(t, `${server.url}#match=${match}`, {
    name: "Ada",
    identity: bot.identity,
    pixels: true,
    viewport: { width: 1600, height: 900 },
    storage: { "skep.settings.quality": "high" },
  });
  await ada.settle();
  // From the hive towards the nearest foe, so that both are in the picture.
  await ada.see((board) => {
    const { colony } = board.controller;
    const [home, foe] = [colony.seat.home, colony.foesInSight[0].at].map((at) => board.locate(at));
    board.steer((rig) =>
      rig.drag({ x: home.x * 0.3 + foe.x * 0.7, y: home.y * 0.3 + foe.y * 0.7 }, home),
    );
  });
  await camera(ada);
  await ada.page.screenshot({ path: PATH, quality: 88 });
});
